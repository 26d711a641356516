#include "walk/switches/switch_race.h"

#include "base/memory.h"
#include "walk/astar.h"
#include "walk/switches/switch_graph.h"

enum {
    SMALL_GRAPH = 1 << 10,      /* cells; A* often ends before such a switch graph could be built */
    EXPANSIONS_ON_SMALL = 256,  /* so it is tried first, for this long */
    FIRST_BUILD_WORK = 1 << 18, /* cells walked, on top of a few times the map */
    BYTES_A_STATE = 128,        /* in A*, besides the state itself */
    CELLS_AN_EXPANSION = 128,   /* what one state of A* costs, in cells walked */
};

static bool moves_cost_alike(const lw_switch_graph *graph) {
    int price = -1;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        int move = graph->declared.moves[direction];
        if (move < 0) {
            continue;
        }
        if (price >= 0 && price != graph->states->price[move]) {
            return false;
        }
        price = graph->states->price[move];
    }
    return true;
}

/* A switch graph knows nothing of prices, so its path has to be checked against the budget.
 * LW_STOPPED, with the job still going, when a longer path might be cheaper. */
static lw_status search_switch_graph(lw_switch_graph *graph, lw_path *path) {
    lw_state_graph *states = graph->states;
    states->method = LW_PATH_SWITCH_GRAPH;
    states->wants_all_shortest &= moves_cost_alike(graph);
    LW_TRY(lw_switch_graph_search(graph, path));
    if (lw_state_graph_spare(states, path, true) >= 0) {
        return lw_state_graph_finish_path(states, path, true) ? LW_OK : LW_STOPPED;
    }
    lw_path_release(path);
    return moves_cost_alike(graph) ? LW_NO : LW_STOPPED;
}

/* Building and A* take turns, each for longer, so that neither makes an easy question slow. */
static lw_status race(lw_switch_graph *graph, lw_path *path) {
    lw_state_graph *states = graph->states;
    uint64_t cells = (uint64_t)graph->declared.width * (uint64_t)graph->declared.height;
    /* A* must leave the switch graph its memory. */
    size_t room = lw_job_memory_left(states->job) / 4 / (size_t)states->model->palette_size /
                  (states->model->state_size + BYTES_A_STATE);
    lw_status status =
        cells <= SMALL_GRAPH ? lw_astar(states, EXPANSIONS_ON_SMALL, path) : LW_STOPPED;
    for (uint64_t work = FIRST_BUILD_WORK + 2 * cells; lw_is_undecided(states, status); work *= 4) {
        lw_build_progress progress = lw_switch_graph_build(graph, work);
        if (progress != LW_GRAPH_PARTLY_BUILT) {
            return progress == LW_GRAPH_BUILT ? search_switch_graph(graph, path) : LW_STOPPED;
        }
        status = lw_astar(states, LW_MIN(work / CELLS_AN_EXPANSION, room), path);
    }
    return status;
}

lw_status lw_switch_race(lw_state_graph *states, lw_path *path) {
    lw_switch_graph graph;
    lw_status status = lw_switch_graph_begin(&graph, states) ? race(&graph, path) : LW_STOPPED;
    lw_switch_graph_release(&graph);
    return status;
}

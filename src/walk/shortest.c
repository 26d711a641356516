/* Chooses between A* over whole states and the search of a circuit. */
#include "base/memory.h"
#include "walk/astar.h"
#include "walk/switches/switch_graph.h"

enum {
    SMALL_GRAPH = 1 << 10,     /* cells; A* often ends before such a circuit could be wired */
    EXPANSIONS_ON_SMALL = 256, /* so it is tried first, for this long */
    FIRST_WIRING = 1 << 18,    /* cells walked, on top of a few times the map */
    BYTES_A_STATE = 128,       /* in A*, besides the state itself */
    CELLS_AN_EXPANSION = 128,  /* what one state of A* costs, in cells walked */
};

static bool moves_cost_alike(const lw_circuit *circuit) {
    int price = -1;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        int move = circuit->graph.moves[direction];
        if (move < 0) {
            continue;
        }
        if (price >= 0 && price != circuit->space->price[move]) {
            return false;
        }
        price = circuit->space->price[move];
    }
    return true;
}

/* A circuit knows nothing of prices, so its path has to be checked against the funds. LW_STOPPED,
 * with the job still going, when a longer path might be cheaper. */
static lw_status search_circuit(lw_circuit *circuit, lw_path *path) {
    lw_space *space = circuit->space;
    space->wants_fence &= moves_cost_alike(circuit);
    LW_TRY(lw_circuit_search(circuit, path));
    if (lw_space_spare(space, path, true) >= 0) {
        return lw_space_finish_path(space, path, true) ? LW_OK : LW_STOPPED;
    }
    lw_path_release(path);
    return moves_cost_alike(circuit) ? LW_NO : LW_STOPPED;
}

static bool is_undecided(const lw_space *space, lw_status status) {
    return status == LW_STOPPED && lw_job_stop_code(space->job) == LW_E_NONE;
}

/* Wiring and A* take turns, each for longer, so that neither makes an easy question slow. */
static lw_status race(lw_circuit *circuit, lw_path *path) {
    lw_space *space = circuit->space;
    uint64_t cells = (uint64_t)circuit->graph.width * (uint64_t)circuit->graph.height;
    /* A* must leave the circuit its memory. */
    size_t room = lw_job_memory_left(space->job) / 4 / (size_t)space->model->palette_size /
                  (space->model->state_size + BYTES_A_STATE);
    lw_status status =
        cells <= SMALL_GRAPH ? lw_astar(space, EXPANSIONS_ON_SMALL, path) : LW_STOPPED;
    for (uint64_t work = FIRST_WIRING + 2 * cells; is_undecided(space, status); work *= 4) {
        lw_wiring wiring = lw_circuit_wire(circuit, work);
        if (wiring != LW_PARTLY_WIRED) {
            return wiring == LW_WIRED ? search_circuit(circuit, path) : LW_STOPPED;
        }
        status = lw_astar(space, LW_MIN(work / CELLS_AN_EXPANSION, room), path);
    }
    return status;
}

lw_status lw_space_shortest(lw_space *space, lw_path *path) {
    lw_circuit circuit;
    lw_status status = lw_circuit_begin(&circuit, space) ? race(&circuit, path) : LW_STOPPED;
    lw_circuit_release(&circuit);
    return is_undecided(space, status) ? lw_astar(space, LW_NO_ALLOWANCE, path) : status;
}

lw_status lw_path_find(const lw_model *model, const lw_origin *origin, lw_job *job, lw_path *path,
                       lw_error *error) {
    *path = (lw_path){0};
    lw_space space;
    lw_status status = lw_space_open(&space, model, origin, job, error);
    if (status == LW_OK) {
        status = lw_space_answer(&space, lw_space_shortest(&space, path), error);
    }
    if (status != LW_OK) {
        lw_path_release(path);
    }
    path->expanded = space.expanded;
    lw_space_close(&space);
    return status;
}

#include "walk/switches/switch_graph.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_LINKS = 1 << 20, MOST_CASES = 16 };

/* A plain cell that a walk has reached holds this, plus the direction that it was entered in. */
enum { WALKED = 4 };

static uint32_t index_of(const lw_switch_graph *graph, lw_cell cell) {
    return (uint32_t)(cell.y + 1) * graph->stride + (uint32_t)(cell.x + 1);
}

static lw_cell cell_of(const lw_switch_graph *graph, uint32_t index) {
    return lw_cell_at((int)(index % graph->stride) - 1, (int)(index / graph->stride) - 1);
}

static uint32_t beside(const lw_switch_graph *graph, uint32_t index, uint32_t direction) {
    const uint32_t offsets[] = {-graph->stride, 1, graph->stride, UINT32_MAX};
    return index + offsets[direction];
}

static uint32_t node_for(lw_switch_graph *graph, uint32_t index) {
    return lw_table_intern(&graph->nodes, &index);
}

bool lw_switch_graph_begin(lw_switch_graph *graph, lw_state_graph *states) {
    const lw_model *model = states->model;
    lw_graph *declared = &graph->declared;
    *graph = (lw_switch_graph){.states = states,
                               .nodes = lw_table_of(states->job, sizeof(uint32_t)),
                               .tried = lw_table_of(states->job, sizeof(uint32_t))};
    const void *origin = lw_table_key(&states->table, LW_ORIGIN_STATE);
    if (!model->graph || !model->cell || !model->graph(states->context, origin, declared)) {
        return false;
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        graph->directions |= (unsigned)(declared->moves[direction] >= 0) << direction;
    }
    graph->stride = (uint32_t)declared->width + 2;
    size_t cells = graph->stride * ((size_t)declared->height + 2);
    graph->ground = lw_job_alloc(states->job, cells, 1);
    graph->queue = lw_job_alloc(states->job, cells, sizeof *graph->queue);
    for (int y = 0; graph->ground && y < declared->height; y++) {
        memcpy(graph->ground + index_of(graph, lw_cell_at(0, y)),
               declared->ground + (size_t)y * (size_t)declared->width, (size_t)declared->width);
    }
    /* The win's node is a corner of the border, from which nothing leads. */
    return graph->ground && graph->queue && node_for(graph, 0) == LW_WIN_NODE &&
           node_for(graph, index_of(graph, model->cell(states->context, origin))) == LW_ORIGIN_NODE;
}

void lw_switch_graph_release(lw_switch_graph *graph) {
    lw_job *job = graph->states->job;
    lw_table_release(&graph->nodes);
    lw_table_release(&graph->tried);
    lw_job_free(job, graph->first_link);
    lw_job_free(job, graph->links);
    lw_job_free(job, graph->ground);
    lw_job_free(job, graph->queue);
    lw_job_free(job, graph->first_effect);
    lw_job_free(job, graph->effects);
}

/* Steps through the subsets of `bits`, from 0 and back to it. */
static uint64_t next_subset(uint64_t subset, uint64_t bits) {
    return (subset - bits) & bits;
}

/* Fills in where a move leads under `effect->needs`: LW_NO_ID for nowhere new. Returns false if it
 * does what a graph cannot say. */
static bool try_move(lw_switch_graph *graph, uint32_t move, lw_switch_effect *effect) {
    lw_state_graph *states = graph->states;
    const lw_model *model = states->model;
    lw_cell from = cell_of(graph, move / 4);
    void *state = lw_state_graph_copy(states, LW_ORIGIN_STATE);
    void *expected = (char *)state + model->state_size;
    graph->declared.arrange(states->context, state, from, effect->needs);
    memcpy(expected, state, model->state_size);
    lw_step result = lw_state_graph_step(states, state, graph->declared.moves[move % 4]);
    effect->flips = 0;
    effect->node = result == LW_STEP_WON ? LW_WIN_NODE : LW_NO_ID;
    if (result != LW_STEP_GOES_ON || memcmp(state, expected, model->state_size) == 0) {
        return result != LW_STEP_STOPPED;
    }
    lw_cell to = model->cell(states->context, state);
    do {
        graph->declared.arrange(states->context, expected, to, effect->needs ^ effect->flips);
        if (memcmp(state, expected, model->state_size) == 0) {
            effect->node = node_for(graph, index_of(graph, to));
            return effect->node != LW_NO_ID;
        }
    } while ((effect->flips = next_subset(effect->flips, effect->reads)));
    return false;
}

static bool learn_effects(lw_switch_graph *graph, uint32_t move) {
    lw_cell entered = cell_of(graph, beside(graph, move / 4, move % 4));
    lw_switch_effect effect = {.reads = graph->declared.touches(graph->states->context, entered)};
    lw_switch_effect *found = graph->effects + graph->effect_count;
    size_t count = 0;
    size_t cases = 0;
    bool alike = true;
    do {
        if (++cases > MOST_CASES || !try_move(graph, move, &effect)) {
            return false;
        }
        found[count] = effect;
        count += effect.node != LW_NO_ID;
        alike &= count == cases && effect.node == found->node && effect.flips == found->flips;
    } while ((effect.needs = next_subset(effect.needs, effect.reads)));
    if (alike) {
        found->reads = 0;
        count = 1;
    }
    graph->effect_count += count;
    return true;
}

/* The move's number, once its effects are known; or LW_NO_ID. */
static uint32_t effects_of(lw_switch_graph *graph, uint32_t move) {
    lw_job *job = graph->states->job;
    uint32_t fresh = graph->tried.count;
    uint32_t id = lw_table_intern(&graph->tried, &move);
    if (id != fresh) {
        return id;
    }
    if (!LW_JOB_RESERVE(job, graph->first_effect, graph->first_effect_capacity, (size_t)id + 2) ||
        !LW_JOB_RESERVE(job, graph->effects, graph->effect_capacity,
                        graph->effect_count + MOST_CASES)) {
        return LW_NO_ID;
    }
    graph->first_effect[id] = (uint32_t)graph->effect_count;
    bool learnt = learn_effects(graph, move) && !lw_state_graph_should_stop(graph->states);
    graph->first_effect[id + 1] = (uint32_t)graph->effect_count;
    return learnt ? id : LW_NO_ID;
}

/* Links come in order of length, so one that repeats a recent effect is of no use, unless it is
 * as short and so may tell another story. */
static bool is_repeat(const lw_switch_graph *graph, const lw_switch_effect *effect,
                      uint32_t length) {
    enum { RECENT = 32 };
    size_t first = graph->first_link[graph->linked];
    for (size_t i = graph->link_count; i-- > first && i + RECENT >= graph->link_count;) {
        const lw_switch_effect *known = &graph->links[i].effect;
        if (known->node == effect->node && known->flips == effect->flips &&
            known->reads == effect->reads && known->needs == effect->needs &&
            (graph->links[i].length < length || !graph->states->wants_all_shortest)) {
            return true;
        }
    }
    return effect->node == graph->linked && !effect->flips;
}

static bool add_links(lw_switch_graph *graph, uint32_t move, uint32_t length) {
    uint32_t id = effects_of(graph, move);
    if (id == LW_NO_ID || graph->link_count > MOST_LINKS ||
        !LW_JOB_RESERVE(graph->states->job, graph->links, graph->link_capacity,
                        graph->link_count + MOST_CASES)) {
        return false;
    }
    for (uint32_t i = graph->first_effect[id]; i < graph->first_effect[id + 1]; i++) {
        if (!is_repeat(graph, &graph->effects[i], length)) {
            graph->links[graph->link_count++] =
                (lw_link){graph->effects[i], graph->linked, length, move};
        }
    }
    return true;
}

/* Walks breadth first over the plain floor from a node: as far as `goal`, or with none (0) all the
 * way, making the node's links. Returns how many cells it queued; `fine` may be cleared. */
static uint32_t walk(lw_switch_graph *graph, uint32_t node, uint32_t goal, bool *fine) {
    uint8_t *ground = graph->ground;
    uint32_t *queue = graph->queue;
    uint32_t count = 1;
    const unsigned directions = graph->directions;
    memcpy(queue, lw_table_key(&graph->nodes, node), sizeof *queue);
    for (uint32_t head = 0, length = 1; head < count && *fine; length++) {
        for (uint32_t end = count; head < end; head++) {
            uint32_t from = queue[head];
            if (from == goal) {
                return count;
            }
            for (uint32_t direction = LW_UP; direction <= LW_LEFT; direction++) {
                if (!(directions >> direction & 1)) {
                    continue;
                }
                uint32_t to = beside(graph, from, direction);
                uint32_t found = ground[to];
                uint32_t is_new = found == LW_GROUND_PLAIN; /* too erratic to branch on */
                ground[to] = (uint8_t)(found + is_new * (WALKED + direction - LW_GROUND_PLAIN));
                queue[count] = to;
                count += is_new;
                if (found == LW_GROUND_EVENTFUL && !goal) {
                    *fine = *fine && add_links(graph, from * 4 + direction, length);
                }
            }
        }
    }
    return count;
}

static void clear_walk(lw_switch_graph *graph, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        graph->ground[graph->queue[i]] = LW_GROUND_PLAIN;
    }
    graph->work += count;
}

lw_build_progress lw_switch_graph_build(lw_switch_graph *graph, uint64_t allowance) {
    lw_job *job = graph->states->job;
    bool fine = true;
    for (; fine && graph->linked < graph->nodes.count; graph->linked++) {
        if (graph->work > allowance) {
            return LW_GRAPH_PARTLY_BUILT;
        }
        if (lw_job_should_stop(job) ||
            !LW_JOB_RESERVE(job, graph->first_link, graph->first_link_capacity,
                            (size_t)graph->linked + 2)) {
            return LW_GRAPH_UNBUILDABLE;
        }
        graph->first_link[graph->linked] = (uint32_t)graph->link_count;
        if (graph->linked != LW_WIN_NODE) {
            clear_walk(graph, walk(graph, graph->linked, 0, &fine));
        }
        graph->first_link[graph->linked + 1] = (uint32_t)graph->link_count;
    }
    return fine ? LW_GRAPH_BUILT : LW_GRAPH_UNBUILDABLE;
}

lw_cell lw_switch_graph_cell(const lw_switch_graph *graph, uint32_t node) {
    return cell_of(graph, *(const uint32_t *)lw_table_key(&graph->nodes, node));
}

void lw_switch_graph_spell(lw_switch_graph *graph, const lw_link *link, uint8_t *commands) {
    bool fine = true;
    uint32_t at = link->last_move / 4;
    uint32_t count = walk(graph, link->source, at, &fine);
    commands[link->length - 1] = (uint8_t)graph->declared.moves[link->last_move % 4];
    for (uint32_t step = link->length - 1; step--;) {
        uint32_t direction = graph->ground[at] - WALKED;
        commands[step] = (uint8_t)graph->declared.moves[direction];
        at = beside(graph, at, direction ^ 2);
    }
    clear_walk(graph, count);
}

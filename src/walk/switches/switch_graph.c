#include "walk/switches/switch_graph.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_LINKS = 1 << 20, MOST_CASES = 16 };

/* A plain cell that a walk has reached holds this, plus the direction that it was entered in. */
enum { WALKED = 4 };

static uint32_t index_of(const lw_circuit *circuit, lw_cell cell) {
    return (uint32_t)(cell.y + 1) * circuit->stride + (uint32_t)(cell.x + 1);
}

static lw_cell cell_of(const lw_circuit *circuit, uint32_t index) {
    return lw_cell_at((int)(index % circuit->stride) - 1, (int)(index / circuit->stride) - 1);
}

static uint32_t beside(const lw_circuit *circuit, uint32_t index, uint32_t direction) {
    const uint32_t offsets[] = {-circuit->stride, 1, circuit->stride, UINT32_MAX};
    return index + offsets[direction];
}

static uint32_t node_for(lw_circuit *circuit, uint32_t index) {
    return lw_table_intern(&circuit->nodes, &index);
}

bool lw_circuit_begin(lw_circuit *circuit, lw_space *space) {
    const lw_model *model = space->model;
    lw_graph *graph = &circuit->graph;
    *circuit = (lw_circuit){.space = space,
                            .nodes = lw_table_of(space->job, sizeof(uint32_t)),
                            .tried = lw_table_of(space->job, sizeof(uint32_t))};
    const void *origin = lw_table_key(&space->states, LW_ORIGIN_STATE);
    if (!model->graph || !model->cell || !model->graph(space->context, origin, graph)) {
        return false;
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        circuit->directions |= (unsigned)(graph->moves[direction] >= 0) << direction;
    }
    circuit->stride = (uint32_t)graph->width + 2;
    size_t cells = circuit->stride * ((size_t)graph->height + 2);
    circuit->ground = lw_job_alloc(space->job, cells, 1);
    circuit->queue = lw_job_alloc(space->job, cells, sizeof *circuit->queue);
    for (int y = 0; circuit->ground && y < graph->height; y++) {
        memcpy(circuit->ground + index_of(circuit, lw_cell_at(0, y)),
               graph->ground + (size_t)y * (size_t)graph->width, (size_t)graph->width);
    }
    /* The win's node is a corner of the border, from which nothing leads. */
    return circuit->ground && circuit->queue && node_for(circuit, 0) == LW_WIN_NODE &&
           node_for(circuit, index_of(circuit, model->cell(space->context, origin))) ==
               LW_ORIGIN_NODE;
}

void lw_circuit_release(lw_circuit *circuit) {
    lw_job *job = circuit->space->job;
    lw_table_release(&circuit->nodes);
    lw_table_release(&circuit->tried);
    lw_job_free(job, circuit->first_link);
    lw_job_free(job, circuit->links);
    lw_job_free(job, circuit->ground);
    lw_job_free(job, circuit->queue);
    lw_job_free(job, circuit->first_effect);
    lw_job_free(job, circuit->effects);
}

/* Steps through the subsets of `bits`, from 0 and back to it. */
static uint64_t next_subset(uint64_t subset, uint64_t bits) {
    return (subset - bits) & bits;
}

/* Fills in where a move leads under `effect->needs`: LW_NO_ID for nowhere new. Returns false if it
 * does what a graph cannot say. */
static bool try_move(lw_circuit *circuit, uint32_t move, lw_effect *effect) {
    lw_space *space = circuit->space;
    const lw_model *model = space->model;
    lw_cell from = cell_of(circuit, move / 4);
    void *state = lw_space_copy(space, LW_ORIGIN_STATE);
    void *expected = (char *)state + model->state_size;
    circuit->graph.arrange(space->context, state, from, effect->needs);
    memcpy(expected, state, model->state_size);
    lw_step result = lw_space_step(space, state, circuit->graph.moves[move % 4]);
    effect->flips = 0;
    effect->node = result == LW_STEP_WON ? LW_WIN_NODE : LW_NO_ID;
    if (result != LW_STEP_GOES_ON || memcmp(state, expected, model->state_size) == 0) {
        return result != LW_STEP_STOPPED;
    }
    lw_cell to = model->cell(space->context, state);
    do {
        circuit->graph.arrange(space->context, expected, to, effect->needs ^ effect->flips);
        if (memcmp(state, expected, model->state_size) == 0) {
            effect->node = node_for(circuit, index_of(circuit, to));
            return effect->node != LW_NO_ID;
        }
    } while ((effect->flips = next_subset(effect->flips, effect->reads)));
    return false;
}

static bool learn_effects(lw_circuit *circuit, uint32_t move) {
    lw_cell entered = cell_of(circuit, beside(circuit, move / 4, move % 4));
    lw_effect effect = {.reads = circuit->graph.touches(circuit->space->context, entered)};
    lw_effect *found = circuit->effects + circuit->effect_count;
    size_t count = 0;
    size_t cases = 0;
    bool alike = true;
    do {
        if (++cases > MOST_CASES || !try_move(circuit, move, &effect)) {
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
    circuit->effect_count += count;
    return true;
}

/* The move's number, once its effects are known; or LW_NO_ID. */
static uint32_t effects_of(lw_circuit *circuit, uint32_t move) {
    lw_job *job = circuit->space->job;
    uint32_t fresh = circuit->tried.count;
    uint32_t id = lw_table_intern(&circuit->tried, &move);
    if (id != fresh) {
        return id;
    }
    if (!LW_JOB_RESERVE(job, circuit->first_effect, circuit->first_effect_capacity,
                        (size_t)id + 2) ||
        !LW_JOB_RESERVE(job, circuit->effects, circuit->effect_capacity,
                        circuit->effect_count + MOST_CASES)) {
        return LW_NO_ID;
    }
    circuit->first_effect[id] = (uint32_t)circuit->effect_count;
    bool learnt = learn_effects(circuit, move) && !lw_space_should_stop(circuit->space);
    circuit->first_effect[id + 1] = (uint32_t)circuit->effect_count;
    return learnt ? id : LW_NO_ID;
}

/* Links come in order of length, so one that repeats a recent effect is of no use, unless it is
 * as short and so may tell another story. */
static bool is_repeat(const lw_circuit *circuit, const lw_effect *effect, uint32_t length) {
    enum { RECENT = 32 };
    size_t first = circuit->first_link[circuit->linked];
    for (size_t i = circuit->link_count; i-- > first && i + RECENT >= circuit->link_count;) {
        const lw_effect *known = &circuit->links[i].effect;
        if (known->node == effect->node && known->flips == effect->flips &&
            known->reads == effect->reads && known->needs == effect->needs &&
            (circuit->links[i].length < length || !circuit->space->wants_fence)) {
            return true;
        }
    }
    return effect->node == circuit->linked && !effect->flips;
}

static bool add_links(lw_circuit *circuit, uint32_t move, uint32_t length) {
    uint32_t id = effects_of(circuit, move);
    if (id == LW_NO_ID || circuit->link_count > MOST_LINKS ||
        !LW_JOB_RESERVE(circuit->space->job, circuit->links, circuit->link_capacity,
                        circuit->link_count + MOST_CASES)) {
        return false;
    }
    for (uint32_t i = circuit->first_effect[id]; i < circuit->first_effect[id + 1]; i++) {
        if (!is_repeat(circuit, &circuit->effects[i], length)) {
            circuit->links[circuit->link_count++] =
                (lw_link){circuit->effects[i], circuit->linked, length, move};
        }
    }
    return true;
}

/* Walks breadth first over the plain floor from a node: as far as `goal`, or with none (0) all the
 * way, making the node's links. Returns how many cells it queued; `fine` may be cleared. */
static uint32_t walk(lw_circuit *circuit, uint32_t node, uint32_t goal, bool *fine) {
    uint8_t *ground = circuit->ground;
    uint32_t *queue = circuit->queue;
    uint32_t count = 1;
    const unsigned directions = circuit->directions;
    memcpy(queue, lw_table_key(&circuit->nodes, node), sizeof *queue);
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
                uint32_t to = beside(circuit, from, direction);
                uint32_t found = ground[to];
                uint32_t is_new = found == LW_GROUND_PLAIN; /* too erratic to branch on */
                ground[to] = (uint8_t)(found + is_new * (WALKED + direction - LW_GROUND_PLAIN));
                queue[count] = to;
                count += is_new;
                if (found == LW_GROUND_EVENTFUL && !goal) {
                    *fine = *fine && add_links(circuit, from * 4 + direction, length);
                }
            }
        }
    }
    return count;
}

static void sweep(lw_circuit *circuit, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        circuit->ground[circuit->queue[i]] = LW_GROUND_PLAIN;
    }
    circuit->work += count;
}

lw_wiring lw_circuit_wire(lw_circuit *circuit, uint64_t allowance) {
    lw_job *job = circuit->space->job;
    bool fine = true;
    for (; fine && circuit->linked < circuit->nodes.count; circuit->linked++) {
        if (circuit->work > allowance) {
            return LW_PARTLY_WIRED;
        }
        if (lw_job_should_stop(job) ||
            !LW_JOB_RESERVE(job, circuit->first_link, circuit->first_link_capacity,
                            (size_t)circuit->linked + 2)) {
            return LW_NOT_WIRABLE;
        }
        circuit->first_link[circuit->linked] = (uint32_t)circuit->link_count;
        if (circuit->linked != LW_WIN_NODE) {
            sweep(circuit, walk(circuit, circuit->linked, 0, &fine));
        }
        circuit->first_link[circuit->linked + 1] = (uint32_t)circuit->link_count;
    }
    return fine ? LW_WIRED : LW_NOT_WIRABLE;
}

lw_cell lw_circuit_cell(const lw_circuit *circuit, uint32_t node) {
    return cell_of(circuit, *(const uint32_t *)lw_table_key(&circuit->nodes, node));
}

void lw_circuit_spell(lw_circuit *circuit, const lw_link *link, uint8_t *commands) {
    bool fine = true;
    uint32_t at = link->last_move / 4;
    uint32_t count = walk(circuit, link->source, at, &fine);
    commands[link->length - 1] = (uint8_t)circuit->graph.moves[link->last_move % 4];
    for (uint32_t step = link->length - 1; step--;) {
        uint32_t direction = circuit->ground[at] - WALKED;
        commands[step] = (uint8_t)circuit->graph.moves[direction];
        at = beside(circuit, at, direction ^ 2);
    }
    sweep(circuit, count);
}

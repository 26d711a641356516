#include "search/circuit.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_LINKS = 1 << 20, MOST_CASES = 16 };

/* A plain cell that a walk has reached holds this, plus the direction that it was entered in. */
enum { WALKED = 4 };

static uint32_t index_of(const lw_circuit *self, lw_cell cell) {
    return (uint32_t)(cell.y + 1) * self->stride + (uint32_t)(cell.x + 1);
}

static lw_cell cell_of(const lw_circuit *self, uint32_t index) {
    return lw_cell_at((int)(index % self->stride) - 1, (int)(index / self->stride) - 1);
}

static uint32_t beside(const lw_circuit *self, uint32_t index, uint32_t direction) {
    const uint32_t offsets[] = {-self->stride, 1, self->stride, UINT32_MAX};
    return index + offsets[direction];
}

static uint32_t node_for(lw_circuit *self, uint32_t index) {
    return lw_table_intern(&self->nodes, &index);
}

bool lw_circuit_begin(lw_circuit *self, lw_space *space) {
    const lw_model *model = space->model;
    lw_graph *graph = &self->graph;
    *self = (lw_circuit){.space = space,
                         .nodes = lw_table_of(space->job, sizeof(uint32_t)),
                         .tried = lw_table_of(space->job, sizeof(uint32_t))};
    const void *origin = lw_table_key(&space->states, LW_ORIGIN_STATE);
    if (!model->graph || !model->cell || !model->graph(space->context, origin, graph)) {
        return false;
    }
    self->stride = (uint32_t)graph->width + 2;
    size_t cells = self->stride * ((size_t)graph->height + 2);
    self->ground = lw_job_alloc(space->job, cells, 1);
    self->queue = lw_job_alloc(space->job, cells, sizeof *self->queue);
    for (int y = 0; self->ground && y < graph->height; y++) {
        memcpy(self->ground + index_of(self, lw_cell_at(0, y)),
               graph->ground + (size_t)y * (size_t)graph->width, (size_t)graph->width);
    }
    /* The win's node is a corner of the border, from which nothing leads. */
    return self->ground && self->queue && node_for(self, 0) == LW_WIN_NODE &&
           node_for(self, index_of(self, model->cell(space->context, origin))) == LW_ORIGIN_NODE;
}

void lw_circuit_release(lw_circuit *self) {
    lw_job *job = self->space->job;
    lw_table_release(&self->nodes);
    lw_table_release(&self->tried);
    lw_job_free(job, self->first_link);
    lw_job_free(job, self->links);
    lw_job_free(job, self->ground);
    lw_job_free(job, self->queue);
    lw_job_free(job, self->first_effect);
    lw_job_free(job, self->effects);
}

/* Steps through the subsets of `bits`, from 0 and back to it. */
static uint64_t next_subset(uint64_t subset, uint64_t bits) {
    return (subset - bits) & bits;
}

/* Fills in where a move leads under `effect->needs`: LW_NO_ID for nowhere new. Returns false if it
 * does what a graph cannot say. */
static bool try_move(lw_circuit *self, uint32_t move, lw_effect *effect) {
    lw_space *space = self->space;
    const lw_model *model = space->model;
    lw_cell from = cell_of(self, move / 4);
    void *state = lw_space_copy(space, LW_ORIGIN_STATE);
    void *expected = (char *)state + model->state_size;
    self->graph.arrange(space->context, state, from, effect->needs);
    memcpy(expected, state, model->state_size);
    lw_step result = lw_space_step(space, state, self->graph.moves[move % 4]);
    effect->flips = 0;
    effect->node = result == LW_STEP_WON ? LW_WIN_NODE : LW_NO_ID;
    if (result != LW_STEP_GOES_ON || memcmp(state, expected, model->state_size) == 0) {
        return result != LW_STEP_STOPPED;
    }
    lw_cell to = model->cell(space->context, state);
    do {
        self->graph.arrange(space->context, expected, to, effect->needs ^ effect->flips);
        if (memcmp(state, expected, model->state_size) == 0) {
            effect->node = node_for(self, index_of(self, to));
            return effect->node != LW_NO_ID;
        }
    } while ((effect->flips = next_subset(effect->flips, effect->reads)));
    return false;
}

static bool learn_effects(lw_circuit *self, uint32_t move) {
    lw_cell entered = cell_of(self, beside(self, move / 4, move % 4));
    lw_effect effect = {.reads = self->graph.touches(self->space->context, entered)};
    lw_effect *found = self->effects + self->effect_count;
    size_t count = 0;
    size_t cases = 0;
    bool alike = true;
    do {
        if (++cases > MOST_CASES || !try_move(self, move, &effect)) {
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
    self->effect_count += count;
    return true;
}

/* The move's number, once its effects are known; or LW_NO_ID. */
static uint32_t effects_of(lw_circuit *self, uint32_t move) {
    lw_job *job = self->space->job;
    uint32_t fresh = self->tried.count;
    uint32_t id = lw_table_intern(&self->tried, &move);
    if (id != fresh) {
        return id;
    }
    if (!LW_JOB_RESERVE(job, self->first_effect, self->first_effect_capacity, (size_t)id + 2) ||
        !LW_JOB_RESERVE(job, self->effects, self->effect_capacity,
                        self->effect_count + MOST_CASES)) {
        return LW_NO_ID;
    }
    self->first_effect[id] = (uint32_t)self->effect_count;
    bool learnt = learn_effects(self, move) && !lw_space_should_stop(self->space);
    self->first_effect[id + 1] = (uint32_t)self->effect_count;
    return learnt ? id : LW_NO_ID;
}

/* Links come in order of length, so one that repeats a recent effect is of no use. */
static bool is_repeat(const lw_circuit *self, const lw_effect *effect) {
    enum { RECENT = 32 };
    size_t first = self->first_link[self->linked];
    for (size_t i = self->link_count; i-- > first && i + RECENT >= self->link_count;) {
        const lw_effect *known = &self->links[i].effect;
        if (known->node == effect->node && known->flips == effect->flips &&
            known->reads == effect->reads && known->needs == effect->needs) {
            return true;
        }
    }
    return effect->node == self->linked && !effect->flips;
}

static bool add_links(lw_circuit *self, uint32_t move, uint32_t length) {
    uint32_t id = effects_of(self, move);
    if (id == LW_NO_ID || self->link_count > MOST_LINKS ||
        !LW_JOB_RESERVE(self->space->job, self->links, self->link_capacity,
                        self->link_count + MOST_CASES)) {
        return false;
    }
    for (uint32_t i = self->first_effect[id]; i < self->first_effect[id + 1]; i++) {
        if (!is_repeat(self, &self->effects[i])) {
            self->links[self->link_count++] =
                (lw_link){self->effects[i], self->linked, length, move};
        }
    }
    return true;
}

/* Walks breadth first over the plain floor from a node: as far as `goal`, or with none (0) all the
 * way, making the node's links. Returns how many cells it queued; `fine` may be cleared. */
static uint32_t walk(lw_circuit *self, uint32_t node, uint32_t goal, bool *fine) {
    uint8_t *ground = self->ground;
    uint32_t *queue = self->queue;
    uint32_t count = 1;
    memcpy(queue, lw_table_key(&self->nodes, node), sizeof *queue);
    for (uint32_t head = 0, length = 1; head < count && *fine; length++) {
        for (uint32_t end = count; head < end; head++) {
            uint32_t from = queue[head];
            if (from == goal) {
                return count;
            }
            for (uint32_t direction = LW_UP; direction <= LW_LEFT; direction++) {
                uint32_t to = beside(self, from, direction);
                uint32_t found = ground[to];
                uint32_t is_new = found == LW_GROUND_PLAIN; /* too erratic to branch on */
                ground[to] = (uint8_t)(found + is_new * (WALKED + direction - LW_GROUND_PLAIN));
                queue[count] = to;
                count += is_new;
                if (found == LW_GROUND_EVENTFUL && !goal) {
                    *fine = *fine && add_links(self, from * 4 + direction, length);
                }
            }
        }
    }
    return count;
}

static void sweep(lw_circuit *self, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        self->ground[self->queue[i]] = LW_GROUND_PLAIN;
    }
    self->work += count;
}

lw_wiring lw_circuit_wire(lw_circuit *self, uint64_t allowance) {
    lw_job *job = self->space->job;
    bool fine = true;
    for (; fine && self->linked < self->nodes.count; self->linked++) {
        if (self->work > allowance) {
            return LW_PARTLY_WIRED;
        }
        if (lw_job_should_stop(job) ||
            !LW_JOB_RESERVE(job, self->first_link, self->first_link_capacity,
                            (size_t)self->linked + 2)) {
            return LW_NOT_WIRABLE;
        }
        self->first_link[self->linked] = (uint32_t)self->link_count;
        if (self->linked != LW_WIN_NODE) {
            sweep(self, walk(self, self->linked, 0, &fine));
        }
        self->first_link[self->linked + 1] = (uint32_t)self->link_count;
    }
    return fine ? LW_WIRED : LW_NOT_WIRABLE;
}

void lw_circuit_spell(lw_circuit *self, const lw_link *link, uint8_t *commands) {
    bool fine = true;
    uint32_t at = link->last_move / 4;
    uint32_t count = walk(self, link->source, at, &fine);
    commands[link->length - 1] = (uint8_t)self->graph.moves[link->last_move % 4];
    for (uint32_t step = link->length - 1; step--;) {
        uint32_t direction = self->ground[at] - WALKED;
        commands[step] = (uint8_t)self->graph.moves[direction];
        at = beside(self, at, direction ^ 2);
    }
    sweep(self, count);
}

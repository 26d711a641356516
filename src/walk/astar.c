#include "walk/astar.h"

#include "walk/heap.h"

/* One run to a state. Under a budget a state keeps each arrival that is quicker or cheaper than the
 * rest; an estimate that is not consistent can also bring a quicker one late. */
typedef struct arrival {
    lw_backlink backlink;
    uint32_t state, ticks;
    uint32_t effort;  /* commands other than the idle one */
    uint32_t earlier; /* the arrival at this state that was made before it, or LW_NO_ID */
    int64_t spent;
    bool closed;
} arrival;

typedef struct search {
    lw_state_graph *states;
    arrival *arrivals;
    size_t count, capacity;
    lw_ids latest; /* each state's last arrival */
    lw_heap open;
} search;

/* Fewest ticks first; then least effort, so that waiting wins over pacing up and down. */
static bool enqueue(search *self, uint32_t index, uint32_t estimate) {
    const arrival *item = &self->arrivals[index];
    uint64_t rank = (uint64_t)(item->ticks + estimate) << 32 | (item->effort + estimate);
    return lw_heap_push(&self->open, self->states->job, rank, index);
}

static bool add(search *self, arrival fresh, uint32_t estimate) {
    if (self->count == self->capacity &&
        !LW_JOB_RESERVE(self->states->job, self->arrivals, self->capacity, self->count + 1)) {
        return false;
    }
    self->arrivals[self->count] = fresh;
    return enqueue(self, (uint32_t)self->count++, estimate);
}

static bool offer(search *self, arrival fresh) {
    uint32_t estimate = lw_state_graph_estimate(self->states, fresh.state);
    if (!lw_state_graph_allows(self->states, fresh.ticks, fresh.spent, estimate)) {
        return true;
    }
    for (uint32_t *link = &self->latest.items[fresh.state]; *link != LW_NO_ID;) {
        arrival *earlier = &self->arrivals[*link];
        if (earlier->ticks <= fresh.ticks && earlier->spent <= fresh.spent &&
            (earlier->closed || earlier->ticks < fresh.ticks || earlier->spent < fresh.spent ||
             earlier->effort <= fresh.effort)) {
            return true;
        }
        if (fresh.ticks <= earlier->ticks && fresh.spent <= earlier->spent) {
            earlier->closed = true;
            *link = earlier->earlier;
        } else {
            link = &earlier->earlier;
        }
    }
    fresh.earlier = self->latest.items[fresh.state];
    self->latest.items[fresh.state] = (uint32_t)self->count;
    return add(self, fresh, estimate);
}

static bool expand(search *self, uint32_t index) {
    lw_state_graph *states = self->states;
    self->arrivals[index].closed = true;
    arrival from = self->arrivals[index];
    const uint32_t *next = lw_state_graph_next(states, from.state);
    if (!next || !lw_state_graph_cover(states, &self->latest)) {
        return false;
    }
    for (int command = 0; command < states->model->palette_size; command++) {
        if (next[command] == LW_TO_LOSS || next[command] == from.state) {
            continue;
        }
        arrival fresh = {.backlink = {index, (uint8_t)command},
                         .state = next[command],
                         .ticks = from.ticks + 1,
                         .effort = from.effort + (command != states->idle),
                         .spent = from.spent + states->price[command]};
        if (!(fresh.state == LW_TO_WIN ? add(self, fresh, 0) : offer(self, fresh))) {
            return false;
        }
    }
    return true;
}

static lw_status run(search *self, uint64_t allowance, lw_path *path) {
    lw_state_graph *states = self->states;
    if (!lw_state_graph_cover(states, &self->latest) ||
        !offer(self, (arrival){.state = LW_ORIGIN_STATE})) {
        return LW_STOPPED;
    }
    while (self->open.count) {
        uint32_t index = lw_heap_pop(&self->open).item;
        const arrival *best = &self->arrivals[index];
        if (best->state == LW_TO_WIN) {
            bool traced = lw_state_graph_trace(states, &self->arrivals->backlink, sizeof *best,
                                               best->backlink, true, path);
            return traced ? LW_OK : LW_STOPPED;
        }
        if (states->expanded >= allowance || (!best->closed && !expand(self, index)) ||
            lw_state_graph_should_stop(states)) {
            return LW_STOPPED;
        }
    }
    return LW_NO;
}

lw_status lw_astar(lw_state_graph *states, uint64_t allowance, lw_path *path) {
    search self = {.states = states};
    states->method = LW_PATH_ASTAR;
    lw_status status = run(&self, allowance, path);
    lw_job_free(states->job, self.arrivals);
    lw_job_free(states->job, self.latest.items);
    lw_job_free(states->job, self.open.entries);
    return status;
}

#include "walk/astar.h"

#include "walk/heap.h"

/* One way to a state. Under a budget a state keeps each way that is quicker or cheaper than the
 * rest; an estimate that is not consistent can also bring a quicker way late. */
typedef struct arrival {
    lw_trail trail;
    uint32_t state, ticks;
    uint32_t effort; /* commands other than the idle one */
    uint32_t rival;  /* the arrival at this state that was made before it, or LW_NO_ID */
    int64_t spent;
    bool closed;
} arrival;

typedef struct search {
    lw_space *space;
    arrival *arrivals;
    size_t count, capacity;
    lw_ids latest; /* each state's last arrival */
    lw_heap open;
} search;

/* Fewest ticks first; then least effort, so that waiting wins over pacing up and down. */
static bool enqueue(search *self, uint32_t index, uint32_t estimate) {
    const arrival *way = &self->arrivals[index];
    uint64_t rank = (uint64_t)(way->ticks + estimate) << 32 | (way->effort + estimate);
    return lw_heap_push(&self->open, self->space->job, rank, index);
}

static bool add(search *self, arrival way, uint32_t estimate) {
    if (self->count == self->capacity &&
        !LW_JOB_RESERVE(self->space->job, self->arrivals, self->capacity, self->count + 1)) {
        return false;
    }
    self->arrivals[self->count] = way;
    return enqueue(self, (uint32_t)self->count++, estimate);
}

static bool offer(search *self, arrival way) {
    uint32_t estimate = lw_space_estimate(self->space, way.state);
    if (!lw_space_allows(self->space, way.ticks, way.spent, estimate)) {
        return true;
    }
    for (uint32_t *link = &self->latest.items[way.state]; *link != LW_NO_ID;) {
        arrival *rival = &self->arrivals[*link];
        if (rival->ticks <= way.ticks && rival->spent <= way.spent &&
            (rival->closed || rival->ticks < way.ticks || rival->spent < way.spent ||
             rival->effort <= way.effort)) {
            return true;
        }
        if (way.ticks <= rival->ticks && way.spent <= rival->spent) {
            rival->closed = true;
            *link = rival->rival;
        } else {
            link = &rival->rival;
        }
    }
    way.rival = self->latest.items[way.state];
    self->latest.items[way.state] = (uint32_t)self->count;
    return add(self, way, estimate);
}

static bool expand(search *self, uint32_t index) {
    lw_space *space = self->space;
    self->arrivals[index].closed = true;
    arrival from = self->arrivals[index];
    const uint32_t *next = lw_space_next(space, from.state);
    if (!next || !lw_space_cover(space, &self->latest)) {
        return false;
    }
    for (int command = 0; command < space->model->palette_size; command++) {
        if (next[command] == LW_TO_LOSS || next[command] == from.state) {
            continue;
        }
        arrival way = {.trail = {index, (uint8_t)command},
                       .state = next[command],
                       .ticks = from.ticks + 1,
                       .effort = from.effort + (command != space->idle),
                       .spent = from.spent + space->price[command]};
        if (!(way.state == LW_TO_WIN ? add(self, way, 0) : offer(self, way))) {
            return false;
        }
    }
    return true;
}

static lw_status run(search *self, uint64_t allowance, lw_path *path) {
    lw_space *space = self->space;
    if (!lw_space_cover(space, &self->latest) ||
        !offer(self, (arrival){.state = LW_ORIGIN_STATE})) {
        return LW_STOPPED;
    }
    while (self->open.count) {
        uint32_t index = lw_heap_pop(&self->open).item;
        const arrival *way = &self->arrivals[index];
        if (way->state == LW_TO_WIN) {
            bool traced =
                lw_space_trace(space, &self->arrivals->trail, sizeof *way, way->trail, true, path);
            return traced ? LW_OK : LW_STOPPED;
        }
        if (space->expanded >= allowance || (!way->closed && !expand(self, index)) ||
            lw_space_should_stop(space)) {
            return LW_STOPPED;
        }
    }
    return LW_NO;
}

lw_status lw_astar(lw_space *space, uint64_t allowance, lw_path *path) {
    search self = {.space = space};
    lw_status status = run(&self, allowance, path);
    lw_job_free(space->job, self.arrivals);
    lw_job_free(space->job, self.latest.items);
    lw_job_free(space->job, self.open.entries);
    return status;
}

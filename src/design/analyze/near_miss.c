/* Runs that a player might well try, which cover most of the solution's ground and do not win. */
#include "base/memory.h"
#include "design/judge.h"
#include "loopwright/shape.h"
#include "model/runner.h"
#include "model/state_table.h"

#include <string.h>

enum {
    NEAR_PERCENT = 60, /* of the solution's cells */
    MOST_SHORT_LOOPS = 400,
    MOST_SHORTCUTS = 64,
};

typedef struct miss_search {
    const lw_level *level;
    const lw_way *solution;
    lw_runner runner;
    lw_table cells;       /* the solution's, each once */
    uint32_t *visited_in; /* for each of those, the last run that crossed it */
    uint32_t runs;
    lw_table routes; /* of the misses so far */
    uint32_t best_cover;
    lw_near_misses *misses;
    lw_error *error;
} miss_search;

static uint32_t count_covered(miss_search *self) {
    const lw_run *run = &self->runner.run;
    uint32_t covered = 0;
    self->runs++;
    for (size_t i = 0; i < run->route_length; i++) {
        uint32_t id = lw_table_find(&self->cells, &run->route[i]);
        if (id != LW_NO_ID && self->visited_in[id] != self->runs) {
            self->visited_in[id] = self->runs;
            covered++;
        }
    }
    return covered;
}

static lw_status try_run(miss_search *self, uint8_t *commands, size_t count) {
    if (self->runner.repeats && !lw_shape_allows(self->runner.model, commands, count)) {
        return LW_OK;
    }
    lw_status status =
        lw_runner_play(&self->runner, (lw_commands){commands, count}, NULL, self->error);
    if (status != LW_NO) {
        return status;
    }
    uint32_t covered = count_covered(self);
    /* A walk that cuts a detour is tempting however little is left of it. */
    bool is_far = covered < 2 || covered * 100 < self->cells.count * NEAR_PERCENT;
    if (self->runner.repeats && is_far) {
        return LW_OK;
    }
    uint64_t key = lw_runner_key(&self->runner);
    if (lw_table_intern(&self->routes, &key) == LW_NO_ID) {
        return lw_job_fail(self->runner.job, self->error);
    }
    self->misses->count = (int)self->routes.count;
    if (covered <= self->best_cover) {
        return LW_OK;
    }
    self->best_cover = covered;
    lw_way_release(&self->misses->closest);
    return lw_way_of(&self->runner, &self->misses->closest, self->error);
}

/* Players try short loops first. Only whole lengths are tried, so that no command is favoured. */
static lw_status try_short_loops(miss_search *self) {
    size_t palette = (size_t)lw_level_about(self->level)->palette_size;
    size_t loops = palette;
    size_t allowance = MOST_SHORT_LOOPS;
    for (size_t length = 1; length < self->solution->commands.count && loops <= allowance;
         length++) {
        for (size_t number = 0; number < loops; number++) {
            uint8_t loop[LW_MAX_LOOP];
            for (size_t i = length, rest = number; i > 0; i--, rest /= palette) {
                loop[i - 1] = (uint8_t)(rest % palette);
            }
            LW_TRY(try_run(self, loop, length));
        }
        allowance -= loops;
        loops *= palette;
    }
    return LW_OK;
}

/* The solution with the command at `place` replaced, swapped with the next, or left out. */
static lw_status try_slips(miss_search *self, size_t place) {
    lw_commands right = self->solution->commands;
    uint8_t loop[LW_MAX_LOOP];
    memcpy(loop, right.items, right.count);
    for (int command = 0; command < lw_level_about(self->level)->palette_size; command++) {
        loop[place] = (uint8_t)command;
        LW_TRY(try_run(self, loop, right.count));
    }
    if (place + 1 < right.count) {
        loop[place] = right.items[place + 1];
        loop[place + 1] = right.items[place];
        LW_TRY(try_run(self, loop, right.count));
    }
    memcpy(loop + place, right.items + place + 1, right.count - place - 1);
    return right.count > 1 ? try_run(self, loop, right.count - 1) : LW_OK;
}

static lw_status try_loops(miss_search *self) {
    LW_TRY(try_short_loops(self));
    for (size_t place = 0; place < self->solution->commands.count; place++) {
        LW_TRY(try_slips(self, place));
    }
    return LW_OK;
}

/* Cuts out each detour: all that the walk does between its first and last time on a cell. */
static lw_status try_shortcuts(miss_search *self, const lw_cell *trail, size_t *last_visit,
                               uint8_t *walk) {
    lw_commands whole = self->solution->commands;
    for (size_t tick = 0; tick <= whole.count; tick++) {
        last_visit[lw_table_find(&self->cells, &trail[tick])] = tick;
    }
    int tried = 0;
    size_t active = lw_active_steps(self->level, whole);
    for (size_t tick = 0; tick < active && tried < MOST_SHORTCUTS; tick++) {
        size_t back = last_visit[lw_table_find(&self->cells, &trail[tick])];
        if (back > tick) {
            memcpy(walk, whole.items, tick);
            memcpy(walk + tick, whole.items + back, whole.count - back);
            LW_TRY(try_run(self, walk, whole.count - (back - tick)));
            tried++;
            tick = back - 1;
        }
    }
    return LW_OK;
}

static lw_status try_walks(miss_search *self) {
    lw_job *job = self->runner.job;
    lw_commands whole = self->solution->commands;
    lw_cell *trail = lw_job_alloc(job, whole.count + 1, sizeof *trail);
    size_t *last_visit = lw_job_alloc(job, self->cells.count, sizeof *last_visit);
    uint8_t *walk = lw_job_alloc(job, whole.count, 1);
    lw_status status = trail && last_visit && walk ? LW_OK : lw_job_fail(job, self->error);
    if (status == LW_OK) {
        self->runner.trail = trail;
        status = lw_runner_play(&self->runner, whole, NULL, self->error);
        self->runner.trail = NULL;
    }
    if (status == LW_OK) {
        status = try_shortcuts(self, trail, last_visit, walk);
    }
    lw_job_free(job, trail);
    lw_job_free(job, last_visit);
    lw_job_free(job, walk);
    return status;
}

static lw_status find_misses(miss_search *self, lw_job *job) {
    LW_TRY(lw_runner_open(&self->runner, lw_level_model(self->level),
                          lw_level_about(self->level)->mode == LW_MODE_LOOP, job, self->error));
    for (size_t i = 0; i < self->solution->run.route_length; i++) {
        if (lw_table_intern(&self->cells, &self->solution->run.route[i]) == LW_NO_ID) {
            return lw_job_fail(job, self->error);
        }
    }
    self->visited_in = lw_job_alloc(job, self->cells.count, sizeof *self->visited_in);
    if (!self->visited_in) {
        return lw_job_fail(job, self->error);
    }
    return self->runner.repeats ? try_loops(self) : try_walks(self);
}

lw_status lw_find_near_misses(const lw_level *level, const lw_ways *ways, lw_job *job,
                              lw_near_misses *misses, lw_error *error) {
    *misses = (lw_near_misses){0};
    if (!ways->items[0].run.route_length) {
        return LW_OK; /* with no hero, no ground is covered */
    }
    miss_search self = {.level = level,
                        .solution = &ways->items[0],
                        .cells = lw_table_of(job, sizeof(lw_cell)),
                        .routes = lw_table_of(job, sizeof(uint64_t)),
                        .misses = misses,
                        .error = error};
    lw_status status = find_misses(&self, job);
    lw_runner_close(&self.runner);
    lw_table_release(&self.cells);
    lw_table_release(&self.routes);
    lw_job_free(job, self.visited_in);
    return status;
}

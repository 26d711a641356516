#include "service/cell_search.h"

#include "base/memory.h"
#include "model/model.h"
#include "walk/paths.h"

#include <stdlib.h>
#include <string.h>

enum { STATES_A_POLL = 1024 };

/* A model whose only goal is a cell. */
typedef struct seeker {
    const lw_model *model;
    void *context;
    lw_cell target;
    bool has_limits;
} seeker;

static lw_cell cell(void *context, const void *state) {
    const seeker *self = context;
    return self->model->cell(self->context, state);
}

static bool has_arrived(seeker *self, const void *state) {
    return lw_same_cell(cell(self, state), self->target);
}

/* A winning tick is not charged. So under limits the win comes a tick after the arrival. */
static lw_step step(void *context, void *state, int command) {
    seeker *self = context;
    if (self->has_limits && has_arrived(self, state)) {
        return LW_STEP_WON;
    }
    lw_step outcome = self->model->step(self->context, state, command);
    if (outcome == LW_STEP_WON) {
        return has_arrived(self, state) ? LW_STEP_WON : LW_STEP_LOST;
    }
    return outcome == LW_STEP_GOES_ON && !self->has_limits && has_arrived(self, state) ? LW_STEP_WON
                                                                                       : outcome;
}

static uint32_t estimate(void *context, const void *state) {
    const seeker *self = context;
    return self->model->distance(self->context, state, self->target);
}

static lw_status search_any_states(seeker *self, const lw_origin *origin, lw_job *job,
                                   lw_path *path, lw_error *error) {
    const lw_model *model = self->model;
    lw_model seeking = {.rules = self,
                        .state_size = model->state_size,
                        .start = model->start,
                        .commands = model->commands,
                        .palette_size = model->palette_size,
                        .command_count = model->palette_size,
                        .has_budget = self->has_limits && model->has_budget,
                        .has_tick_limit = self->has_limits && model->has_tick_limit,
                        .budget = model->budget,
                        .ticks = model->ticks,
                        .step = step,
                        .cell = cell,
                        .estimate = model->distance ? estimate : NULL};
    LW_TRY(lw_path_find(&seeking, origin, job, path, error));
    path->steps -= lw_same_cell(path->cells[path->steps - 1], self->target);
    return LW_OK;
}

/* ---- Breadth first, with no hashing, for numbered states ---- */

typedef struct visit {
    uint32_t state, parent;
    uint8_t command;
} visit;

typedef struct flood {
    visit *visits;
    uint8_t *seen;
    size_t count, capacity, seen_size;
} flood;

static bool make_room(flood *self, uint32_t state, lw_job *job) {
    size_t known = self->seen_size;
    if (!LW_JOB_RESERVE(job, self->seen, self->seen_size, (size_t)state + 1)) {
        return false;
    }
    memset(self->seen + known, 0, self->seen_size - known);
    return LW_JOB_RESERVE(job, self->visits, self->capacity, self->count + 1);
}

static inline bool add_visit(flood *self, visit fresh, lw_job *job) {
    if ((fresh.state >= self->seen_size || self->count == self->capacity) &&
        !make_room(self, fresh.state, job)) {
        return false;
    }
    self->seen[fresh.state] = true;
    self->visits[self->count++] = fresh;
    return true;
}

/* LW_OK once the last visit is the arrival. */
static lw_status expand(flood *self, uint32_t index, seeker *goal, lw_job *job) {
    const lw_model *model = goal->model;
    for (int command = 0; command < model->palette_size; command++) {
        uint32_t state = self->visits[index].state;
        lw_step outcome = model->step(goal->context, &state, command);
        if (outcome == LW_STEP_GOES_ON ? state < self->seen_size && self->seen[state]
                                       : outcome == LW_STEP_LOST) {
            continue;
        }
        bool is_there = outcome != LW_STEP_STOPPED && has_arrived(goal, &state);
        if (outcome == LW_STEP_STOPPED ||
            ((is_there || outcome == LW_STEP_GOES_ON) &&
             !add_visit(self, (visit){state, index, (uint8_t)command}, job))) {
            return LW_STOPPED;
        }
        if (is_there) {
            return LW_OK;
        }
    }
    return LW_NO;
}

/* Each layer is taken newest first, so that ties fall as they do in A*. */
static lw_status spread(flood *self, seeker *goal, lw_job *job) {
    lw_status status = LW_NO;
    for (uint32_t first = 0, end; status == LW_NO && first < self->count; first = end) {
        end = (uint32_t)self->count;
        for (uint32_t index = end; status == LW_NO && index-- > first;) {
            bool stops = index % STATES_A_POLL == 0 && lw_job_should_stop(job);
            status = stops ? LW_STOPPED : expand(self, index, goal, job);
        }
    }
    return status;
}

static bool trace(const flood *self, seeker *goal, lw_job *job, lw_path *path) {
    size_t steps = 0;
    for (size_t index = self->count - 1; index; index = self->visits[index].parent) {
        steps++;
    }
    if (!lw_path_begin(path, steps, job) || !(path->cells = calloc(steps + 1, sizeof(lw_cell)))) {
        return false;
    }
    const visit *at = &self->visits[self->count - 1];
    for (; steps; at = &self->visits[at->parent], steps--) {
        path->cells[steps] = cell(goal, &at->state);
        path->commands[steps - 1] = at->command;
    }
    path->cells[0] = cell(goal, &at->state);
    return true;
}

static lw_status search_numbered_states(seeker *goal, uint32_t start, lw_job *job, lw_path *path,
                                        lw_error *error) {
    flood self = {0};
    lw_status status =
        add_visit(&self, (visit){.state = start}, job) ? spread(&self, goal, job) : LW_STOPPED;
    path->expanded = self.count;
    if (status == LW_STOPPED) {
        status = lw_model_fail(job, error);
    } else if (status == LW_OK && !trace(&self, goal, job, path)) {
        status = lw_fail_memory(error);
    }
    lw_job_free(job, self.visits);
    lw_job_free(job, self.seen);
    return status;
}

lw_status lw_find_cell(const lw_model *model, const lw_origin *play, lw_cell target, lw_job *job,
                       lw_path *path, lw_error *error) {
    *path = (lw_path){0};
    if (!model->cell) {
        return lw_fail(error, LW_E_RULES,
                       "a path to a cell needs rules that give the hero's: _cell(state) in a "
                       "script, or `cell` in a model");
    }
    seeker self = {.model = model,
                   .target = target,
                   .has_limits = play && (model->has_budget || model->has_tick_limit)};
    if (!lw_model_open(model, job, &self.context)) {
        return lw_job_fail(job, error);
    }
    const void *start = play ? play->state : model->start;
    lw_status status;
    if (has_arrived(&self, start)) {
        path->commands = lw_duplicate("", 1);
        path->cells = lw_duplicate(&target, sizeof target);
        status = path->commands && path->cells ? LW_OK : lw_fail_memory(error);
    } else if (model->is_numbered && !model->distance && !self.has_limits) {
        status = search_numbered_states(&self, *(const uint32_t *)start, job, path, error);
    } else {
        status = search_any_states(&self, play, job, path, error);
    }
    if (status != LW_OK) {
        lw_path_release(path);
    }
    lw_model_close(model, self.context);
    return status;
}

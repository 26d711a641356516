#include "service/cell_search.h"

#include "base/memory.h"
#include "model/model.h"
#include "walk/search/numbered_search.h"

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
                        .is_numbered = model->is_numbered,
                        .cell = cell,
                        .estimate = model->distance ? estimate : NULL};
    LW_TRY(lw_path_find(&seeking, origin, job, path, error));
    path->steps -= lw_same_cell(path->cells[path->steps - 1], self->target);
    return LW_OK;
}

static lw_status search_numbered_states(const seeker *goal, uint32_t start, lw_job *job,
                                        lw_path *path, lw_error *error) {
    lw_numbered_search search = {.model = goal->model,
                                 .context = goal->context,
                                 .job = job,
                                 .start = start,
                                 .max_ticks = UINT32_MAX,
                                 .idle = LW_NO_COMMAND,
                                 .target = &goal->target};
    lw_status status = lw_numbered_search_run(&search, UINT64_MAX, path);
    path->expanded = search.expanded;
    lw_numbered_search_release(&search);
    return status == LW_STOPPED ? lw_model_fail(job, error) : status;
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

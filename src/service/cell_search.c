#include "service/cell_search.h"

#include "base/memory.h"
#include "model/model.h"

/* A model whose only goal is a cell. */
typedef struct seeker {
    const lw_model *model;
    void *context;
    lw_cell target;
} seeker;

static lw_cell cell(void *context, const void *state) {
    const seeker *self = context;
    return self->model->cell(self->context, state);
}

static lw_step step(void *context, void *state, int command) {
    const seeker *self = context;
    lw_step outcome = self->model->step(self->context, state, command);
    if (outcome == LW_STEP_LOST || outcome == LW_STEP_STOPPED) {
        return outcome;
    }
    if (lw_same_cell(cell(context, state), self->target)) {
        return LW_STEP_WON;
    }
    return outcome == LW_STEP_WON ? LW_STEP_LOST : LW_STEP_GOES_ON;
}

lw_status lw_find_cell(const lw_model *model, lw_cell target, lw_job *job, lw_path *path,
                       lw_error *error) {
    *path = (lw_path){0};
    if (!model->cell) {
        return lw_fail(error, LW_E_RULES,
                       "a path to a cell needs rules that give the hero's: _cell(state) in a "
                       "script, or `cell` in a model");
    }
    seeker self = {.model = model, .target = target};
    if (!lw_model_open(model, job, &self.context)) {
        return lw_job_fail(job, error);
    }
    lw_status status;
    if (lw_same_cell(cell(&self, model->start), target)) {
        path->commands = lw_duplicate("", 1);
        path->cells = lw_duplicate(&target, sizeof target);
        status = path->commands && path->cells ? LW_OK : lw_fail_memory(error);
    } else {
        lw_model seeking = {.rules = &self,
                            .state_size = model->state_size,
                            .start = model->start,
                            .commands = model->commands,
                            .palette_size = model->palette_size,
                            .command_count = model->palette_size,
                            .step = step,
                            .cell = cell};
        status = lw_path_find(&seeking, NULL, job, path, error);
    }
    if (status != LW_OK) {
        lw_path_release(path);
    }
    lw_model_close(model, self.context);
    return status;
}

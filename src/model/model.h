/* What every search does with a model. */
#ifndef LW_MODEL_MODEL_H
#define LW_MODEL_MODEL_H

#include "base/error.h"
#include "loopwright/model.h"

/* Gets one thread's context. On failure the job is stopped. */
bool lw_model_open(const lw_model *model, lw_job *job, void **context);
void lw_model_close(const lw_model *model, void *context);

/* The best that the model can say of the ticks that a win still takes: at least 1, or LW_NEVER. */
static inline uint32_t lw_model_bound(const lw_model *model, void *context, const void *state) {
    uint32_t ticks = model->bound      ? model->bound(context, state)
                     : model->estimate ? model->estimate(context, state)
                                       : 1;
    return ticks ? ticks : 1;
}

/* The model's `play`. If it stops for want of memory for its events, so does the job. */
lw_step lw_model_play(const lw_model *model, lw_job *job, void *context, void *state, int command,
                      lw_events *events);

/* The failure to return after LW_STEP_STOPPED: the job's reason, or else the rules' own. */
lw_status lw_model_fail(lw_job *job, lw_error *error);

#endif

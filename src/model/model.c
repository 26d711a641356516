#include "model/model.h"

#include "base/job.h"

static lw_status validate_command(const lw_model *model, int index, lw_error *error) {
    const lw_model_command *command = &model->commands[index];
    if (!command->name || command->cost < 0) {
        return lw_fail(error, LW_E_ARGUMENT, "command %d needs a name and a cost of 0 or more",
                       index);
    }
    bool fits = command->turn >= 0 && command->turn < 4;
    for (int frame = 0; frame < 4; frame++) {
        fits &= command->in_frame[frame] >= 0 && command->in_frame[frame] < model->command_count;
    }
    if (model->has_frames && !fits) {
        return lw_fail(error, LW_E_ARGUMENT, "command '%s' has a turn or in_frame out of range",
                       command->name);
    }
    return LW_OK;
}

static lw_status validate_shape(const lw_model *model, lw_error *error) {
    const lw_loop_shape *shape = &model->shape;
    bool fits = shape->slot_count >= 0 && shape->slot_count <= LW_MAX_LOOP;
    for (int place = 0; fits && place < shape->slot_count; place++) {
        fits = shape->slots[place] >= LW_FREE_SLOT && shape->slots[place] < model->palette_size;
    }
    return fits ? LW_OK
                : lw_fail(error, LW_E_ARGUMENT,
                          "a shape has at most %d slots, each free or a command of the palette",
                          LW_MAX_LOOP);
}

lw_status lw_model_validate(const lw_model *model, lw_error *error) {
    if (!model || !model->step || !model->start || !model->state_size || !model->commands) {
        return lw_fail(error, LW_E_ARGUMENT, "a model needs state_size, start, commands and step");
    }
    if (model->no_verdict) {
        const lw_error *why = model->no_verdict;
        return lw_fail_at(error, why->code, why->line, why->column, "%s", why->message);
    }
    if (model->palette_size < 1 || model->palette_size > LW_MAX_PALETTE) {
        return lw_fail(error, LW_E_ARGUMENT, "a model's palette_size must be from 1 to %d",
                       LW_MAX_PALETTE);
    }
    if (model->command_count < model->palette_size ||
        model->command_count > LW_MAX_MODEL_COMMANDS) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "a model's command_count must be from its palette_size to %d",
                       LW_MAX_MODEL_COMMANDS);
    }
    if ((model->has_budget && model->budget < 0) || (model->has_tick_limit && model->ticks < 1)) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "a model's budget must be 0 or more, and its ticks 1 or more");
    }
    for (int index = 0; index < model->palette_size; index++) {
        LW_TRY(validate_command(model, index, error));
    }
    return validate_shape(model, error);
}

bool lw_model_open(const lw_model *model, lw_job *job, void **context) {
    *context = model->open ? model->open(model->rules, job) : model->rules;
    if (model->open && !*context) {
        lw_job_stop(job, LW_E_MEMORY);
        return false;
    }
    return true;
}

void lw_model_close(const lw_model *model, void *context) {
    if (model->open && model->close && context) {
        model->close(context);
    }
}

lw_step lw_model_play(const lw_model *model, lw_job *job, void *context, void *state, int command,
                      lw_events *events) {
    lw_step step = model->play(context, state, command, events);
    if (events && events->out_of_memory) {
        events->out_of_memory = false;
        lw_job_stop(job, LW_E_MEMORY);
        return LW_STEP_STOPPED;
    }
    return step;
}

lw_status lw_model_fail(lw_job *job, lw_error *error) {
    lw_job_stop(job, LW_E_RULES);
    return lw_job_fail(job, error);
}

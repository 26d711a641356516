#include "design/ways/runner.h"

#include "base/hash.h"
#include "model/model.h"

#include <string.h>

enum { TICKS_BETWEEN_POLLS = 1024 };

lw_status lw_runner_open(lw_runner *runner, const lw_subject *subject, lw_job *job,
                         lw_error *error) {
    const lw_model *model = subject->model;
    *runner = (lw_runner){.model = model,
                          .job = job,
                          .repeats = subject->info->mode == LW_MODE_LOOP,
                          .narrates = true,
                          .state = lw_job_alloc(job, 1, model->state_size),
                          .landmark = lw_job_alloc(job, 1, model->state_size)};
    bool ready = runner->state && runner->landmark && lw_model_open(model, job, &runner->context);
    return ready ? LW_OK : lw_job_fail(job, error);
}

void lw_runner_close(lw_runner *runner) {
    lw_model_close(runner->model, runner->context);
    lw_job_free(runner->job, runner->state);
    lw_job_free(runner->job, runner->landmark);
    lw_job_free(runner->job, runner->run.cells);
}

static bool note_cell(lw_runner *runner) {
    lw_way *run = &runner->run;
    lw_cell cell = runner->model->cell(runner->context, runner->state);
    if (runner->trail) {
        runner->trail[run->ticks] = cell;
    }
    if (run->cell_count && lw_same_cell(cell, run->cells[run->cell_count - 1])) {
        return true;
    }
    if (!LW_JOB_RESERVE(runner->job, run->cells, runner->cell_capacity, run->cell_count + 1)) {
        return false;
    }
    run->cells[run->cell_count++] = cell;
    return true;
}

static lw_step step_and_listen(lw_runner *runner, int command) {
    const lw_model *model = runner->model;
    if (!runner->narrates || !model->narrate) {
        return model->step(runner->context, runner->state, command);
    }
    const uint64_t *beats = NULL;
    size_t count = 0;
    lw_step step = model->narrate(runner->context, runner->state, command, &beats, &count);
    for (size_t i = 0; step != LW_STEP_STOPPED && i < count; i++) {
        uint64_t link[2] = {runner->run.key, beats[i]};
        runner->run.key = lw_hash(link, sizeof link);
        runner->run.beats += runner->run.beats < INT32_MAX;
    }
    return step;
}

static lw_step tick(lw_runner *runner, int command) {
    const lw_model *model = runner->model;
    lw_way *run = &runner->run;
    if (++run->ticks % TICKS_BETWEEN_POLLS == 0 && lw_job_should_stop(runner->job)) {
        return LW_STEP_STOPPED;
    }
    lw_step step = step_and_listen(runner, command);
    if (step == LW_STEP_STOPPED || step == LW_STEP_LOST) {
        return step;
    }
    if (!note_cell(runner)) {
        return LW_STEP_STOPPED;
    }
    if (step == LW_STEP_WON) {
        return step;
    }
    run->spent += model->commands[command].cost;
    bool used_up = (model->has_budget && run->spent >= model->budget) ||
                   (model->has_tick_limit && run->ticks >= model->ticks);
    return used_up ? LW_STEP_LOST : LW_STEP_GOES_ON;
}

/* Brent's cycle finding: a loop that is back at a landmark, moved at doubling laps, never wins. */
static lw_step play_laps(lw_runner *runner, lw_commands commands) {
    size_t size = runner->model->state_size;
    for (uint64_t lap = 1;; lap++) {
        if ((lap & (lap - 1)) == 0) {
            memcpy(runner->landmark, runner->state, size);
        }
        for (size_t i = 0; i < commands.count; i++) {
            lw_step step = tick(runner, commands.items[i]);
            if (step != LW_STEP_GOES_ON) {
                return step;
            }
        }
        if (!runner->repeats || memcmp(runner->landmark, runner->state, size) == 0) {
            return LW_STEP_GOES_ON;
        }
    }
}

lw_status lw_runner_play(lw_runner *runner, lw_commands commands, lw_error *error) {
    lw_way *run = &runner->run;
    *run = (lw_way){.commands = commands, .cells = run->cells};
    memcpy(runner->state, runner->model->start, runner->model->state_size);
    lw_step end = note_cell(runner) ? play_laps(runner, commands) : LW_STEP_STOPPED;
    if (end == LW_STEP_STOPPED) {
        return lw_model_fail(runner->job, error);
    }
    if (runner->repeats || !runner->narrates) {
        run->key = lw_hash(run->cells, run->cell_count * sizeof *run->cells);
    }
    return end == LW_STEP_WON ? LW_OK : LW_NO;
}

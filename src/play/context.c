/* Playing a level: a tick, or a whole run. */
#include "base/memory.h"
#include "level/command_list.h"
#include "level/level_data.h"
#include "loopwright/play.h"
#include "model/runner.h"

#include <stdlib.h>

struct lw_context {
    const lw_level *level;
    lw_runner runner;
};

lw_context *lw_context_create(const lw_level *level, lw_job *job) {
    lw_context *context = malloc(sizeof *context);
    if (!context) {
        return NULL;
    }
    context->level = level;
    bool repeats = level->info.mode == LW_MODE_LOOP;
    if (lw_runner_open(&context->runner, &level->model, repeats, job, NULL) != LW_OK) {
        lw_context_destroy(context);
        return NULL;
    }
    context->runner.shows = true;
    return context;
}

void lw_context_destroy(lw_context *context) {
    if (context) {
        lw_runner_close(&context->runner);
        free(context);
    }
}

lw_outcome lw_tick(lw_context *context, void *state, lw_tally *tally, int command,
                   lw_events *events) {
    if (command < 0 || command >= context->level->info.palette_size) {
        return LW_CUT_SHORT;
    }
    return lw_runner_step(&context->runner, state, tally, command, events);
}

lw_status lw_run_commands(lw_context *context, const uint8_t *commands, size_t count,
                          lw_events *events, lw_run *run, lw_error *error) {
    lw_runner *runner = &context->runner;
    *run = (lw_run){.outcome = LW_CUT_SHORT};
    LW_TRY(lw_check_commands(context->level, commands, count, error));
    lw_status status =
        lw_runner_play(runner, (lw_commands){(uint8_t *)commands, count}, events, error);
    if (status > LW_NO) {
        return status;
    }
    size_t route_size = runner->run.route_length * sizeof *run->route;
    lw_cell *route = route_size ? lw_duplicate(runner->run.route, route_size) : NULL;
    if (route_size && !route) {
        return lw_fail_memory(error);
    }
    *run = runner->run;
    run->route = route;
    return status;
}

const void *lw_context_state(const lw_context *context) {
    return context->runner.state;
}

void lw_run_release(lw_run *run) {
    free(run->route);
    run->route = NULL;
    run->route_length = 0;
}

lw_status lw_villager_plan(lw_context *context, const void *state, int villager, lw_cell **cells,
                           size_t *count, lw_error *error) {
    const lw_model *model = context->runner.model;
    *cells = NULL;
    *count = 0;
    return model->looks.plan
               ? model->looks.plan(context->runner.context, state, villager, cells, count, error)
               : LW_NO;
}

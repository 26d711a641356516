#include "draw/animation/replay.h"

#include "base/job.h"
#include "base/memory.h"

#include <stdlib.h>

lw_status lw_replay_begin(lw_replay *replay, const lw_level *level, const lw_commands *commands,
                          lw_job *job, lw_error *error) {
    *replay = (lw_replay){
        .commands = commands,
        .job = job,
        .context = lw_context_create(level, job),
        .state = lw_duplicate(lw_level_start(level), lw_level_about(level)->state_size),
    };
    if (!replay->context || !replay->state) {
        return lw_fail_memory(error);
    }
    lw_run run;
    lw_status status =
        lw_run_commands(replay->context, commands->items, commands->count, NULL, &run, error);
    if (status != LW_OK && status != LW_NO) {
        return status;
    }
    replay->outcome = run.outcome;
    replay->ticks = run.tally.ticks;
    lw_run_release(&run);
    return LW_OK;
}

lw_status lw_replay_next(lw_replay *replay, lw_error *error) {
    if (replay->tally.ticks == replay->ticks) {
        return LW_NO;
    }
    int command = replay->commands->items[(uint64_t)replay->tally.ticks % replay->commands->count];
    replay->events.count = 0;
    lw_outcome outcome =
        lw_tick(replay->context, replay->state, &replay->tally, command, &replay->events);
    if (outcome == LW_CUT_SHORT || lw_job_should_stop(replay->job)) {
        return lw_job_fail(replay->job, error);
    }
    return LW_OK;
}

void lw_replay_release(lw_replay *replay) {
    lw_context_destroy(replay->context);
    free(replay->state);
    lw_events_release(&replay->events);
}

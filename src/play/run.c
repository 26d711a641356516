#include "loopwright/play.h"
#include "model/model.h"
#include "play/laps.h"
#include "rules/context.h"
#include "rules/load/load.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_POLLS = 64 };

static bool extend_route(lw_run *run, size_t *capacity, lw_job *job) {
    if (lw_same_cell(run->player, LW_NOWHERE) ||
        (run->route_length && lw_same_cell(run->route[run->route_length - 1], run->player))) {
        return true;
    }
    if (run->route_length == *capacity &&
        (*capacity * sizeof *run->route > lw_job_memory_left(job) / 4 ||
         !LW_RESERVE(run->route, *capacity, run->route_length + 1))) {
        lw_job_stop(job, LW_E_MEMORY);
        return false;
    }
    run->route[run->route_length++] = run->player;
    return true;
}

static lw_outcome play_out(lw_context *context, void *state, lw_commands commands,
                           lw_events *events, lw_table *laps, lw_run *run) {
    const lw_level *level = context->level;
    bool repeats = level->info.mode == LW_MODE_LOOP;
    size_t capacity = 0;
    lw_outcome outcome = LW_UNFINISHED;
    for (size_t next = 0; outcome != LW_CUT_SHORT; next++) {
        run->player = lw_unpack_cell(lw_place_of(level, state, lw_player_of(level)));
        if (!extend_route(run, &capacity, context->job) ||
            ((run->tally.ticks + 1) % TICKS_BETWEEN_POLLS == 0 &&
             lw_job_should_stop(context->job))) {
            return LW_CUT_SHORT;
        }
        if (outcome == LW_UNFINISHED && repeats) {
            next = next == commands.count ? 0 : next;
            outcome = lw_watch_laps(laps, level, state, run->tally, commands.count);
        }
        if (outcome != LW_UNFINISHED || next == commands.count) {
            break;
        }
        outcome = lw_tick(context, state, &run->tally, commands.items[next], events);
    }
    return outcome;
}

lw_status lw_run_commands(lw_context *context, const uint8_t *commands, size_t count,
                          lw_events *events, lw_run *run, lw_error *error) {
    const lw_level *level = context->level;
    *run = (lw_run){.outcome = LW_CUT_SHORT};
    LW_TRY(lw_check_commands(level, commands, count, error));
    void *state = lw_duplicate(level->start, level->info.state_size);
    if (!state) {
        return lw_fail_memory(error);
    }
    lw_table laps = lw_table_of(context->job, level->info.state_size);
    run->outcome =
        play_out(context, state, (lw_commands){(uint8_t *)commands, count}, events, &laps, run);
    lw_table_release(&laps);
    free(state);
    if (run->outcome == LW_CUT_SHORT) {
        lw_run_release(run);
        return lw_model_fail(context->job, error);
    }
    return run->outcome == LW_WON ? LW_OK : LW_NO;
}

void lw_run_release(lw_run *run) {
    free(run->route);
    run->route = NULL;
    run->route_length = 0;
}

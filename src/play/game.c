/* A timeline keeps a state every so often, and replays the ticks between. */
#include "loopwright/play.h"
#include "model/model.h"
#include "play/laps.h"
#include "rules/context.h"
#include "rules/load/load.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS_A_CHECKPOINT = 32 };

/* Followed by its state. */
typedef struct moment {
    lw_tally tally;
} moment;

struct lw_game {
    const lw_level *level;
    lw_context *context;
    size_t moment_size;
    moment *now, *trial; /* a seek works on `trial`, so that one that fails changes nothing */
    lw_events events, trial_events;
    uint8_t *checkpoints;
    size_t checkpoint_capacity;
    uint8_t *commands;
    size_t command_count, command_capacity;
    int64_t length;
    lw_outcome ending; /* at the end of the timeline */
    lw_table laps;
};

static void *state_of(moment *at) {
    return at + 1;
}

static uint8_t *checkpoint_before(const lw_game *game, int64_t tick) {
    return game->checkpoints + (size_t)(tick / TICKS_A_CHECKPOINT) * game->moment_size;
}

static bool is_loop(const lw_game *game) {
    return game->level->info.mode == LW_MODE_LOOP;
}

lw_game *lw_game_create(const lw_level *level, lw_job *job) {
    lw_game *game = calloc(1, sizeof *game);
    if (!game) {
        return NULL;
    }
    game->level = level;
    game->context = lw_context_create(level, job);
    game->moment_size = sizeof(moment) + level->info.state_size;
    game->now = calloc(1, game->moment_size);
    game->trial = calloc(1, game->moment_size);
    game->laps = lw_table_of(job, level->info.state_size);
    if (!game->context || !game->now || !game->trial ||
        !LW_RESERVE(game->commands, game->command_capacity, LW_MAX_LOOP) ||
        !lw_job_reserve(job, &game->checkpoints, &game->checkpoint_capacity, 1,
                        game->moment_size)) {
        lw_game_destroy(game);
        return NULL;
    }
    memcpy(state_of(game->now), level->start, level->info.state_size);
    memcpy(game->checkpoints, game->now, game->moment_size);
    return game;
}

void lw_game_destroy(lw_game *game) {
    if (game) {
        lw_job_free(game->laps.job, game->checkpoints);
        lw_table_release(&game->laps);
        lw_context_destroy(game->context);
        lw_events_release(&game->events);
        lw_events_release(&game->trial_events);
        free(game->commands);
        free(game->now);
        free(game->trial);
        free(game);
    }
}

lw_status lw_game_restart(lw_game *game, const uint8_t *loop, size_t length, lw_error *error) {
    length = is_loop(game) ? length : 0;
    if (length) {
        LW_TRY(lw_check_commands(game->level, loop, length, error));
        memmove(game->commands, loop, length);
    }
    game->command_count = length;
    game->length = 0;
    game->ending = LW_UNFINISHED;
    game->events.count = 0;
    memcpy(game->now, game->checkpoints, game->moment_size);
    lw_table_release(&game->laps);
    return LW_OK;
}

/* Adds the tick just played on `trial` to the end of the timeline. */
static bool lengthen(lw_game *game, lw_outcome outcome) {
    lw_tally tally = game->trial->tally;
    if (!lw_job_reserve(game->context->job, &game->checkpoints, &game->checkpoint_capacity,
                        (size_t)(tally.ticks / TICKS_A_CHECKPOINT) + 1, game->moment_size)) {
        return false;
    }
    if (tally.ticks % TICKS_A_CHECKPOINT == 0) {
        memcpy(checkpoint_before(game, tally.ticks), game->trial, game->moment_size);
    }
    if (is_loop(game) && tally.ticks == 1 &&
        lw_watch_laps(&game->laps, game->level, game->level->start, (lw_tally){0}, 1) ==
            LW_CUT_SHORT) {
        return false;
    }
    if (is_loop(game) && outcome == LW_UNFINISHED) {
        outcome = lw_watch_laps(&game->laps, game->level, state_of(game->trial), tally,
                                game->command_count);
    }
    if (outcome == LW_CUT_SHORT) {
        return false;
    }
    game->length = tally.ticks;
    game->ending = outcome;
    return true;
}

static int64_t last_reachable(const lw_game *game) {
    if (game->ending != LW_UNFINISHED || !game->command_count) {
        return game->length;
    }
    return is_loop(game) ? INT64_MAX : (int64_t)game->command_count;
}

/* Plays on `trial` toward `target`. Only the tick that ends there sends events. */
static bool replay(lw_game *game, int64_t target) {
    lw_tally *tally = &game->trial->tally;
    game->trial_events.count = 0;
    while (tally->ticks < LW_MIN(target, last_reachable(game))) {
        int command = game->commands[(uint64_t)tally->ticks % game->command_count];
        lw_outcome outcome = lw_tick(game->context, state_of(game->trial), tally, command,
                                     tally->ticks + 1 == target ? &game->trial_events : NULL);
        if (outcome == LW_CUT_SHORT || (tally->ticks > game->length && !lengthen(game, outcome)) ||
            (tally->ticks % TICKS_A_CHECKPOINT == 0 && lw_job_should_stop(game->context->job))) {
            return false;
        }
    }
    return true;
}

lw_status lw_game_seek(lw_game *game, int64_t tick, lw_error *error) {
    int64_t target = LW_MAX(LW_MIN(tick, last_reachable(game)), 0);
    int64_t from = LW_MAX(LW_MIN(target - 1, game->length), 0);
    int64_t position = game->now->tally.ticks;
    bool goes_on = position <= from && position >= from - from % TICKS_A_CHECKPOINT;
    memcpy(game->trial, goes_on ? (void *)game->now : checkpoint_before(game, from),
           game->moment_size);
    if (!replay(game, target)) {
        return lw_model_fail(game->context->job, error);
    }
    if (game->trial->tally.ticks < target) {
        return lw_game_seek(game, game->length, error); /* the run ended on the way */
    }
    lw_game left = *game;
    game->now = left.trial;
    game->trial = left.now;
    game->events = left.trial_events;
    game->trial_events = left.events;
    return LW_OK;
}

lw_status lw_game_step(lw_game *game, lw_error *error) {
    int64_t position = game->now->tally.ticks;
    return position < last_reachable(game) ? lw_game_seek(game, position + 1, error) : LW_NO;
}

lw_status lw_game_play(lw_game *game, int command, lw_error *error) {
    if (is_loop(game) || command < 0 || command >= game->level->info.palette_size) {
        return lw_fail(error, LW_E_ARGUMENT, "only a walk takes single commands, from its palette");
    }
    if (lw_game_now(game).outcome != LW_UNFINISHED) {
        return LW_NO;
    }
    size_t position = (size_t)game->now->tally.ticks;
    if (!LW_RESERVE(game->commands, game->command_capacity, position + 1)) {
        return lw_fail_memory(error);
    }
    game->commands[position] = (uint8_t)command;
    game->command_count = position + 1;
    game->length = (int64_t)position;
    game->ending = LW_UNFINISHED;
    return lw_game_step(game, error);
}

lw_game_view lw_game_now(const lw_game *game) {
    return (lw_game_view){
        .level = game->level,
        .state = state_of(game->now),
        .tally = game->now->tally,
        .length = game->length,
        .outcome = game->now->tally.ticks == game->length ? game->ending : LW_UNFINISHED,
        .events = game->events.items,
        .event_count = game->events.count,
        .commands = game->commands,
        .command_count = game->command_count,
        .context = game->context,
    };
}

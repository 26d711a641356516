/* A timeline keeps a state every so often, and replays the ticks between. */
#include "base/memory.h"
#include "level/command_list.h"
#include "loopwright/play.h"
#include "model/runner.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS_A_CHECKPOINT = 32 };

/* A seek works in the runner, so that one that fails changes nothing that is shown. */
struct lw_game {
    const lw_level *level;
    lw_context *context; /* only for lending out */
    lw_runner runner;
    size_t state_size;

    void *state; /* at the position, as are the next two */
    lw_run run;
    lw_events events, events_sought;

    uint8_t *checkpoints; /* each a tally and then a state */
    size_t checkpoint_capacity;
    uint8_t *commands;
    size_t command_count, command_capacity;
    int64_t length;
    bool has_ended; /* at the end of the timeline */
};

static size_t checkpoint_size(const lw_game *game) {
    return sizeof(lw_tally) + game->state_size;
}

static uint8_t *checkpoint_before(const lw_game *game, int64_t tick) {
    return game->checkpoints + (size_t)(tick / TICKS_A_CHECKPOINT) * checkpoint_size(game);
}

/* Makes the runner's moment the end of the timeline. */
static bool end_timeline_here(lw_game *game) {
    const lw_run *run = &game->runner.run;
    int64_t tick = run->tally.ticks;
    if (!lw_job_reserve(game->runner.job, &game->checkpoints, &game->checkpoint_capacity,
                        (size_t)(tick / TICKS_A_CHECKPOINT) + 1, checkpoint_size(game))) {
        return false;
    }
    if (tick % TICKS_A_CHECKPOINT == 0) {
        uint8_t *checkpoint = checkpoint_before(game, tick);
        memcpy(checkpoint, &run->tally, sizeof run->tally);
        memcpy(checkpoint + sizeof run->tally, game->runner.state, game->state_size);
    }
    game->length = tick;
    game->has_ended = run->outcome != LW_UNFINISHED;
    return true;
}

static void show_runner(lw_game *game) {
    lw_events shown = game->events;
    game->events = game->events_sought;
    game->events_sought = shown;
    game->run = game->runner.run;
    /* A runner that has only been rewound has not looked for the hero. */
    const lw_model *model = game->runner.model;
    if (game->run.outcome == LW_UNFINISHED && model->cell) {
        game->run.player = model->cell(game->runner.context, game->runner.state);
    }
    memcpy(game->state, game->runner.state, game->state_size);
}

lw_game *lw_game_create(const lw_level *level, lw_job *job) {
    lw_game *game = calloc(1, sizeof *game);
    if (!game) {
        return NULL;
    }
    const lw_level_info *info = lw_level_about(level);
    lw_status status =
        lw_runner_open(&game->runner, lw_level_model(level), info->mode == LW_MODE_LOOP, job, NULL);
    game->runner.shows = game->runner.without_route = true;
    game->level = level;
    game->context = lw_context_create(level, job);
    game->state_size = info->state_size;
    game->state = malloc(game->state_size);
    if (status != LW_OK || !game->context || !game->state ||
        !LW_RESERVE(game->commands, game->command_capacity, LW_MAX_LOOP) ||
        lw_game_restart(game, NULL, 0, NULL) != LW_OK) {
        lw_game_destroy(game);
        return NULL;
    }
    return game;
}

void lw_game_destroy(lw_game *game) {
    if (!game) {
        return;
    }
    lw_job_free(game->runner.job, game->checkpoints);
    lw_runner_close(&game->runner);
    lw_context_destroy(game->context);
    lw_events_release(&game->events);
    lw_events_release(&game->events_sought);
    free(game->commands);
    free(game->state);
    free(game);
}

lw_status lw_game_restart(lw_game *game, const uint8_t *loop, size_t length, lw_error *error) {
    length = game->runner.repeats ? length : 0;
    if (length) {
        LW_TRY(lw_check_commands(game->level, loop, length, error));
        memmove(game->commands, loop, length);
    }
    game->command_count = length;
    game->events_sought.count = 0;
    lw_runner_start(&game->runner, (lw_commands){game->commands, length});
    bool started = game->runner.run.outcome != LW_CUT_SHORT && end_timeline_here(game);
    show_runner(game);
    return started ? LW_OK : lw_job_fail(game->runner.job, error);
}

static int64_t last_reachable(const lw_game *game) {
    if (game->has_ended || !game->command_count) {
        return game->length;
    }
    return game->runner.repeats ? INT64_MAX : (int64_t)game->command_count;
}

/* Takes the runner to the latest moment, up to `tick`, that needs no playing. */
static void rewind_runner(lw_game *game, int64_t tick) {
    int64_t position = game->run.tally.ticks;
    game->runner.commands = (lw_commands){game->commands, game->command_count};
    if (position <= tick && position >= tick - tick % TICKS_A_CHECKPOINT) {
        lw_runner_rewind(&game->runner, game->state, game->run.tally);
        return;
    }
    lw_tally tally;
    const uint8_t *checkpoint = checkpoint_before(game, tick);
    memcpy(&tally, checkpoint, sizeof tally);
    lw_runner_rewind(&game->runner, checkpoint + sizeof tally, tally);
}

lw_status lw_game_seek(lw_game *game, int64_t tick, lw_error *error) {
    lw_runner *runner = &game->runner;
    int64_t target = LW_MAX(LW_MIN(tick, last_reachable(game)), 0);
    rewind_runner(game, LW_MAX(LW_MIN(target - 1, game->length), 0));
    game->events_sought.count = 0;
    while (runner->run.tally.ticks < target) {
        /* Only the tick that ends there sends events. */
        bool is_last = runner->run.tally.ticks + 1 == target;
        lw_status status = lw_runner_tick(runner, is_last ? &game->events_sought : NULL, error);
        if (status == LW_NO) {
            return lw_game_seek(game, game->length, error); /* the run ended on the way */
        }
        LW_TRY(status);
        if (runner->run.tally.ticks > game->length && !end_timeline_here(game)) {
            return lw_job_fail(runner->job, error);
        }
    }
    show_runner(game);
    return LW_OK;
}

lw_status lw_game_step(lw_game *game, lw_error *error) {
    int64_t position = game->run.tally.ticks;
    return position < last_reachable(game) ? lw_game_seek(game, position + 1, error) : LW_NO;
}

lw_status lw_game_play(lw_game *game, int command, lw_error *error) {
    if (game->runner.repeats || command < 0 || command >= game->runner.model->palette_size) {
        return lw_fail(error, LW_E_ARGUMENT, "only a walk takes single commands, from its palette");
    }
    if (game->run.outcome != LW_UNFINISHED) {
        return LW_NO;
    }
    size_t position = (size_t)game->run.tally.ticks;
    if (!LW_RESERVE(game->commands, game->command_capacity, position + 1)) {
        return lw_fail_memory(error);
    }
    game->commands[position] = (uint8_t)command;
    game->command_count = position + 1;
    game->length = (int64_t)position;
    game->has_ended = false;
    return lw_game_step(game, error);
}

static int idle_command(const lw_model *model) {
    int command = model->palette_size - 1;
    while (command >= 0 && !model->commands[command].idle) {
        command--;
    }
    return command;
}

int lw_level_clock(const lw_level *level) {
    bool can_idle =
        lw_level_about(level)->mode == LW_MODE_WALK && idle_command(lw_level_model(level)) >= 0;
    return can_idle ? lw_level_ruleset(level)->clock_milliseconds : 0;
}

lw_status lw_game_pass_time(lw_game *game, lw_error *error) {
    if (!lw_level_clock(game->level) || game->run.outcome != LW_UNFINISHED) {
        return LW_NO;
    }
    /* Every seek begins by rewinding the runner, so it is free for a trial. */
    lw_runner *runner = &game->runner;
    int idle = idle_command(runner->model);
    lw_tally tally = game->run.tally;
    lw_runner_rewind(runner, game->state, tally);
    bool is_still = lw_runner_step(runner, runner->state, &tally, idle, NULL) == LW_UNFINISHED &&
                    memcmp(runner->state, game->state, game->state_size) == 0 &&
                    !runner->model->has_budget && !runner->model->has_tick_limit;
    return is_still ? LW_NO : lw_game_play(game, idle, error);
}

lw_status lw_game_undo(lw_game *game, lw_error *error) {
    int64_t tick = game->run.tally.ticks - 1;
    bool has_clock = lw_level_clock(game->level) > 0;
    while (has_clock && tick > 0 && game->runner.model->commands[game->commands[tick]].idle) {
        tick--;
    }
    return lw_game_seek(game, tick, error);
}

const char *lw_game_message(const lw_game *game) {
    const lw_named_rule *rules = lw_level_ruleset(game->level)->rules;
    for (size_t i = 0; rules && i < game->events.count; i++) {
        const lw_event *event = &game->events.items[i];
        if (event->type == LW_EVENT_RULE && rules[event->value].message) {
            return rules[event->value].message;
        }
    }
    return NULL;
}

lw_game_view lw_game_now(const lw_game *game) {
    return (lw_game_view){
        .level = game->level,
        .state = game->state,
        .tally = game->run.tally,
        .length = game->length,
        .outcome = game->run.outcome,
        .hero = game->run.player,
        .circles = game->run.circles,
        .events = game->events.items,
        .event_count = game->events.count,
        .commands = game->commands,
        .command_count = game->command_count,
        .context = game->context,
    };
}

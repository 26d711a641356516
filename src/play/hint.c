#include "loopwright/hint.h"

#include "base/job.h"
#include "base/memory.h"
#include "level/command_list.h"
#include "loopwright/path.h"
#include "loopwright/play.h"
#include "loopwright/solve.h"
#include "walk/first_answer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A player is waiting, so questions that only make a hint better get no more than this. */
#define MEMORY_FOR_A_BETTER_HINT ((size_t)16 << 20)

static void word_hint(const lw_level_info *info, size_t count, const char *reason, lw_hint *hint) {
    const char *name = hint->command < 0 ? "" : info->palette[hint->command].name;
    size_t place = hint->place, size = sizeof hint->text;
    bool walk = info->mode == LW_MODE_WALK;
    char *text = hint->text;
    if (hint->type == LW_HINT_NONE) {
        snprintf(text, size, "%s", walk ? "You have already won." : "This loop wins. Run it!");
    } else if (hint->type == LW_HINT_CUT && walk) {
        snprintf(text, size, "The level can no longer be won%s%s. Undo %zu step%s.",
                 *reason ? ": " : "", reason, count - place, count - place == 1 ? "" : "s");
    } else if (hint->type == LW_HINT_CUT) {
        snprintf(text, size, "Less is more: keep only the first %zu.", place);
    } else if (walk) {
        snprintf(text, size, "You can still win from here. Next: \"%s\".", name);
    } else if (place == 0) {
        snprintf(text, size, "Begin the loop with \"%s\".", name);
    } else if (place == count) {
        snprintf(text, size, "Good so far. Add \"%s\" next.", name);
    } else {
        snprintf(text, size, "It starts well. Put \"%s\" in slot %zu.", name, place + 1);
    }
}

static lw_status hint_loop(const lw_level *level, lw_commands loop, lw_job *job, lw_hint *hint,
                           lw_error *error) {
    lw_win_filter filter = {.max_loop = lw_level_about(level)->max_loop};
    for (size_t i = 0; i < loop.count; i++) {
        filter.prefix.commands[i] = loop.items[i];
    }
    for (int kept = (int)loop.count; kept >= 0; kept--) {
        lw_win win;
        filter.prefix.length = kept;
        lw_status status = lw_first_win(lw_level_model(level), &filter, job, &win, error);
        if (status == LW_OK && win.loop.length > kept) {
            *hint = (lw_hint){LW_HINT_PUT, kept, .command = win.loop.commands[kept]};
        } else if (status == LW_OK) {
            lw_hint_type type = kept == (int)loop.count ? LW_HINT_NONE : LW_HINT_CUT;
            *hint = (lw_hint){type, kept, .command = -1};
        }
        if (status != LW_NO) {
            return status;
        }
    }
    return LW_NO;
}

typedef struct adviser {
    lw_game *game;
    lw_commands walk;
    lw_commands *plan; /* or NULL */
    lw_dead_end dead_end;
    lw_job *job;
    lw_error *error;
} adviser;

/* LW_NO if the run has ended by then. */
static lw_status go_to(adviser *self, size_t tick, lw_origin *origin) {
    LW_TRY(lw_game_seek(self->game, (int64_t)tick, self->error));
    lw_game_view view = lw_game_now(self->game);
    *origin = (lw_origin){view.state, view.tally};
    return view.outcome == LW_UNFINISHED ? LW_OK : LW_NO;
}

static const lw_model *model_of(const adviser *self) {
    return lw_level_model(lw_game_now(self->game).level);
}

static lw_status can_win_after(adviser *self, size_t tick, lw_job *job) {
    lw_origin origin;
    LW_TRY(go_to(self, tick, &origin));
    lw_best_path best;
    lw_status status = lw_path_search(model_of(self), &origin, &(lw_path_options){.any = true}, job,
                                      &best, self->error);
    lw_path_release(&best.path);
    return status;
}

static lw_status keep_plan(adviser *self, const lw_path *rest) {
    size_t played = self->walk.count;
    lw_commands plan = {malloc(played + rest->steps), played + rest->steps};
    if (!plan.items) {
        return lw_fail_memory(self->error);
    }
    for (size_t i = 0; i < plan.count; i++) {
        plan.items[i] = i < played ? self->walk.items[i] : rest->commands[i - played];
    }
    lw_commands_release(self->plan);
    *self->plan = plan;
    return LW_OK;
}

/* With no plan to keep to, only shortest wins are sure not to lead round in circles. */
static lw_status find_next_command(adviser *self, int *command) {
    lw_origin origin;
    LW_TRY(go_to(self, self->walk.count, &origin));
    lw_best_path best;
    lw_status status =
        self->plan ? lw_find_short_walk(model_of(self), &origin, MEMORY_FOR_A_BETTER_HINT,
                                        self->job, &best, self->error)
                   : lw_path_search(model_of(self), &origin, NULL, self->job, &best, self->error);
    self->dead_end = best.dead_end;
    if (status == LW_OK) {
        *command = best.path.commands[0];
        status = self->plan ? keep_plan(self, &best.path) : LW_OK;
    }
    lw_path_release(&best.path);
    return status;
}

static size_t count_steps_on_plan(const adviser *self) {
    size_t most = self->plan ? LW_MIN(self->plan->count, self->walk.count) : 0;
    size_t steps = 0;
    while (steps < most && self->plan->items[steps] == self->walk.items[steps]) {
        steps++;
    }
    return steps;
}

/* Once a walk is doomed it stays so, which lets the first mistake be found by halving. A moment
 * that is too hard to judge is taken to be doomed, so the player is always sent back to a good one.
 */
static lw_status find_last_hope(adviser *self, size_t *hopeful) {
    *hopeful = count_steps_on_plan(self);
    LW_TRY(*hopeful ? LW_OK : can_win_after(self, 0, self->job));
    for (size_t doomed = self->walk.count; doomed - *hopeful > 1;) {
        size_t middle = (*hopeful + doomed) / 2;
        lw_job part;
        lw_job_begin_part(&part, self->job, 0, self->plan ? MEMORY_FOR_A_BETTER_HINT : 0);
        lw_status status = can_win_after(self, middle, &part);
        if (status > LW_NO && !lw_job_was_outgrown(&part)) {
            return status;
        }
        *(status == LW_OK ? hopeful : &doomed) = middle;
    }
    return LW_OK;
}

static lw_status hint_walk(adviser *self, lw_hint *hint) {
    lw_game *game = self->game;
    for (size_t i = 0; i < self->walk.count && lw_game_now(game).outcome == LW_UNFINISHED; i++) {
        LW_TRY(lw_game_play(game, self->walk.items[i], self->error));
    }
    size_t played = self->walk.count = (size_t)lw_game_now(game).length;
    *hint = (lw_hint){LW_HINT_NONE, played, .command = -1};
    if (lw_game_now(game).outcome == LW_WON) {
        return LW_OK;
    }
    hint->type = LW_HINT_PUT;
    if (self->plan && played < self->plan->count && count_steps_on_plan(self) == played) {
        hint->command = self->plan->items[played];
        return LW_OK;
    }
    lw_status status = find_next_command(self, &hint->command);
    if (status != LW_NO || played == 0) {
        return status;
    }
    hint->type = LW_HINT_CUT;
    return find_last_hope(self, &hint->place);
}

lw_status lw_hint_along(const lw_level *level, lw_commands commands, lw_commands *plan, lw_job *job,
                        lw_hint *hint, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    LW_TRY(commands.count ? lw_check_beginning(level, commands.items, commands.count, error)
                          : LW_OK);
    adviser self = {.walk = commands, .plan = plan, .job = job, .error = error};
    lw_status status;
    if (info->mode == LW_MODE_LOOP) {
        status = hint_loop(level, commands, job, hint, error);
    } else {
        self.game = lw_game_create(level, job);
        status = self.game ? hint_walk(&self, hint) : lw_fail_memory(error);
        lw_game_destroy(self.game);
    }
    if (status == LW_OK) {
        word_hint(info, commands.count, self.dead_end.reason, hint);
    } else if (status == LW_NO) {
        lw_dead_end why = lw_dead_end_at_start(lw_level_model(level), job);
        *hint = (lw_hint){LW_HINT_NONE, .command = -1};
        snprintf(hint->text, sizeof hint->text, "This level cannot be won%s%s.",
                 *why.reason ? ": " : "", why.reason);
    }
    return status;
}

lw_status lw_hint_find(const lw_level *level, lw_commands commands, lw_job *job, lw_hint *hint,
                       lw_error *error) {
    return lw_hint_along(level, commands, NULL, job, hint, error);
}

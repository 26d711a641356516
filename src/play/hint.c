#include "loopwright/hint.h"

#include "base/error.h"
#include "base/memory.h"
#include "level/command_list.h"
#include "loopwright/path.h"
#include "loopwright/play.h"
#include "loopwright/solve.h"

#include <stdio.h>
#include <string.h>

static void word_hint(const lw_level_info *info, size_t count, lw_hint *hint) {
    const char *name = hint->command < 0 ? "" : info->palette[hint->command].kind->name;
    size_t place = hint->place, size = sizeof hint->text;
    bool walk = info->mode == LW_MODE_WALK;
    char *text = hint->text;
    if (hint->type == LW_HINT_NONE) {
        snprintf(text, size, "%s", walk ? "You have already won." : "This loop wins. Run it!");
    } else if (hint->type == LW_HINT_CUT && walk) {
        snprintf(text, size, "There is no way to win from here. Go back %zu step%s.", count - place,
                 count - place == 1 ? "" : "s");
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

/* The first command of a shortest win from after `tick` ticks. */
static lw_status way_on(lw_game *game, int64_t tick, lw_job *job, int *command, lw_error *error) {
    LW_TRY(lw_game_seek(game, tick, error));
    lw_game_view view = lw_game_now(game);
    if (view.outcome != LW_UNFINISHED) {
        return LW_NO;
    }
    lw_path path;
    lw_origin origin = {view.state, view.tally};
    lw_status status = lw_path_find(lw_level_model(view.level), &origin, job, &path, error);
    if (status == LW_OK) {
        *command = path.commands[0];
    }
    lw_path_release(&path);
    return status;
}

static lw_status hint_walk(lw_game *game, lw_commands walk, lw_job *job, lw_hint *hint,
                           lw_error *error) {
    for (size_t i = 0; i < walk.count && lw_game_now(game).outcome == LW_UNFINISHED; i++) {
        LW_TRY(lw_game_play(game, walk.items[i], error));
    }
    int64_t doomed = lw_game_now(game).length, hopeful = 0;
    *hint = (lw_hint){LW_HINT_NONE, (size_t)doomed, .command = -1};
    if (lw_game_now(game).outcome == LW_WON) {
        return LW_OK;
    }
    hint->type = LW_HINT_PUT;
    lw_status status = way_on(game, doomed, job, &hint->command, error);
    if (status != LW_NO || doomed == 0) {
        return status;
    }
    /* Once a walk is doomed it stays so, which lets the first mistake be found by halving. */
    int unused;
    LW_TRY(way_on(game, 0, job, &unused, error));
    while (doomed - hopeful > 1) {
        int64_t middle = (hopeful + doomed) / 2;
        status = way_on(game, middle, job, &unused, error);
        if (status > LW_NO) {
            return status;
        }
        *(status == LW_OK ? &hopeful : &doomed) = middle;
    }
    *hint = (lw_hint){LW_HINT_CUT, (size_t)hopeful, .command = -1};
    return LW_OK;
}

lw_status lw_hint_find(const lw_level *level, lw_commands commands, lw_job *job, lw_hint *hint,
                       lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    if (commands.count) {
        LW_TRY(lw_check_commands(level, commands.items, commands.count, error));
    }
    lw_status status;
    if (info->mode == LW_MODE_LOOP) {
        status = hint_loop(level, commands, job, hint, error);
    } else {
        lw_game *game = lw_game_create(level, job);
        status = game ? hint_walk(game, commands, job, hint, error) : lw_fail_memory(error);
        lw_game_destroy(game);
    }
    if (status == LW_OK) {
        word_hint(info, commands.count, hint);
    }
    return status;
}

#include "commands.h"
#include "files/pack_files.h"
#include "terminal/level_list.h"
#include "terminal/level_session.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Keeps the win, and says if it opens a side path. */
static void take_win(cli_app *app, cli_progress *progress, int index, cli_scene *scene) {
    bool was_open[LW_MAX_PACK_LEVELS];
    memcpy(was_open, progress->open, sizeof was_open);
    lw_error error;
    if (cli_progress_record(progress, index, scene->game, app->job, &error) > LW_NO) {
        snprintf(scene->advice, sizeof scene->advice, "This win was not saved: %s", error.message);
        return;
    }
    for (int i = 0; i < scene->level_count; i++) {
        if (progress->open[i] && !was_open[i] && lw_pack_level(progress->pack, i).optional) {
            snprintf(scene->advice, sizeof scene->advice,
                     "A side path has opened: level %d. Press l for the list of levels.", i + 1);
            return;
        }
    }
}

static lw_status play_level(cli_app *app, cli_progress *progress, const lw_theme *theme, int index,
                            cli_exit *exit, lw_error *error) {
    const lw_pack *pack = progress->pack;
    lw_pack_entry entry = lw_pack_level(pack, index);
    if (!cli_show_page(lw_pack_about(pack).title, entry.foreword, app->job)) {
        *exit = CLI_QUITS;
        return LW_OK;
    }
    lw_level *level;
    LW_TRY(lw_pack_load(pack, index, app->registry, &level, error));
    cli_scene scene = {.game = lw_game_create(level, app->job),
                       .theme = theme,
                       .title = entry.file,
                       .chapter = lw_pack_chapter(pack, entry.chapter).title,
                       .number = index + 1,
                       .level_count = lw_pack_about(pack).level_count,
                       .optional = entry.optional};
    lw_status status = scene.game ? LW_OK : lw_fail_memory(error);
    for (*exit = CLI_JUST_WON; status == LW_OK && *exit == CLI_JUST_WON;) {
        status = cli_play_stage(&scene, app->job, exit, error);
        if (status == LW_OK && *exit == CLI_JUST_WON) {
            take_win(app, progress, index, &scene);
        }
    }
    if (*exit == CLI_WON && !cli_show_page(lw_pack_about(pack).title, entry.afterword, app->job)) {
        *exit = CLI_QUITS;
    }
    lw_game_destroy(scene.game);
    lw_level_destroy(level);
    return status;
}

/* Shows what of the story comes before the level. Returns false if the player quits. */
static bool show_opening(cli_app *app, const lw_pack *pack, int index) {
    lw_chapter chapter = lw_pack_chapter(pack, lw_pack_level(pack, index).chapter);
    return index != chapter.first || cli_show_page(chapter.title, chapter.text, app->job);
}

static lw_status play_pack(cli_app *app, cli_progress *progress, const lw_theme *theme, int index,
                           lw_error *error) {
    const lw_pack *pack = progress->pack;
    lw_pack_info info = lw_pack_about(pack);
    if (!index && !cli_show_page(info.title, info.intro, app->job)) {
        return LW_OK;
    }
    for (cli_exit exit = CLI_WON; exit != CLI_QUITS;) {
        if (exit == CLI_WON && !show_opening(app, pack, index)) {
            break;
        }
        bool replaying = cli_progress_is_solved(progress, index);
        LW_TRY(play_level(app, progress, theme, index, &exit, error));
        if (exit == CLI_WON) {
            index = lw_save_onward(progress->save, pack, index, replaying);
            if (index < 0) {
                cli_show_page(info.title, info.ending, app->job);
                break;
            }
        } else if (exit == CLI_LISTS) {
            exit = cli_pick_level(app, progress, &index) ? exit : CLI_QUITS;
        } else {
            index = (index + (exit == CLI_PREVIOUS ? info.level_count - 1 : 1)) % info.level_count;
        }
    }
    return LW_OK;
}

static lw_status play_on_screen(cli_app *app, cli_progress *progress, int number) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || !cli_screen_open()) {
        return cli_misuse(app, "play needs a terminal; 'loopwright run' plays without one");
    }
    int index = number ? number - 1 : lw_save_next(progress->save, progress->pack, -1);
    lw_error error;
    lw_theme *theme;
    lw_status status = lw_theme_load(progress->pack, app->registry, &theme, &error);
    if (status == LW_OK) {
        status = play_pack(app, progress, theme, index < 0 ? 0 : index, &error);
    }
    lw_theme_destroy(theme);
    cli_screen_close();
    return cli_report(app, NULL, status, &error);
}

static lw_status play(cli_app *app, const lw_pack *pack, int number) {
    int count = lw_pack_about(pack).level_count;
    if (number < 0 || number > count) {
        return cli_misuse(app, "--level takes a number from 1 to %d", count);
    }
    cli_progress progress = {0};
    lw_status status = cli_progress_load(app, pack, !app->arg_count, &progress);
    if (status == LW_OK) {
        status = play_on_screen(app, &progress, number);
    }
    lw_save_destroy(progress.save);
    return status;
}

static lw_status run(cli_app *app) {
    int number = 0;
    struct poptOption options[] = {
        {"level", 0, POPT_ARG_INT, &number, 0, "start at this level of the pack", "N"},
        POPT_TABLEEND};
    lw_pack *pack;
    LW_TRY(cli_start(app, options, 0, 1));
    LW_TRY(cli_load_pack(app, app->arg_count ? app->args[0] : NULL, &pack));
    lw_status status = play(app, pack, number);
    lw_pack_destroy(pack);
    return status;
}

const cli_command cli_play_command = {
    .name = "play",
    .arguments = "[LEVEL|FOLDER|PACK]",
    .summary = "Play in the terminal",
    .details =
        "With no argument, plays the campaign from the first level not yet solved; wins are\n"
        "kept in ~/.local/state/loopwright. The keys are shown on the screen.\n"
        "The list of levels (l) keeps to what is open; n, p and --level go anywhere.\n\n"
        "Examples:\n"
        "  loopwright play\n"
        "  loopwright play --level 12\n"
        "  loopwright play my-levels/\n",
    .run = run,
    .takes_level = true,
    .is_interactive = true,
};

#include "commands.h"
#include "files/pack_files.h"
#include "terminal/level_session.h"
#include "terminal/progress.h"

#include <stdio.h>
#include <unistd.h>

/* `progress` is the file that keeps wins, or NULL. */
static lw_status play_level(cli_app *app, const lw_pack *pack, int index, const char *progress,
                            cli_exit *exit, lw_error *error) {
    lw_level *level;
    LW_TRY(lw_pack_load(pack, index, app->registry, &level, error));
    lw_pack_entry entry = lw_pack_level(pack, index);
    cli_scene scene = {.game = lw_game_create(level, app->job),
                       .title = entry.file,
                       .chapter = lw_pack_chapter(pack, entry.chapter).title,
                       .number = index + 1,
                       .level_count = lw_pack_about(pack).level_count};
    lw_status status = scene.game ? LW_OK : lw_fail_memory(error);
    for (*exit = CLI_JUST_WON; status == LW_OK && *exit == CLI_JUST_WON;) {
        status = cli_play_stage(&scene, app->job, exit, error);
        if (status == LW_OK && *exit == CLI_JUST_WON && progress &&
            cli_progress_record(progress, pack, index, scene.game, app->job, error) > LW_NO) {
            snprintf(scene.advice, sizeof scene.advice, "This win was not saved: %s",
                     error->message);
        }
    }
    lw_game_destroy(scene.game);
    lw_level_destroy(level);
    return status;
}

static lw_status play_pack(cli_app *app, const lw_pack *pack, int index, const char *progress,
                           lw_error *error) {
    lw_pack_info info = lw_pack_about(pack);
    if (!index && !cli_show_page(info.title, info.intro, app->job)) {
        return LW_OK;
    }
    for (cli_exit exit = CLI_WON; exit != CLI_QUITS;) {
        lw_chapter chapter = lw_pack_chapter(pack, lw_pack_level(pack, index).chapter);
        if (exit == CLI_WON && index == chapter.first &&
            !cli_show_page(chapter.title, chapter.text, app->job)) {
            break;
        }
        LW_TRY(play_level(app, pack, index, progress, &exit, error));
        if (exit == CLI_WON && index == info.level_count - 1) {
            cli_show_page(info.title, info.ending, app->job);
            break;
        }
        index = (index + (exit == CLI_PREVIOUS ? info.level_count - 1 : 1)) % info.level_count;
    }
    return LW_OK;
}

static lw_status play(cli_app *app, const lw_pack *pack, int number) {
    int count = lw_pack_about(pack).level_count;
    if (number < 0 || number > count) {
        return cli_misuse(app, "--level takes a number from 1 to %d", count);
    }
    lw_error error;
    char path[PATH_MAX];
    const char *progress = !app->arg_count && cli_progress_path(path) ? path : NULL;
    int index = number ? number - 1 : 0;
    if (progress && !number) {
        LW_TRY(cli_report(app, path, cli_progress_resume(path, pack, &index, &error), &error));
    }
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || !cli_screen_open()) {
        return cli_misuse(app, "play needs a terminal; 'loopwright run' plays without one");
    }
    lw_status status = play_pack(app, pack, index, progress, &error);
    cli_screen_close();
    return cli_report(app, NULL, status, &error);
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
        "kept in ~/.local/state/loopwright. The keys are shown on the screen.\n\n"
        "Examples:\n"
        "  loopwright play\n"
        "  loopwright play --level 12\n"
        "  loopwright play my-levels/\n",
    .run = run,
    .takes_level = true,
    .is_interactive = true,
};

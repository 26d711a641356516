#include "commands.h"
#include "files/pack_files.h"

#include <inttypes.h>

static lw_status add_log(cli_app *app, lw_playtest *playtest, const char *path) {
    lw_buffer text = {0};
    lw_log *log = NULL;
    lw_error error;
    lw_status status = cli_read_file(path, LW_MAX_PACK_TEXT, &text, &error);
    if (status == LW_OK) {
        status = text.size ? lw_log_read(text.text, text.size, &log, &error)
                           : lw_fail(&error, LW_E_MISSING, "the file is empty");
    }
    if (status == LW_OK) {
        status = lw_playtest_add(playtest, log, app->job, &error);
    }
    lw_log_destroy(log);
    lw_buffer_release(&text);
    return cli_report(app, path, status, &error);
}

static void print_losses(cli_app *app, const lw_level_trial *trial) {
    cli_print(app, CLI_BAD, "  %d gave up", trial->testers - trial->solved);
    if (trial->quit) {
        cli_print(app, CLI_BAD, ", and %d played no further", trial->quit);
    }
    for (size_t i = 0; i < trial->last_stand_count; i++) {
        cli_print(app, CLI_PLAIN, "%s %d,%d", i ? "" : "; last tries ended at",
                  trial->last_stands[i].x, trial->last_stands[i].y);
    }
    cli_print(app, CLI_PLAIN, "\n");
}

static void print_trial(cli_app *app, const lw_level_trial *trial) {
    const lw_level_info *info = lw_level_about(trial->level);
    cli_print(app, CLI_BOLD, "%s", trial->file);
    cli_print(app, CLI_DIM, "%s%s\n", *info->name ? "  " : "", info->name);
    cli_print(app, trial->solved == trial->testers ? CLI_GOOD : CLI_PLAIN,
              "  solved by %d of %d (%d%%)", trial->solved, trial->testers,
              100 * trial->solved / trial->testers);
    if (trial->solved) {
        cli_print(app, CLI_PLAIN, " in a median of %" PRId64 ":%02d", trial->median_seconds / 60,
                  (int)(trial->median_seconds % 60));
    }
    cli_print(app, CLI_PLAIN, "; tries: %" PRId64 ", hints: %" PRId64 "\n", trial->tries,
              trial->hints);
    if (trial->solved < trial->testers) {
        print_losses(app, trial);
    }
    for (size_t i = 0; i < trial->way_count; i++) {
        const lw_found_way *way = &trial->ways[i];
        if (!way->intended) {
            cli_print(app, CLI_NOTE, "  %s, found by %d: %s\n",
                      info->solution_count ? "unintended" : "a solution", way->testers,
                      way->commands);
        }
    }
}

static lw_status report(cli_app *app, lw_playtest *playtest) {
    for (int i = 0; i < app->arg_count; i++) {
        LW_TRY(add_log(app, playtest, app->args[i]));
    }
    cli_clear_progress(app);
    if (app->json) {
        return cli_print_json(app, lw_playtest_json(playtest), LW_OK);
    }
    for (size_t i = 0; lw_playtest_level(playtest, i); i++) {
        print_trial(app, lw_playtest_level(playtest, i));
    }
    if (!lw_playtest_level(playtest, 0)) {
        cli_print(app, CLI_PLAIN, "No level was played.\n");
    }
    return LW_OK;
}

static lw_status run(cli_app *app) {
    const char *levels = NULL;
    struct poptOption options[] = {{"levels", 0, POPT_ARG_STRING, &levels, 0,
                                    "replay on today's levels, not on those that the logs hold",
                                    "PATH"},
                                   POPT_TABLEEND};
    lw_pack *pack = NULL;
    LW_TRY(cli_start(app, options, 1, CLI_ANY_NUMBER));
    if (levels) {
        LW_TRY(cli_load_pack(app, levels, &pack));
    }
    lw_playtest *playtest = lw_playtest_create(app->registry, pack);
    lw_status status = playtest ? report(app, playtest) : cli_out_of_memory(app);
    lw_playtest_destroy(playtest);
    lw_pack_destroy(pack);
    return status;
}

const cli_command cli_playtest_command = {
    .name = "playtest",
    .arguments = "LOG...",
    .summary = "Replay testers' logs: solve rates, where they gave up, unintended solutions",
    .details = "A tester saves a log from the game's settings. Each log counts as one tester.\n\n"
               "Examples:\n"
               "  loopwright playtest logs/*.playtest\n"
               "  loopwright playtest logs/*.playtest --levels my-game\n",
    .run = run,
};

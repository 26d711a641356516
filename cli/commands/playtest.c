#include "commands.h"
#include "files/pack_files.h"

#include <inttypes.h>
#include <stdlib.h>

static lw_status read_log(cli_app *app, const char *path, lw_log **log) {
    lw_buffer text = {0};
    lw_error error;
    lw_status status = cli_read_file(path, LW_MAX_PACK_TEXT, &text, &error);
    if (status == LW_OK) {
        status = text.size ? lw_log_read(text.text, text.size, log, &error)
                           : lw_fail(&error, LW_E_MISSING, "the file is empty");
    }
    lw_buffer_release(&text);
    return cli_report(app, path, status, &error);
}

/* A stop is left in `error`, for after what was replayed in time has been told. */
static lw_status add_logs(cli_app *app, lw_playtest *playtest, lw_error *error) {
    size_t count = (size_t)app->arg_count;
    lw_log **logs = calloc(count, sizeof(lw_log *));
    if (!logs) {
        return cli_out_of_memory(app);
    }
    lw_status status = LW_OK;
    for (size_t i = 0; i < count && status == LW_OK; i++) {
        status = read_log(app, app->args[i], &logs[i]);
    }
    for (size_t i = 0; i < count && status == LW_OK; i++) {
        if (!lw_log_is_superseded(logs, count, i)) {
            status = lw_playtest_add(playtest, logs[i], app->job, error);
            if (status != LW_STOPPED) {
                cli_report(app, app->args[i], status, error);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        lw_log_destroy(logs[i]);
    }
    free(logs);
    return status;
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
    if (trial->versions > 1) {
        cli_print(app, CLI_NOTE, "  version %d of %d%s%s\n", trial->version, trial->versions,
                  *trial->change ? ", which differs in " : "", trial->change);
    }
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
    lw_error stop = {0};
    lw_status status = add_logs(app, playtest, &stop);
    if (status != LW_OK && !(status == LW_STOPPED && stop.code)) {
        return status;
    }
    bool has_levels = lw_playtest_level(playtest, 0);
    if (app->json && (has_levels || status == LW_OK)) {
        LW_TRY(cli_print_json(app, lw_playtest_json(playtest), LW_OK));
    } else if (!has_levels && status == LW_OK) {
        cli_print(app, CLI_PLAIN, "No level was played.\n");
    }
    for (size_t i = 0; !app->json && lw_playtest_level(playtest, i); i++) {
        if (lw_playtest_level(playtest, i)->testers) {
            print_trial(app, lw_playtest_level(playtest, i));
        }
    }
    return cli_report(app, NULL, status, &stop);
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
    .details = "A tester saves a log from the game's settings. Of several that one tester\n"
               "saved, the latest counts.\n\n"
               "Examples:\n"
               "  loopwright playtest logs/*.playtest\n"
               "  loopwright playtest logs/*.playtest --levels my-game\n",
    .run = run,
};

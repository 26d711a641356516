#include "commands.h"
#include "files/level_files.h"
#include "files/theme_files.h"
#include "reports/check_results.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static lw_status read_level(void *app, const char *file, lw_level **level, lw_error *error) {
    return cli_read_level(app, file, level, error);
}

/* Only an earlier report is replaced: `--junit a.level b.level` must not destroy a level. */
static lw_status check_junit_path(cli_app *app, const char *path) {
    if (strcmp(path, "-") == 0) {
        return app->json
                   ? cli_misuse(app, "--json and --junit cannot both write to standard output")
                   : LW_OK;
    }
    return cli_has_extension(path, ".xml") || access(path, F_OK) != 0
               ? LW_OK
               : cli_misuse(app,
                            "'%s' already exists, and --junit replaces only a file that ends in "
                            ".xml; name the report so, as in --junit report.xml",
                            path);
}

static lw_status write_junit(cli_app *app, const char *path, const lw_checked_levels *checked) {
    char *xml = cli_check_results_junit(checked);
    lw_error error;
    lw_status status =
        xml ? cli_write_file(path, xml, strlen(xml), cli_has_extension(path, ".xml"), &error)
            : lw_fail_memory(&error);
    free(xml);
    return cli_report(app, path, status, &error);
}

static lw_status show(cli_app *app, const char *junit, const lw_checked_levels *checked) {
    app->printed_json = true; /* these failures are part of the one report */
    for (size_t i = 0; i < checked->count; i++) {
        const lw_checked_level *item = &checked->items[i];
        if (item->was_reached) {
            cli_report(app, item->file, item->report.status, &item->error);
        }
    }
    if (app->json) {
        LW_TRY(cli_print_json(app, lw_checked_levels_json(checked), LW_OK));
    } else if (!junit || strcmp(junit, "-") != 0) {
        cli_print_check_results(app, checked);
    }
    return junit ? write_junit(app, junit, checked) : LW_OK;
}

static lw_status check_paths(cli_app *app, const cli_paths *paths, const char *junit) {
    lw_level_list list = {paths->items, paths->count, read_level, app};
    lw_checked_levels checked;
    lw_error error;
    lw_status status = lw_check_levels(&app->request, &list, app->job, &checked, &error);
    lw_status shown =
        checked.items ? show(app, junit, &checked) : cli_report(app, NULL, status, &error);
    lw_checked_levels_release(&checked);
    return shown == LW_OK ? status : shown;
}

static lw_status run(cli_app *app) {
    char *junit = NULL;
    struct poptOption options[] = {
        {"junit", 0, POPT_ARG_STRING, &junit, 0, "also write a JUnit report", "FILE.xml"},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, CLI_ANY_NUMBER));
    LW_TRY(junit ? check_junit_path(app, junit) : LW_OK);
    cli_paths paths = {0};
    lw_status status = LW_OK;
    for (int i = 0; status == LW_OK && i < app->arg_count; i++) {
        status = cli_find_levels(app, app->args[i], &paths);
        status = status == LW_OK ? cli_check_themes(app, app->args[i]) : status;
    }
    if (status == LW_OK) {
        status = check_paths(app, &paths, junit);
    }
    cli_paths_release(&paths);
    return status;
}

const cli_command cli_check_command = {
    .name = "check",
    .arguments = "PATH...",
    .summary = "Test that levels can be won, and only as their designer intends",
    .details =
        "A PATH is a level, a pack, or a folder, which means every level below it.\n"
        "The theme of every pack is checked first, and each missing or broken asset is named.\n"
        "A level states its intent in these keys, and each failure comes with a counter-example:\n"
        "  solution: right down          this wins\n"
        "  routes: 1                     there are at most so many routes\n"
        "  requires: portal cw|ccw|flip  every win uses a portal, and one of the turns\n"
        "  requires: a chaser is killed by spikes before the hero takes a key\n"
        "                                'analyze' lists such lines for the solution\n\n"
        "The exit status is 2 if a level or asset is unreadable, else 1 if any fails, else 3\n"
        "if any search was stopped, else 0.\n\n"
        "Examples:\n"
        "  loopwright check stairway.level\n"
        "  loopwright check levels --junit report.xml --timeout 5m\n",
    .run = run,
    .takes_level = true,
    .is_request = true,
};

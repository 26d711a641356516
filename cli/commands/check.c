#include "commands.h"
#include "files/level_files.h"
#include "reports/check_results.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct checking {
    cli_app *app;
    cli_check_results results;
    int threads_each;
    atomic_size_t finished;
} checking;

static void forget(cli_checked *checked) {
    lw_check_release(&checked->report);
    lw_level_destroy(checked->level);
    checked->level = NULL;
}

static void check_one(void *user, size_t index, int thread) {
    (void)thread;
    checking *self = user;
    cli_checked *checked = &self->results.items[index];
    double began = lw_now();
    lw_job part;
    lw_job_begin_part(&part, self->app->job, self->threads_each, 0);
    lw_status status = cli_read_level(self->app, checked->path, &checked->level, &checked->error);
    if (status == LW_OK) {
        status = lw_check(checked->level, NULL, &part, &checked->report, &checked->error);
    }
    if (!checked->report.fault_count) {
        forget(checked);
    }
    checked->report.status = status;
    checked->reached = true;
    checked->seconds = lw_now() - began;
    double finished = (double)atomic_fetch_add(&self->finished, 1) + 1;
    lw_job_report(self->app->job, "checking", LW_MIN(1, finished / (double)self->results.count));
}

/* Levels that ran out of memory side by side may well fit one at a time. */
static void retry_alone(checking *self) {
    self->threads_each = 0;
    for (size_t i = 0; i < self->results.count; i++) {
        cli_checked *checked = &self->results.items[i];
        if (checked->report.status == LW_STOPPED && checked->error.code == LW_E_MEMORY) {
            forget(checked);
            check_one(self, i, 0);
        }
    }
}

static void check_all(checking *self) {
    cli_app *app = self->app;
    cli_check_results *results = &self->results;
    int threads = results->count > 1 ? app->job->options.threads : 1;
    self->threads_each = threads > 1 ? 1 : 0;
    if (lw_parallel_for(app->job, threads, results->count, check_one, self) && threads > 1) {
        retry_alone(self);
    }
    app->printed_json = true; /* these failures are part of the one report */
    for (size_t i = 0; i < results->count; i++) {
        cli_checked *checked = &results->items[i];
        if (checked->reached) {
            cli_report(app, checked->path, checked->report.status, &checked->error);
        } else {
            checked->report.status = lw_job_fail(app->job, &checked->error);
        }
        results->by_status[checked->report.status]++;
    }
}

static lw_status write_junit(cli_app *app, const char *path, const cli_check_results *results) {
    char *xml = cli_check_results_junit(results);
    lw_error error;
    /* Only an earlier report is replaced: `--junit a.level b.level` must not destroy a level. */
    lw_status status =
        xml ? cli_write_file(path, xml, strlen(xml), cli_has_extension(path, ".xml"), &error)
            : lw_fail_memory(&error);
    free(xml);
    return cli_report(app, path, status, &error);
}

static lw_status report(cli_app *app, const char *junit, const cli_check_results *results) {
    const size_t *counts = results->by_status;
    lw_status status = counts[LW_INVALID]   ? LW_INVALID
                       : counts[LW_NO]      ? LW_NO
                       : counts[LW_STOPPED] ? LW_STOPPED
                                            : LW_OK;
    if (app->json) {
        status = cli_print_json(app, cli_check_results_json(results), status);
    } else if (!junit || strcmp(junit, "-") != 0) {
        cli_print_check_results(app, results);
    }
    LW_TRY(junit ? write_junit(app, junit, results) : LW_OK);
    return status;
}

static lw_status check_paths(cli_app *app, const cli_paths *paths, const char *junit) {
    checking self = {.app = app,
                     .results = {calloc(paths->count + 1, sizeof(cli_checked)), paths->count, {0}}};
    if (!self.results.items) {
        return cli_out_of_memory(app);
    }
    for (size_t i = 0; i < paths->count; i++) {
        self.results.items[i].path = paths->items[i];
    }
    check_all(&self);
    lw_status status = report(app, junit, &self.results);
    for (size_t i = 0; i < paths->count; i++) {
        forget(&self.results.items[i]);
    }
    free(self.results.items);
    return status;
}

static lw_status run(cli_app *app) {
    char *junit = NULL;
    struct poptOption options[] = {
        {"junit", 0, POPT_ARG_STRING, &junit, 0, "also write a JUnit report", "FILE.xml"},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, CLI_ANY_NUMBER));
    if (junit && app->json && strcmp(junit, "-") == 0) {
        return cli_misuse(app, "--json and --junit cannot both write to standard output");
    }
    cli_paths paths = {0};
    lw_status status = LW_OK;
    for (int i = 0; status == LW_OK && i < app->arg_count; i++) {
        status = cli_find_levels(app, app->args[i], &paths);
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
        "A level states its intent in these keys, and each failure comes with a counter-example:\n"
        "  solution: right down          this wins\n"
        "  routes: 1                     there are at most so many routes\n"
        "  requires: portal cw|ccw|flip  every solution uses a portal, and one of the turns\n\n"
        "The exit status is 2 if any level is unreadable, else 1 if any fails, else 3 if any\n"
        "search was stopped, else 0.\n\n"
        "Examples:\n"
        "  loopwright check stairway.level\n"
        "  loopwright check levels --junit report.xml --timeout 5m\n",
    .run = run,
};

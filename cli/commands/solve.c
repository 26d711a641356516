#include "answer.h"
#include "commands.h"
#include "reports/loop_report.h"
#include "reports/walk_report.h"

#include <limits.h>
#include <stdio.h>

enum { DEFAULT_SHOWN = 4, NOT_GIVEN = INT_MIN };

static bool print_win(void *user, const lw_report *report) {
    cli_app *app = user;
    if (app->json) {
        char *line = lw_report_json(report);
        if (!line) {
            lw_job_stop(app->job, LW_E_MEMORY);
            return true;
        }
        cli_print_json(app, line, LW_OK);
    } else {
        char text[CLI_LOOP_TEXT];
        cli_clear_progress(app);
        puts(cli_loop_text(report->model, &report->solve.win->loop, text));
    }
    return !ferror(stdout);
}

static lw_status print_every_win(cli_app *app) {
    app->request.on_report = print_win;
    app->request.user = app;
    lw_report report;
    lw_error error;
    lw_status status = lw_serve(&app->request, app->job, &report, &error);
    lw_report_release(&report);
    return cli_report_served(app, app->args[0], status, &error);
}

static lw_status tell(cli_app *app, const lw_report *report, void *shown) {
    const lw_solution *loops = &report->solve.loops;
    if (lw_request_text(&report->request, "method")) {
        cli_print(app, CLI_DIM, "Method: %s\n", report->solve.method);
    }
    if (report->solve.is_walk) {
        return cli_print_walk(app, report);
    }
    if (loops->asked.shards) {
        return cli_print_json(app, lw_report_json(report), LW_OK);
    }
    if (loops->asked.max_routes && (loops->finished || loops->route_count)) {
        cli_print_routes(app, app->level, loops, (size_t) * (int *)shown);
    } else {
        cli_print_counts(app, loops);
    }
    return LW_OK;
}

static lw_status solve(cli_app *app) {
    int shown = NOT_GIVEN;
    struct poptOption options[] = {
        {"show", 0, POPT_ARG_INT, &shown, 0, "routes to draw (default: 4)", "N"},
        {"vector", 0, POPT_ARG_STRING, &app->vector, 0, "at most portable, simd128, avx2 or avx512",
         "SET"},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, 1));
    bool shows = shown != NOT_GIVEN;
    bool lists_all = lw_request_text(&app->request, "all");
    if (shows && shown < 0) {
        return cli_misuse(app, "--show takes a whole number, 0 or more");
    }
    LW_TRY(cli_refuse(app,
                      shows && (app->json || lists_all || lw_request_text(&app->request, "count")),
                      "--show", "with --json, --all or --count, which draw no routes"));
    LW_TRY(cli_load_subject(app));
    bool walks = lw_level_about(app->level)->mode == LW_MODE_WALK;
    LW_TRY(cli_refuse(app, walks && (shows || app->vector), shows ? "--show" : "--vector",
                      "to a level in walk mode"));
    shown = shows ? shown : DEFAULT_SHOWN;
    return lists_all ? print_every_win(app) : cli_answer(app, tell, &shown);
}

const cli_command cli_solve_command = {
    .name = "solve",
    .arguments = "LEVEL",
    .summary = "Find every way to win a level",
    .details =
        "In loop mode: the routes that win, the simplest loop for each, and the exact number of\n"
        "winning loops of each length. In walk mode: a shortest solution and, without --count,\n"
        "its number of stories. The exit status is 0 if the level can be won, 1 if it cannot, and\n"
        "3 if a limit or Ctrl-C came first; the lengths that were finished are then still "
        "printed.\n\n"
        "Examples:\n"
        "  loopwright solve stairway.level\n"
        "  loopwright solve stairway.level --max-loop 14 --count --timeout 60\n"
        "  loopwright solve warehouse.level --any\n"
        "  loopwright solve stairway.level --all | grep -v cw\n"
        "  loopwright solve stairway.level --count --shard 3/8 > part-3.json\n",
    .run = solve,
    .takes_level = true,
    .is_request = true,
};

#include "commands.h"
#include "files/level_files.h"
#include "reports/loop_report.h"
#include "reports/walk_report.h"
#include "shards/count_shards.h"

#include "base/job.h"
#include "base/memory.h"
#include "base/text.h"
#include "loops/report.h"

#include <stdio.h>

enum { DEFAULT_SHOWN = 4, MOST_ROUTES = 1000000 };

typedef struct request {
    int count, all, explore;
    char *max_loop, *max_routes, *show, *shard, *vector;
} request;

typedef struct listing {
    cli_app *app;
    const lw_model *model;
    bool out_of_memory;
} listing;

static bool print_win(void *user, const lw_win *win) {
    listing *list = user;
    if (list->app->json) {
        lw_json json = {0};
        lw_json_win(&json, NULL, list->model, win);
        list->out_of_memory = cli_print_json(list->app, lw_buffer_take(&json.out), LW_OK) != LW_OK;
    } else {
        char text[CLI_LOOP_TEXT];
        cli_clear_progress(list->app);
        puts(cli_loop_text(list->model, &win->loop, text));
    }
    return !list->out_of_memory && !ferror(stdout);
}

static lw_status print_every_win(cli_app *app, const lw_level *level, int max_loop) {
    listing list = {.app = app, .model = lw_level_model(level)};
    lw_error error;
    lw_status status = lw_each_win(list.model, &(lw_win_filter){.max_loop = max_loop}, app->job,
                                   print_win, &list, &error);
    return list.out_of_memory ? LW_STOPPED : cli_report(app, app->args[0], status, &error);
}

static lw_status print_answer(cli_app *app, const lw_level *level, const lw_solution *solution,
                              size_t shown) {
    if (solution->asked.shards) {
        return solution->finished ? cli_print_count_shard(app, level, solution) : LW_OK;
    }
    if (app->json) {
        return cli_print_json(app, lw_solution_json(lw_level_model(level), solution), LW_OK);
    }
    if (solution->finished && solution->asked.max_routes) {
        cli_print_routes(app, level, solution, shown);
    } else {
        cli_print_counts(app, lw_level_about(level)->palette_size, solution);
    }
    return LW_OK;
}

static lw_status read_number(cli_app *app, const char *name, const char *text, int least, int most,
                             int64_t *number) {
    if (text && !lw_span_number(lw_span_trim(lw_span_of(text)), least, most, number)) {
        return cli_misuse(app, "%s takes a whole number from %d to %d", name, least, most);
    }
    return LW_OK;
}

static lw_status solve_loops(cli_app *app, const request *asked, const lw_level *level) {
    int64_t max_loop = lw_level_about(level)->max_loop, max_routes = LW_DEFAULT_ROUTES;
    int64_t shown = DEFAULT_SHOWN;
    LW_TRY(read_number(app, "--max-loop", asked->max_loop, 1, LW_MAX_LOOP, &max_loop));
    LW_TRY(read_number(app, "--max-routes", asked->max_routes, 1, MOST_ROUTES, &max_routes));
    LW_TRY(read_number(app, "--show", asked->show, 0, MOST_ROUTES, &shown));
    if (asked->all) {
        return print_every_win(app, level, (int)max_loop);
    }
    lw_solve_options options = {.max_loop = (int)max_loop,
                                .count = true,
                                .best = !asked->count,
                                .max_routes = asked->count ? 0 : (size_t)max_routes};
    LW_TRY(cli_read_shard(app, asked->shard, &options.shard, &options.shards));
    lw_solution solution;
    lw_error error;
    lw_status status = lw_solve(lw_level_model(level), &options, app->job, &solution, &error);
    lw_status told =
        status == LW_INVALID ? LW_OK : print_answer(app, level, &solution, (size_t)shown);
    lw_solution_release(&solution);
    LW_TRY(told);
    /* A shard that finds no win has still done its work. */
    return cli_report(app, app->args[0], options.shards && status == LW_NO ? LW_OK : status,
                      &error);
}

static lw_status choose_vector(cli_app *app, const char *name) {
    static const char *const names[] = {[LW_VECTOR_PORTABLE] = "portable",
                                        [LW_VECTOR_AVX2] = "avx2",
                                        [LW_VECTOR_AVX512] = "avx512"};
    for (lw_vector vector = LW_VECTOR_PORTABLE; vector < LW_COUNT_OF(names); vector++) {
        if (lw_span_is(lw_span_of(name), names[vector])) {
            app->job->options.vector = LW_MIN(app->job->options.vector, vector);
            return LW_OK;
        }
    }
    return cli_misuse(app, "--vector takes portable, avx2 or avx512");
}

static lw_status check_request(cli_app *app, const request *asked) {
    if (asked->all && asked->count) {
        return cli_misuse(app, "--all lists the winning loops and --count counts them; choose one");
    }
    if (asked->shard && !asked->count) {
        return cli_misuse(app, "only a count can be cut into shards; add --count");
    }
    return asked->vector ? choose_vector(app, asked->vector) : LW_OK;
}

static lw_status solve_level(cli_app *app, const request *asked, const lw_level *level) {
    if (lw_level_about(level)->mode == LW_MODE_LOOP) {
        return asked->explore ? cli_misuse(app, "--explore is for levels in walk mode")
                              : solve_loops(app, asked, level);
    }
    if (asked->all || asked->shard) {
        return cli_misuse(app, "--all and --shard are for levels in loop mode");
    }
    return cli_solve_walk(app, app->args[0], level, asked->explore);
}

static lw_status solve(cli_app *app) {
    request asked = {0};
    struct poptOption options[] = {
        {"max-loop", 0, POPT_ARG_STRING, &asked.max_loop, 0, "default: the level's 'loop'", "N"},
        {"count", 0, POPT_ARG_NONE, &asked.count, 0, "only count the winning loops", NULL},
        {"all", 0, POPT_ARG_NONE, &asked.all, 0, "print every winning loop, one a line", NULL},
        {"show", 0, POPT_ARG_STRING, &asked.show, 0, "routes to draw (default: 4)", "N"},
        {"max-routes", 0, POPT_ARG_STRING, &asked.max_routes, 0, "routes to find (default: 1000)",
         "N"},
        {"shard", 0, POPT_ARG_STRING, &asked.shard, 0, "count part I of N, for 'merge'", "I/N"},
        {"vector", 0, POPT_ARG_STRING, &asked.vector, 0, "at most portable, avx2 or avx512", "SET"},
        {"explore", 0, POPT_ARG_NONE, &asked.explore, 0, "walk mode: stories and dead ends", NULL},
        POPT_TABLEEND};
    lw_level *level;
    LW_TRY(cli_start(app, options, 1, 1));
    LW_TRY(check_request(app, &asked));
    LW_TRY(cli_load_level(app, app->args[0], &level));
    lw_status status = solve_level(app, &asked, level);
    lw_level_destroy(level);
    return status;
}

const cli_command cli_solve_command = {
    .name = "solve",
    .arguments = "LEVEL",
    .summary = "Find every way to win a level",
    .details =
        "In loop mode: the routes that win, the simplest loop for each, and the exact number of\n"
        "winning loops of each length. In walk mode: a shortest solution. The exit status is 0 if\n"
        "the level can be won, 1 if it cannot, and 3 if a limit or Ctrl-C came first; the lengths\n"
        "that were finished are then still printed.\n\n"
        "Examples:\n"
        "  loopwright solve stairway.level\n"
        "  loopwright solve stairway.level --max-loop 14 --count --timeout 60\n"
        "  loopwright solve stairway.level --all | grep -v cw\n"
        "  loopwright solve stairway.level --count --shard 3/8 > part-3.json\n",
    .run = solve,
};

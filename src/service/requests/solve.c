#include "service/requests/solve_modes.h"

enum { MOST_ROUTES = 1000000 };

static const lw_request_option options[] = {
    {"count", .help = "only count the winning loops, or only find a shortest walk"},
    {"any", .help = "walk mode: find some win quickly, not the shortest", .mode = "walk",
     .excludes = "count explore max-stories"},
    {"lurd", .help = "walk mode: give the solution in Sokoban's notation", .mode = "walk",
     .excludes = "explore"},
    {"max-loop", "N", "default: the level's 'loop'", 1, LW_MAX_LOOP, .mode = "loop"},
    {"all", .help = "print every winning loop, one a line", .mode = "loop", .excludes = "count"},
    {"max-routes", "N", "routes to find (default: 1000)", 1, MOST_ROUTES, .mode = "loop",
     .excludes = "count all no-routes"},
    {"no-routes", .mode = "loop", .excludes = "count all"},
    {"shard", "I/N", "count part I of N, for 'merge'", .mode = "loop", .needs = "count"},
    {"explore", .help = "walk mode: stories and dead ends", .mode = "walk", .excludes = "count"},
    {"max-stories", "N", "walk mode: count stories up to N, however long it takes", 1, MOST_ROUTES,
     .mode = "walk", .excludes = "count"},
    /* Unasked, it would make the same level's report differ between processors. */
    {"method", .help = "also name the method of search that was chosen", .excludes = "all shard"},
    {.name = "walk"}, /* chooses commands freely, whatever the level's mode */
    {0},
};

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    report->solve.is_walk = lw_request_walks(&report->request);
    LW_TRY(lw_report_find_model(report, error));
    lw_solve_report *found = &report->solve;
    lw_status status = (found->is_walk ? lw_serve_walk : lw_serve_loops)(report, job, error);
    found->method = found->is_walk ? lw_path_method_name(found->walk.path.method)
                                   : lw_loop_method_name(found->loops.method);
    return status;
}

static void write_report(lw_json *json, const lw_report *report) {
    (report->solve.is_walk ? lw_write_walk : lw_write_loops)(json, report);
    if (lw_request_has(&report->request, "method")) {
        lw_json_string(json, "method", report->solve.method);
    }
}

static void release(lw_report *report) {
    lw_solution_release(&report->solve.loops);
    lw_path_release(&report->solve.walk.path);
    lw_free(report->solve.lurd);
    lw_stories_release(&report->solve.stories);
    lw_dooms_release(&report->solve.dead_ends);
}

const lw_request_type lw_solve_request = {"solve", options, serve, write_report, release};

#include "base/hash.h"
#include "loopwright/shape.h"
#include "service/requests/solve_modes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LOOP_WITHOUT_LEVEL = 4 };

static bool pass_on(void *user, const lw_win *win) {
    lw_report *report = user;
    report->solve.win = win;
    bool goes_on = report->request.on_report(report->request.user, report);
    report->solve.win = NULL;
    return goes_on;
}

lw_status lw_serve_loops(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    int max_loop = (int)lw_request_number(request, "max-loop",
                                          request->level ? lw_level_about(request->level)->max_loop
                                                         : LOOP_WITHOUT_LEVEL);
    if (lw_request_has(request, "all")) {
        return request->on_report
                   ? lw_each_win(report->model, &(lw_win_filter){.max_loop = max_loop}, job,
                                 pass_on, report, error)
                   : lw_fail(error, LW_E_ARGUMENT, "--all needs a caller that takes each win");
    }
    lw_solve_options asked = {
        .max_loop = max_loop, .count = true, .best = !lw_request_has(request, "count")};
    if (asked.best && report->model->cell && !lw_request_has(request, "no-routes")) {
        asked.max_routes = (size_t)lw_request_number(request, "max-routes", LW_DEFAULT_ROUTES);
    }
    LW_TRY(lw_request_shard(request, &asked.shard, &asked.shards, error));
    LW_TRY(asked.shards ? lw_request_need_level(request, error) : LW_OK);
    lw_status status = lw_solve(report->model, &asked, job, &report->solve.loops, error);
    /* Part of a shard is of no use to `merge`, but one that finds no win has done its work. */
    report->has_findings = !asked.shards;
    return asked.shards && status == LW_NO ? LW_OK : status;
}

static void write_win(lw_json *json, const lw_model *model, const lw_win *win) {
    lw_json_commands(json, "loop", model->commands, win->loop.commands, (size_t)win->loop.length);
    lw_json_int(json, "ticks", win->ticks);
    lw_json_int(json, "cost", win->cost);
}

static void write_best(lw_json *json, const char *key, const lw_model *model, const lw_win *win) {
    if (!win->loop.length) {
        lw_json_null(json, key);
        return;
    }
    lw_json_object(json, key);
    write_win(json, model, win);
    lw_json_end_object(json);
}

static void write_counts(lw_json *json, const lw_solution *solution) {
    if (solution->lengths == solution->asked.max_loop) {
        lw_json_uint(json, "wins", solution->wins);
    } else {
        lw_json_null(json, "wins");
    }
    lw_json_array(json, "by_length");
    for (int length = 0; length < solution->lengths; length++) {
        lw_json_uint(json, NULL, solution->by_length[length]);
    }
    lw_json_end_array(json);
}

static void write_routes(lw_json *json, const lw_model *model, const lw_solution *solution) {
    bool all = solution->finished && !solution->more_routes;
    lw_json_int_or_null(json, "routes", all ? (int64_t)solution->route_count : -1);
    lw_json_uint(json, "max_routes", solution->asked.max_routes);
    lw_json_array(json, "route_list");
    for (size_t index = 0; index < solution->route_count; index++) {
        const lw_route *route = &solution->routes[index];
        lw_json_object(json, NULL);
        write_win(json, model, &route->simplest);
        if (all) {
            lw_json_uint(json, "loops", route->loops);
        } else {
            lw_json_null(json, "loops");
        }
        lw_json_cells(json, "cells", route->cells, route->cell_count);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

static void write_solution(lw_json *json, const lw_model *model, const lw_solution *solution) {
    const lw_solve_options *asked = &solution->asked;
    lw_json_string(json, "mode", "loop");
    lw_json_int(json, "max_loop", asked->max_loop);
    lw_json_bool(json, "finished", solution->finished);
    write_counts(json, solution);
    if (asked->best || asked->max_routes) {
        write_best(json, "shortest", model, &solution->shortest);
    }
    if (asked->best) {
        write_best(json, "cheapest", model, &solution->cheapest);
        write_best(json, "fastest", model, &solution->fastest);
    }
    if (asked->max_routes) {
        write_routes(json, model, solution);
    }
}

static void write_shard(lw_json *json, const lw_report *report) {
    const lw_solution *part = &report->solve.loops;
    char *text = lw_draft_write_plain(lw_level_draft(report->request.level));
    char fingerprint[17];
    snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64,
             text ? lw_hash(text, strlen(text)) : 0);
    json->out.failed |= !text;
    lw_free(text);

    lw_json_shard(json, "solve", part->asked.shard, part->asked.shards);
    lw_json_string(json, "level", fingerprint);
    lw_json_int(json, "commands", report->model->palette_size);
    lw_json_int(json, "max_loop", part->asked.max_loop);
    lw_json_end_object(json);
    if (lw_is_shaped(&report->model->shape)) {
        lw_json_array(json, "allowed");
        for (int length = 0; length < part->asked.max_loop; length++) {
            lw_json_uint(json, NULL, part->loops[length]);
        }
        lw_json_end_array(json);
    }
    lw_json_array(json, "counted");
    for (int length = 0; length < part->lengths; length++) {
        lw_json_uint(json, NULL, part->by_length[length]);
    }
    lw_json_end_array(json);
}

void lw_write_loops(lw_json *json, const lw_report *report) {
    const lw_solve_report *found = &report->solve;
    if (found->win) {
        write_win(json, report->model, found->win);
    } else if (found->loops.asked.shards) {
        write_shard(json, report);
    } else if (found->loops.asked.max_loop) {
        write_solution(json, report->model, &found->loops);
    }
}

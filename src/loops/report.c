#include "loops/report.h"

#include "model/model.h"

static void write_win(lw_json *json, const lw_model *model, const lw_win *win) {
    lw_json_commands(json, "loop", model, win->loop.commands, (size_t)win->loop.length);
    lw_json_int(json, "ticks", win->ticks);
    lw_json_int(json, "cost", win->cost);
}

void lw_json_win(lw_json *json, const char *key, const lw_model *model, const lw_win *win) {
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

void lw_json_solution(lw_json *json, const lw_model *model, const lw_solution *solution) {
    const lw_solve_options *asked = &solution->asked;
    lw_json_string(json, "mode", "loop");
    lw_json_int(json, "max_loop", asked->max_loop);
    lw_json_bool(json, "finished", solution->finished);
    write_counts(json, solution);
    if (asked->best || asked->max_routes) {
        lw_json_win(json, "shortest", model, &solution->shortest);
    }
    if (asked->best) {
        lw_json_win(json, "cheapest", model, &solution->cheapest);
        lw_json_win(json, "fastest", model, &solution->fastest);
    }
    if (asked->max_routes) {
        write_routes(json, model, solution);
    }
}

char *lw_solution_json(const lw_model *model, const lw_solution *solution) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_solution(&json, model, solution);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}

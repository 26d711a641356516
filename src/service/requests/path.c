#include "service/cell_search.h"
#include "service/request.h"

#include <stdio.h>
#include <stdlib.h>

static const lw_request_option options[] = {
    {"to", "X,Y", .help = "the cell to reach"},
    {"from", "X,Y", .help = "start on this cell instead"},
    {"villager", "N", .help = "for the Nth villager in reading order; without --to, its way out"},
    {0},
};

static lw_status read_cell(const lw_request *request, const char *option, lw_cell *cell,
                           lw_error *error) {
    const char *text = lw_request_text(request, option);
    *cell = LW_NOWHERE;
    if (!text) {
        return LW_OK;
    }
    lw_span rest = lw_span_of(text);
    lw_span word;
    int64_t place[2];
    bool fits = true;
    for (int axis = 0; axis < 2; axis++) {
        fits = fits && lw_next_word(&rest, &word) &&
               lw_span_number(word, INT64_MIN, INT64_MAX, &place[axis]);
    }
    if (!fits || lw_next_word(&rest, &word)) {
        return lw_fail(error, LW_E_ARGUMENT, "--%s takes a cell as X,Y, such as 3,1; not '%s'",
                       option, text);
    }
    if (place[0] < 0 || place[1] < 0 || place[0] >= LW_MAX_SIDE || place[1] >= LW_MAX_SIDE) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "%s is off the map; cells count from 0,0 at the top left", text);
    }
    *cell = lw_cell_at((int)place[0], (int)place[1]);
    return LW_OK;
}

static lw_status find_villager(const lw_level *level, const char *text, int *actor,
                               lw_error *error) {
    int count = lw_level_count_role(level, LW_VILLAGER);
    int64_t number;
    if (!count) {
        return lw_fail(error, LW_E_BAD_VALUE, "this level has no villager");
    }
    if (!lw_span_number(lw_span_of(text), 1, count, &number)) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "--villager takes a number from 1 to %d, in reading order; not '%s'", count,
                       text);
    }
    *actor = lw_level_about(level)->actor_count - 1 - count + (int)number - 1;
    return LW_OK;
}

static lw_status find_on_level(const lw_request *request, const lw_level *level, lw_job *job,
                               lw_path_report *found, lw_error *error) {
    lw_trip trip = lw_trip_to(level, found->to);
    trip.from = found->from;
    if (request->game) {
        lw_game_view view = lw_game_now(request->game);
        trip.origin = (lw_origin){view.state, view.tally};
        trip.in_play = true;
        found->commands = lw_level_model(level)->commands;
    }
    const char *villager = lw_request_text(request, "villager");
    LW_TRY(villager ? find_villager(level, villager, &trip.actor, error) : LW_OK);
    found->start = malloc(lw_level_model(level)->state_size);
    LW_TRY(found->start ? lw_trip_start(level, &trip, job, found->start, error)
                        : lw_fail_memory(error));
    lw_status status = lw_trip_find(level, &trip, job, &found->path, error);
    found->has_obstacle =
        status == LW_NO && lw_trip_explain(level, &trip, job, &found->obstacle, NULL) == LW_OK;
    return status;
}

static lw_status find_on_map(const lw_map *map, lw_job *job, lw_path_report *found,
                             lw_error *error) {
    if (lw_same_cell(found->from, LW_NOWHERE)) {
        return lw_fail(error, LW_E_ARGUMENT, "a Moving AI map has no player, so give --from X,Y");
    }
    lw_grid *grid;
    LW_TRY(lw_grid_create(map->width, map->height, map->open, job, &grid, error));
    lw_status status = lw_grid_find(grid, found->from, found->to, &found->path, error);
    lw_grid_destroy(grid);
    if (status == LW_NO) {
        found->obstacle = lw_obstacle_of_walls(found->from, found->to);
        found->has_obstacle = true;
    }
    return status;
}

static lw_status find_by_model(lw_report *report, lw_job *job, lw_error *error) {
    if (lw_request_has(&report->request, "from") || lw_request_has(&report->request, "villager")) {
        return lw_fail(error, LW_E_UNSUPPORTED, "`from` and `villager` need the built-in rules");
    }
    LW_TRY(lw_report_find_model(report, error));
    report->path.commands = report->model->commands;
    const lw_game *game = report->request.game;
    lw_game_view view = game ? lw_game_now(game) : (lw_game_view){0};
    lw_origin now = {view.state, view.tally};
    return lw_find_cell(report->model, game ? &now : NULL, report->path.to, job, &report->path.path,
                        error);
}

static lw_status find(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    lw_path_report *found = &report->path;
    LW_TRY(read_cell(request, "from", &found->from, error));
    LW_TRY(read_cell(request, "to", &found->to, error));
    if (!lw_request_has(request, "to") && !lw_request_has(request, "villager")) {
        return lw_fail(error, LW_E_ARGUMENT, "say where to go with --to X,Y, or give --villager N");
    }
    found->commands = lw_trip_commands().commands;
    if (request->map) {
        return lw_request_has(request, "villager")
                   ? lw_fail(error, LW_E_BAD_VALUE, "a Moving AI map has no villager")
                   : find_on_map(request->map, job, found, error);
    }
    const lw_level *level = request->game ? lw_game_now(request->game).level : request->level;
    /* Only the built-in rules have parts, and with them a path that can say what blocks it. */
    return level && lw_level_actor(level, 0) ? find_on_level(request, level, job, found, error)
                                             : find_by_model(report, job, error);
}

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    lw_error failure;
    lw_status status = find(report, job, &failure);
    /* A player may click anywhere, so in a game a wall is only a place that cannot be reached. */
    if (status == LW_INVALID && report->request.game && failure.code != LW_E_UNSUPPORTED &&
        failure.code != LW_E_RULES) {
        lw_obstacle *obstacle = &report->path.obstacle;
        snprintf(obstacle->reason, sizeof obstacle->reason, "%s", failure.message);
        obstacle->at = obstacle->cause = LW_NOWHERE;
        report->path.has_obstacle = true;
        return LW_NO;
    }
    if (status > LW_NO && error) {
        *error = failure;
    }
    return status;
}

static void write_report(lw_json *json, const lw_report *report) {
    const lw_path_report *found = &report->path;
    lw_json_path(json, "commands", found->commands, &found->path);
    if (found->has_obstacle) {
        const lw_path *tried = &found->obstacle.tried;
        lw_json_string(json, "reason", found->obstacle.reason);
        lw_json_cell(json, "blocked_at", found->obstacle.at);
        lw_json_cell(json, "cause", found->obstacle.cause);
        lw_json_cells(json, "tried", tried->cells, tried->cells ? tried->steps + 1 : 0);
    }
}

static void write_measured(lw_json *json, const int32_t *steps, size_t count) {
    lw_json_bool(json, "finished", false);
    lw_json_array(json, "measured");
    for (size_t i = 0; i < count; i++) {
        if (steps[i] != LW_NOT_MEASURED) {
            lw_json_object(json, NULL);
            lw_json_uint(json, "index", i);
            lw_json_int_or_null(json, "steps", steps[i]);
            lw_json_end_object(json);
        }
    }
    lw_json_end_array(json);
}

char *lw_lengths_json(const int32_t *steps, size_t count) {
    size_t measured = 0;
    while (measured < count && steps[measured] != LW_NOT_MEASURED) {
        measured++;
    }
    lw_json json = {0};
    lw_json_object(&json, NULL);
    if (measured < count) {
        write_measured(&json, steps, count);
    } else {
        lw_json_array(&json, "steps");
        for (size_t i = 0; i < count; i++) {
            lw_json_int_or_null(&json, NULL, steps[i]);
        }
        lw_json_end_array(&json);
    }
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}

static void release(lw_report *report) {
    lw_path_release(&report->path.path);
    lw_obstacle_release(&report->path.obstacle);
    free(report->path.start);
}

const lw_request_type lw_path_request = {"path", options, serve, write_report, release};

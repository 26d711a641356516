#include "map_paths.h"

#include "files/files.h"
#include "reports/path_text.h"

#include "formats/movingai/map_draft.h"
#include "rules/navigation/point_path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static lw_status load_grid(cli_app *app, const char *path, lw_map *map, lw_grid **grid) {
    lw_error error;
    lw_buffer text = {0};
    lw_status status = cli_read_file(path, LW_MAX_TEXT, &text, &error);
    if (status == LW_OK) {
        status = lw_map_read(text.text, text.size, map, &error);
    }
    lw_buffer_release(&text);
    if (status == LW_OK) {
        status = lw_grid_create(map->width, map->height, map->open, app->job, grid, &error);
    }
    return cli_report(app, path, status, &error);
}

static void print_lengths(cli_app *app, const lw_scenario *scenario, const int32_t *steps) {
    for (size_t i = 0; i < scenario->count; i++) {
        lw_grid_query query = scenario->queries[i];
        cli_print(app, CLI_PLAIN, "%d,%d to %d,%d: ", query.from.x, query.from.y, query.to.x,
                  query.to.y);
        if (steps[i] < 0) {
            cli_print(app, CLI_BAD, "no way\n");
        } else {
            cli_print(app, CLI_PLAIN, "%d step%s\n", steps[i], cli_plural((uint64_t)steps[i]));
        }
    }
}

static lw_status measure(cli_app *app, lw_grid *grid, const lw_scenario *scenario,
                         lw_error *error) {
    int32_t *steps = malloc((scenario->count + 1) * sizeof *steps);
    lw_status status = steps
                           ? lw_grid_measure(grid, scenario->queries, scenario->count, steps, error)
                           : lw_fail_memory(error);
    cli_clear_progress(app);
    status = status == LW_OK ? lw_scenario_confirm(scenario, steps, error) : status;
    if (status == LW_OK && scenario->other_name[0]) {
        fprintf(stderr, "note: the scenario calls the map '%s'; it fits this one, so it is used\n",
                scenario->other_name);
    }
    for (size_t i = 0; status == LW_OK && i < scenario->count; i++) {
        status = steps[i] < 0 ? LW_NO : LW_OK;
    }
    if (status <= LW_NO && app->json) {
        char *report = lw_lengths_json(steps, scenario->count);
        status = report ? cli_print_json(app, report, status) : lw_fail_memory(error);
    } else if (status <= LW_NO) {
        print_lengths(app, scenario, steps);
    }
    free(steps);
    return status;
}

lw_status cli_run_scenario(cli_app *app, const char *map_path, const char *scenario_path) {
    lw_map map = {0};
    lw_grid *grid = NULL;
    lw_status status = load_grid(app, map_path, &map, &grid);
    if (status == LW_OK) {
        lw_error error;
        lw_buffer text = {0};
        lw_scenario scenario = {0};
        const char *name = strcmp(map_path, "-") == 0 ? NULL : map_path;
        status = cli_read_file(scenario_path, LW_MAX_TEXT, &text, &error);
        if (status == LW_OK) {
            status = lw_scenario_read(text.text, text.size, &map, name, &scenario, &error);
        }
        lw_buffer_release(&text);
        if (status == LW_OK) {
            status = measure(app, grid, &scenario, &error);
        }
        lw_scenario_release(&scenario);
        status = cli_report(app, scenario_path, status, &error);
    }
    lw_grid_destroy(grid);
    lw_map_release(&map);
    return status;
}

/* The map as a level to draw on, with the player at the start and an exit at the target. */
static lw_status draw_on_map(cli_app *app, const lw_map *map, lw_grid_query query,
                             const lw_path *path, lw_error *error) {
    lw_draft *draft;
    lw_level *level = NULL;
    lw_status status = lw_map_draft_between(app->registry, map, query, &draft, error);
    if (status == LW_OK) {
        status = lw_level_preview(draft, &level, error);
    }
    if (status == LW_OK) {
        cli_print_route(app, level, lw_level_start(level), path);
    }
    lw_level_destroy(level);
    lw_draft_destroy(draft);
    return status;
}

static lw_status answer(cli_app *app, const lw_map *map, lw_grid *grid, lw_grid_query query,
                        lw_path *path, lw_error *error) {
    lw_status status = lw_grid_find(grid, query.from, query.to, path, error);
    if (status > LW_NO) {
        return status;
    }
    lw_obstacle obstacle = lw_obstacle_of_walls(query.from, query.to);
    const lw_obstacle *why = status == LW_NO ? &obstacle : NULL;
    if (app->json) {
        char *report = lw_trip_json(NULL, NULL, path, why);
        return report ? cli_print_json(app, report, status) : lw_fail_memory(error);
    }
    cli_print_trip(app, path, why);
    LW_TRY(draw_on_map(app, map, query, path, error));
    return status;
}

lw_status cli_find_on_map(cli_app *app, const char *map_path, lw_cell from, lw_cell to) {
    lw_map map = {0};
    lw_grid *grid = NULL;
    lw_status status = load_grid(app, map_path, &map, &grid);
    if (status == LW_OK) {
        lw_error error;
        lw_path path;
        status = answer(app, &map, grid, (lw_grid_query){from, to}, &path, &error);
        status = cli_report(app, map_path, status, &error);
        lw_path_release(&path);
    }
    lw_grid_destroy(grid);
    lw_map_release(&map);
    return status;
}

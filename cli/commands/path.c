#include "answer.h"
#include "commands.h"
#include "files/level_files.h"
#include "reports/path_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_lengths(cli_app *app, const lw_scenario *scenario, const int32_t *steps) {
    for (size_t i = 0; i < scenario->count; i++) {
        lw_grid_query query = scenario->queries[i];
        if (steps[i] == LW_NOT_MEASURED) {
            continue;
        }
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
    bool has_lengths = status <= LW_NO;
    for (size_t i = 0; steps && status == LW_STOPPED && i < scenario->count; i++) {
        has_lengths |= steps[i] != LW_NOT_MEASURED;
    }
    if (has_lengths && app->json) {
        char *report = lw_lengths_json(steps, scenario->count);
        status = report ? cli_print_json(app, report, status) : lw_fail_memory(error);
    } else if (has_lengths) {
        print_lengths(app, scenario, steps);
    }
    free(steps);
    return status;
}

static lw_status run_scenario(cli_app *app, const lw_map *map, const char *path) {
    lw_error error;
    lw_grid *grid = NULL;
    lw_status status = lw_grid_create(map->width, map->height, map->open, app->job, &grid, &error);
    LW_TRY(cli_report(app, app->args[0], status, &error));
    lw_buffer text = {0};
    lw_scenario scenario = {0};
    const char *name = strcmp(app->args[0], "-") == 0 ? NULL : app->args[0];
    status = cli_read_file(path, LW_MAX_TEXT, &text, &error);
    if (status == LW_OK) {
        status = lw_scenario_read(text.text, text.size, map, name, &scenario, &error);
    }
    lw_buffer_release(&text);
    if (status == LW_OK) {
        status = measure(app, grid, &scenario, &error);
    }
    lw_scenario_release(&scenario);
    lw_grid_destroy(grid);
    return cli_report(app, path, status, &error);
}

/* The map is made a level to draw on, with the hero at the start and an exit at the target. */
static lw_status draw_on_map(cli_app *app, const lw_map *map, const lw_path_report *found) {
    lw_draft *draft;
    lw_level *level = NULL;
    lw_error error;
    lw_status status = lw_map_draft_between(
        app->registry, map, (lw_grid_query){found->from, found->to}, &draft, &error);
    if (status == LW_OK) {
        status = lw_level_preview(draft, &level, &error);
    }
    if (status == LW_OK) {
        cli_print_route(app, level, lw_level_start(level), &found->path);
    }
    lw_level_destroy(level);
    lw_draft_destroy(draft);
    return cli_report(app, app->args[0], status, &error);
}

static lw_status tell(cli_app *app, const lw_report *report, void *user) {
    const lw_path_report *found = &report->path;
    cli_print_path(app, found);
    if (report->request.map) {
        return draw_on_map(app, report->request.map, found);
    }
    cli_print_route(app, app->level, found->start ? found->start : lw_level_start(app->level),
                    found->has_obstacle ? &found->obstacle.tried : &found->path);
    return LW_OK;
}

static lw_status answer_on_map(cli_app *app, const char *scenario) {
    lw_error error;
    lw_buffer text = {0};
    lw_map map = {0};
    lw_status status = cli_read_file(app->args[0], LW_MAX_TEXT, &text, &error);
    if (status == LW_OK) {
        status = lw_map_read(text.text, text.size, &map, &error);
    }
    lw_buffer_release(&text);
    LW_TRY(cli_report(app, app->args[0], status, &error));
    app->request.map = &map;
    status = scenario ? run_scenario(app, &map, scenario) : cli_answer(app, tell, NULL);
    app->request.map = NULL;
    lw_map_release(&map);
    return status;
}

static lw_status run(cli_app *app) {
    char *scenario = NULL;
    struct poptOption options[] = {{"scen", 0, POPT_ARG_STRING, &scenario, 0,
                                    "measure every row of a Moving AI scenario", "FILE"},
                                   POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, 1));
    if (scenario && app->request.options[0]) {
        return cli_misuse(app, "--scen gives its own cells, so it goes with a map alone");
    }
    if (scenario || cli_has_extension(app->args[0], ".map")) {
        return answer_on_map(app, scenario);
    }
    LW_TRY(cli_load_subject(app));
    return cli_answer(app, tell, NULL);
}

const cli_command cli_path_command = {
    .name = "path",
    .arguments = "LEVEL|MAP",
    .summary = "Find the quickest way to a cell, or say why there is none",
    .details =
        "The whole level is simulated, so the way allows for the plates that it presses and\n"
        "the enemies that it meets. Goals, the budget and the tick limit are ignored.\n"
        "The exit status is 0 when there is a way and 1 when it is proved that there is none.\n\n"
        "Examples:\n"
        "  loopwright path stairway.level --to 3,3\n"
        "  loopwright path rescue.level --villager 1\n"
        "  loopwright path arena.map --from 1,11 --to 40,20\n"
        "  loopwright path arena.map --scen arena.map.scen --json\n",
    .run = run,
    .takes_level = true,
    .is_request = true,
};

#include "commands.h"
#include "files/level_files.h"
#include "map_paths.h"
#include "reports/path_text.h"

#include "base/text.h"
#include "rules/navigation/point_path.h"

typedef struct request {
    char *from, *to, *villager, *scenario;
} request;

/* Reads "X,Y"; NULL is LW_NOWHERE. */
static lw_status read_cell(cli_app *app, const char *option, const char *text, lw_cell *cell) {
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
        return cli_misuse(app, "%s takes a cell as X,Y, such as 3,1; not '%s'", option, text);
    }
    if (place[0] < 0 || place[1] < 0 || place[0] >= LW_MAX_SIDE || place[1] >= LW_MAX_SIDE) {
        return cli_misuse(app, "%s %s is off the map; cells count from 0,0 at the top left", option,
                          text);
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

/* On the board as the trip begins, with the actor where --from has put it. */
static void draw_trip(cli_app *app, const lw_level *level, const lw_trip *trip,
                      const lw_path *path) {
    lw_point_path query;
    if (lw_point_path_begin(&query, level, trip, app->job, NULL) == LW_OK) {
        cli_print_route(app, level, query.start, path);
    }
    lw_point_path_end(&query);
}

static lw_status travel(cli_app *app, const lw_level *level, const lw_trip *trip, lw_error *error) {
    lw_path path;
    lw_obstacle obstacle = {0};
    lw_status status = lw_trip_find(level, trip, app->job, &path, error);
    const lw_obstacle *why = NULL;
    if (status == LW_NO && lw_trip_explain(level, trip, app->job, &obstacle, NULL) == LW_OK) {
        why = &obstacle;
    }
    cli_clear_progress(app);
    if (status <= LW_NO && app->json) {
        char *report = lw_trip_json(level, trip, &path, why);
        status = report ? cli_print_json(app, report, status) : lw_fail_memory(error);
    } else if (status <= LW_NO) {
        cli_print_trip(app, &path, why);
        draw_trip(app, level, trip, why ? &why->tried : &path);
    }
    lw_obstacle_release(&obstacle);
    lw_path_release(&path);
    return status;
}

static lw_status find_on_level(cli_app *app, const request *asked, lw_cell from, lw_cell to) {
    lw_level *level;
    lw_error error;
    LW_TRY(cli_load_level(app, app->args[0], &level));
    lw_trip trip = lw_trip_to(level, to);
    trip.from = from;
    lw_status status =
        asked->villager ? find_villager(level, asked->villager, &trip.actor, &error) : LW_OK;
    if (status == LW_OK) {
        status = travel(app, level, &trip, &error);
    }
    lw_level_destroy(level);
    return cli_report(app, app->args[0], status, &error);
}

static lw_status run(cli_app *app) {
    request asked = {0};
    struct poptOption options[] = {
        {"to", 0, POPT_ARG_STRING, &asked.to, 0, "the cell to reach", "X,Y"},
        {"from", 0, POPT_ARG_STRING, &asked.from, 0, "start on this cell instead", "X,Y"},
        {"villager", 0, POPT_ARG_STRING, &asked.villager, 0,
         "for the Nth villager in reading order; without --to, its way out", "N"},
        {"scen", 0, POPT_ARG_STRING, &asked.scenario, 0,
         "measure every row of a Moving AI scenario", "FILE"},
        POPT_TABLEEND};
    lw_cell from;
    lw_cell to;
    LW_TRY(cli_start(app, options, 1, 1));
    LW_TRY(read_cell(app, "--from", asked.from, &from));
    LW_TRY(read_cell(app, "--to", asked.to, &to));
    if (asked.scenario) {
        return asked.from || asked.to || asked.villager
                   ? cli_misuse(app, "--scen gives its own cells, so it goes with a map alone")
                   : cli_run_scenario(app, app->args[0], asked.scenario);
    }
    if (!asked.to && !asked.villager) {
        return cli_misuse(app,
                          "say where to go with --to X,Y, or give --villager N or --scen FILE");
    }
    if (cli_has_extension(app->args[0], ".map") && !asked.villager) {
        return asked.from ? cli_find_on_map(app, app->args[0], from, to)
                          : cli_misuse(app, "a Moving AI map has no player, so give --from X,Y");
    }
    return find_on_level(app, &asked, from, to);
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
};

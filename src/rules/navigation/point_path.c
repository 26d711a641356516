#include "rules/navigation/point_path.h"

#include "model/model.h"
#include "rules/builtin.h"
#include "rules/navigation/distance_bound.h"
#include "rules/navigation/fixed_graph.h"
#include "rules/navigation/forecast.h"
#include "rules/navigation/unreachable_proof.h"
#include "rules/search_step.h"
#include "walk/paths.h"

#include <stdlib.h>

#include <string.h>

lw_model lw_trip_commands(void) {
    static const lw_model_command commands[] = {
        [LW_UP] = {.name = "up"},
        [LW_RIGHT] = {.name = "right"},
        [LW_DOWN] = {.name = "down"},
        [LW_LEFT] = {.name = "left"},
        [LW_TRIP_WAIT] = {.name = "wait", .idle = true},
    };
    return (lw_model){.commands = commands,
                      .palette_size = LW_COUNT_OF(commands),
                      .command_count = LW_COUNT_OF(commands)};
}

lw_trip lw_trip_to(const lw_level *level, lw_cell to) {
    return (lw_trip){.actor = lw_level_about(level)->actor_count - 1, .from = LW_NOWHERE, .to = to};
}

static bool is_for_player(const lw_point_path *query) {
    return query->trip.actor == lw_player_of(query->layout);
}

static lw_cell place_in(const lw_point_path *query, const void *state) {
    return lw_unpack_cell(lw_place_of(query->layout, state, query->trip.actor));
}

bool lw_point_path_move(const lw_point_path *query, lw_world *world, int command) {
    static const lw_kind *const kinds[] = {&lw_up_kind, &lw_right_kind, &lw_down_kind,
                                           &lw_left_kind, &lw_wait_kind};
    lw_action action = lw_action_of(kinds[command]);
    if (is_for_player(query)) {
        world->ignores_goals = true;
        return lw_search_step(world, &action) == LW_STEP_GOES_ON;
    }
    lw_forecast_step(world, query->trip.actor, action.direction);
    return lw_is_present(world, query->trip.actor);
}

static lw_step step(void *opened, void *state, int command) {
    const lw_point_path *query = opened;
    lw_world world = {.layout = query->layout, .state = state, .scratch = query->scratch};
    bool goes_on = lw_point_path_move(query, &world, command);
    if (world.failed) {
        return LW_STEP_STOPPED;
    }
    bool left = !is_for_player(query) &&
                lw_place_of(query->layout, state, query->trip.actor) == LW_PLACE_LEFT;
    if ((goes_on || left) &&
        lw_same_cell(left ? world.left_from : place_in(query, state), query->trip.to)) {
        return LW_STEP_WON;
    }
    return goes_on ? LW_STEP_GOES_ON : LW_STEP_LOST;
}

/* The tick that arrives is charged unless it wins the game, so the model is won by one more tick,
 * which does nothing. */
static lw_step step_in_play(void *opened, void *state, int command) {
    const lw_point_path *query = opened;
    if (lw_same_cell(place_in(query, state), query->trip.to)) {
        return LW_STEP_WON;
    }
    lw_step result = query->layout->model->step(query->scratch, state, command);
    bool arrived = lw_same_cell(place_in(query, state), query->trip.to);
    return result == LW_STEP_WON && !arrived ? LW_STEP_LOST : result;
}

static lw_cell cell(void *opened, const void *state) {
    const lw_point_path *query = opened;
    bool left = lw_place_of(query->layout, state, query->trip.actor) == LW_PLACE_LEFT;
    return left ? query->trip.to : place_in(query, state);
}

uint32_t lw_point_path_bound(lw_point_path *query, lw_cell cell) {
    lw_job *job = query->scratch->job;
    if (!query->reach && lw_job_stop_code(job) == LW_E_NONE) {
        query->reach = lw_distance_bounds(query->layout, job, query->trip.to, query->trip.in_play);
    }
    return query->reach ? query->reach[lw_cell_index(query->layout, cell)] : 0;
}

static uint32_t estimate(void *opened, const void *state) {
    return lw_point_path_bound(opened, place_in(opened, state));
}

static uint64_t touches(void *opened, lw_cell at) {
    return lw_graph_touches(((lw_point_path *)opened)->scratch, at);
}

static void arrange(void *opened, void *state, lw_cell at, uint64_t switches) {
    lw_graph_arrange(((lw_point_path *)opened)->scratch, state, at, switches);
}

static bool graph(void *opened, const void *state, lw_graph *found) {
    lw_point_path *query = opened;
    if (query->trip.in_play || !lw_map_graph(query->scratch, state, found)) {
        return false;
    }
    query->scratch->ground[lw_cell_index(query->layout, query->trip.to)] = LW_GROUND_EVENTFUL;
    found->touches = touches;
    found->arrange = arrange;
    return true;
}

static lw_status check_end(const lw_layout *layout, lw_cell end, const char *name,
                           lw_error *error) {
    const lw_tile *tile = lw_tile_at(layout, end);
    if (tile && !(tile->part.kind->flags & LW_SOLID)) {
        return LW_OK;
    }
    return lw_fail_at_cell(error, name, end, layout->width, layout->height,
                           tile ? tile->part.kind->name : "void");
}

static lw_status check_trip(const lw_layout *layout, const lw_trip *trip, lw_error *error) {
    bool is_player = trip->actor == lw_player_of(layout);
    if (trip->actor < layout->role_start[LW_VILLAGER] || trip->actor > lw_player_of(layout) ||
        (trip->in_play && !is_player)) {
        return lw_fail(error, LW_E_ARGUMENT, "actor %d is not the player%s", trip->actor,
                       trip->in_play ? "" : " or a villager");
    }
    if (!lw_same_cell(trip->from, LW_NOWHERE)) {
        LW_TRY(check_end(layout, trip->from, "start", error));
    }
    bool to_any_exit = !is_player && lw_same_cell(trip->to, LW_NOWHERE);
    return to_any_exit ? LW_OK : check_end(layout, trip->to, "target", error);
}

static lw_status place_actor(lw_point_path *query, lw_error *error) {
    const lw_layout *layout = query->layout;
    const lw_trip *trip = &query->trip;
    for (int i = layout->role_start[LW_VILLAGER]; i < lw_player_of(layout); i++) {
        lw_field_set(query->start, layout->actors[i].mood, 0);
    }
    lw_world world = lw_resting_world(layout, query->start);
    if (lw_same_cell(trip->from, LW_NOWHERE)) {
        return lw_is_present(&world, trip->actor)
                   ? LW_OK
                   : lw_fail(error, LW_E_ARGUMENT, "actor %d is not on the board", trip->actor);
    }
    int other = lw_occupant(&world, trip->from);
    if (other != LW_NOBODY && other != trip->actor) {
        return lw_fail(error, LW_E_BAD_VALUE, "the start %d,%d is taken by the %s", trip->from.x,
                       trip->from.y, layout->actors[other].part.kind->name);
    }
    query->start[layout->actors[trip->actor].place_word] = lw_pack_cell(trip->from);
    return LW_OK;
}

static lw_model model_of(lw_point_path *query) {
    const lw_model *game = lw_level_model(query->layout->level);
    lw_model model = lw_trip_commands();
    if (query->trip.in_play) {
        model = (lw_model){.commands = game->commands,
                           .palette_size = game->palette_size,
                           .command_count = game->palette_size,
                           .has_budget = game->has_budget,
                           .has_tick_limit = game->has_tick_limit,
                           .budget = game->budget,
                           .ticks = game->ticks};
    }
    model.rules = query;
    model.state_size = game->state_size;
    model.start = query->start;
    model.step = query->trip.in_play ? step_in_play : step;
    model.cell = cell;
    model.estimate = estimate;
    model.graph = graph;
    return model;
}

lw_status lw_point_path_begin(lw_point_path *query, const lw_level *level, const lw_trip *trip,
                              lw_job *job, lw_error *error) {
    const lw_layout *layout = lw_layout_of(level);
    *query = (lw_point_path){.layout = layout, .trip = *trip};
    if (!layout) {
        return lw_fail(
            error, LW_E_UNSUPPORTED,
            "only the built-in rules can ignore their goals to find a path between cells");
    }
    LW_TRY(check_trip(layout, trip, error));
    if (lw_job_should_stop(job)) {
        return lw_job_fail(job, error);
    }
    query->scratch = lw_scratch_create(layout, job);
    query->start =
        lw_duplicate(trip->origin.state ? trip->origin.state : layout->start, layout->state_size);
    if (!query->scratch || !query->start) {
        return lw_fail_memory(error);
    }
    query->model = model_of(query);
    return place_actor(query, error);
}

void lw_point_path_end(lw_point_path *query) {
    if (query->scratch) {
        lw_job_free(query->scratch->job, query->reach);
    }
    lw_scratch_destroy(query->scratch);
    free(query->start);
}

static lw_status stay(lw_cell at, lw_job *job, lw_path *path, lw_error *error) {
    path->cells = lw_duplicate(&at, sizeof at);
    return path->cells && lw_path_begin(path, 0, job) ? LW_OK : lw_fail_memory(error);
}

static lw_status travel(lw_point_path *query, lw_job *job, lw_path *path, lw_error *error) {
    const lw_trip *trip = &query->trip;
    lw_world world = {.layout = query->layout, .state = query->start, .scratch = query->scratch};
    lw_cell start = place_in(query, query->start);
    if (lw_same_cell(start, trip->to)) {
        return stay(start, job, path, error);
    }
    if (lw_same_cell(trip->to, LW_NOWHERE)) {
        lw_status status = lw_trace_plan(&world, trip->actor, path);
        if (status != LW_STOPPED) {
            return status;
        }
        return world.failed ? lw_model_fail(job, error) : lw_fail_memory(error);
    }
    if (!is_for_player(query)) {
        lw_await_turn(&world, trip->actor);
    }
    if (world.failed || !lw_is_present(&world, trip->actor)) {
        return world.failed ? lw_model_fail(job, error) : LW_NO;
    }
    if (lw_proves_unreachable(query->scratch, query->start, trip->actor, trip->to)) {
        return LW_NO;
    }
    lw_origin origin = {.tally = trip->origin.tally};
    LW_TRY(lw_path_find(&query->model, &origin, job, path, error));
    path->cells[0] = start;
    path->steps -= trip->in_play && lw_same_cell(path->cells[path->steps - 1], trip->to);
    return LW_OK;
}

lw_status lw_trip_start(const lw_level *level, const lw_trip *trip, lw_job *job, void *state,
                        lw_error *error) {
    lw_point_path query;
    lw_status status = lw_point_path_begin(&query, level, trip, job, error);
    if (status == LW_OK) {
        memcpy(state, query.start, lw_level_model(level)->state_size);
    }
    lw_point_path_end(&query);
    return status;
}

lw_status lw_trip_find(const lw_level *level, const lw_trip *trip, lw_job *job, lw_path *path,
                       lw_error *error) {
    *path = (lw_path){0};
    lw_point_path query;
    lw_status status = lw_point_path_begin(&query, level, trip, job, error);
    if (status == LW_OK) {
        status = travel(&query, job, path, error);
    }
    if (status > LW_NO) {
        lw_path_release(path);
    }
    lw_point_path_end(&query);
    return status;
}

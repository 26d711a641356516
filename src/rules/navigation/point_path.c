#include "rules/navigation/point_path.h"

#include "model/model.h"
#include "rules/builtin.h"
#include "rules/level_model.h"
#include "rules/navigation/distance_bound.h"
#include "rules/navigation/forecast.h"
#include "rules/navigation/level_graph.h"
#include "rules/navigation/unreachable_proof.h"
#include "walk/paths.h"

#include <stdlib.h>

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
    return (lw_trip){.actor = lw_player_of(level), .from = LW_NOWHERE, .to = to};
}

static bool is_for_player(const lw_journey *journey) {
    return journey->trip.actor == lw_player_of(journey->level);
}

static lw_cell place_in(const lw_journey *journey, const void *state) {
    return lw_unpack_cell(lw_place_of(journey->level, state, journey->trip.actor));
}

bool lw_journey_move(const lw_journey *journey, lw_world *world, int command) {
    static const lw_kind *const kinds[] = {&lw_up_kind, &lw_right_kind, &lw_down_kind,
                                           &lw_left_kind, &lw_wait_kind};
    lw_action action = lw_action_of(kinds[command]);
    if (is_for_player(journey)) {
        world->ignores_goals = true;
        return lw_search_step(world, &action) == LW_STEP_GOES_ON;
    }
    lw_forecast_step(world, journey->trip.actor, action.direction);
    return lw_is_present(world, journey->trip.actor);
}

static lw_step step(void *opened, void *state, int command) {
    const lw_journey *journey = opened;
    lw_world world = {.level = journey->level, .state = state, .context = journey->context};
    bool goes_on = lw_journey_move(journey, &world, command);
    if (world.failed) {
        return LW_STEP_STOPPED;
    }
    bool left = !is_for_player(journey) &&
                lw_place_of(journey->level, state, journey->trip.actor) == LW_PLACE_LEFT;
    if ((goes_on || left) &&
        lw_same_cell(left ? world.left_from : place_in(journey, state), journey->trip.to)) {
        return LW_STEP_WON;
    }
    return goes_on ? LW_STEP_GOES_ON : LW_STEP_LOST;
}

/* The tick that arrives is charged unless it wins the game, so the model is won by one more tick,
 * which does nothing. */
static lw_step step_in_play(void *opened, void *state, int command) {
    const lw_journey *journey = opened;
    if (lw_same_cell(place_in(journey, state), journey->trip.to)) {
        return LW_STEP_WON;
    }
    lw_step result = journey->level->model.step(journey->context, state, command);
    bool arrived = lw_same_cell(place_in(journey, state), journey->trip.to);
    return result == LW_STEP_WON && !arrived ? LW_STEP_LOST : result;
}

static lw_cell cell(void *opened, const void *state) {
    const lw_journey *journey = opened;
    bool left = lw_place_of(journey->level, state, journey->trip.actor) == LW_PLACE_LEFT;
    return left ? journey->trip.to : place_in(journey, state);
}

uint32_t lw_journey_reach(lw_journey *journey, lw_cell cell) {
    lw_job *job = journey->context->job;
    if (!journey->reach && lw_job_stop_code(job) == LW_E_NONE) {
        journey->reach = lw_reach_map(journey->level, job, journey->trip.to, journey->trip.in_play);
    }
    return journey->reach ? journey->reach[lw_cell_index(journey->level, cell)] : 0;
}

static uint32_t estimate(void *opened, const void *state) {
    return lw_journey_reach(opened, place_in(opened, state));
}

static uint64_t touches(void *opened, lw_cell at) {
    return lw_graph_touches(((lw_journey *)opened)->context, at);
}

static void arrange(void *opened, void *state, lw_cell at, uint64_t switches) {
    lw_graph_arrange(((lw_journey *)opened)->context, state, at, switches);
}

static bool graph(void *opened, const void *state, lw_graph *found) {
    lw_journey *journey = opened;
    if (journey->trip.in_play || !lw_map_graph(journey->context, state, found)) {
        return false;
    }
    journey->context->ground[lw_cell_index(journey->level, journey->trip.to)] = LW_GROUND_EVENTFUL;
    found->touches = touches;
    found->arrange = arrange;
    return true;
}

static lw_status check_end(const lw_level *level, lw_cell end, const char *name, lw_error *error) {
    const lw_tile *tile = lw_tile_at(level, end);
    if (tile && !(tile->part.kind->flags & LW_SOLID)) {
        return LW_OK;
    }
    return lw_fail_at_cell(error, name, end, level->info.width, level->info.height,
                           tile ? tile->part.kind->name : "void");
}

static lw_status check_trip(const lw_level *level, const lw_trip *trip, lw_error *error) {
    bool is_player = trip->actor == lw_player_of(level);
    if (trip->actor < level->role_start[LW_VILLAGER] || trip->actor > lw_player_of(level) ||
        (trip->in_play && !is_player)) {
        return lw_fail(error, LW_E_ARGUMENT, "actor %d is not the player%s", trip->actor,
                       trip->in_play ? "" : " or a villager");
    }
    if (!lw_same_cell(trip->from, LW_NOWHERE)) {
        LW_TRY(check_end(level, trip->from, "start", error));
    }
    bool to_any_exit = !is_player && lw_same_cell(trip->to, LW_NOWHERE);
    return to_any_exit ? LW_OK : check_end(level, trip->to, "target", error);
}

static lw_status place_actor(lw_journey *journey, lw_error *error) {
    const lw_level *level = journey->level;
    const lw_trip *trip = &journey->trip;
    for (int i = level->role_start[LW_VILLAGER]; i < lw_player_of(level); i++) {
        lw_field_set(journey->start, level->actors[i].mood, 0);
    }
    lw_world world = lw_resting_world(level, journey->start);
    if (lw_same_cell(trip->from, LW_NOWHERE)) {
        return lw_is_present(&world, trip->actor)
                   ? LW_OK
                   : lw_fail(error, LW_E_ARGUMENT, "actor %d is not on the board", trip->actor);
    }
    int other = lw_occupant(&world, trip->from);
    if (other != LW_NOBODY && other != trip->actor) {
        return lw_fail(error, LW_E_BAD_VALUE, "the start %d,%d is taken by the %s", trip->from.x,
                       trip->from.y, level->actors[other].part.kind->name);
    }
    journey->start[level->actors[trip->actor].place_word] = lw_pack_cell(trip->from);
    return LW_OK;
}

static lw_model model_of(lw_journey *journey) {
    const lw_model *game = &journey->level->model;
    lw_model model = lw_trip_commands();
    if (journey->trip.in_play) {
        model = (lw_model){.commands = game->commands,
                           .palette_size = game->palette_size,
                           .command_count = game->palette_size,
                           .has_budget = game->has_budget,
                           .has_tick_limit = game->has_tick_limit,
                           .budget = game->budget,
                           .ticks = game->ticks};
    }
    model.rules = journey;
    model.state_size = game->state_size;
    model.start = journey->start;
    model.step = journey->trip.in_play ? step_in_play : step;
    model.cell = cell;
    model.estimate = estimate;
    model.graph = graph;
    return model;
}

lw_status lw_journey_begin(lw_journey *journey, const lw_level *level, const lw_trip *trip,
                           lw_job *job, lw_error *error) {
    *journey = (lw_journey){.level = level, .trip = *trip};
    LW_TRY(check_trip(level, trip, error));
    if (lw_job_should_stop(job)) {
        return lw_job_fail(job, error);
    }
    journey->context = lw_context_create(level, job);
    journey->start = lw_duplicate(trip->origin.state ? trip->origin.state : level->start,
                                  level->info.state_size);
    if (!journey->context || !journey->start) {
        return lw_fail_memory(error);
    }
    journey->model = model_of(journey);
    return place_actor(journey, error);
}

void lw_journey_end(lw_journey *journey) {
    if (journey->context) {
        lw_job_free(journey->context->job, journey->reach);
    }
    lw_context_destroy(journey->context);
    free(journey->start);
}

static lw_status stay(lw_cell at, lw_job *job, lw_path *path, lw_error *error) {
    path->cells = lw_duplicate(&at, sizeof at);
    return path->cells && lw_path_begin(path, 0, job) ? LW_OK : lw_fail_memory(error);
}

static lw_status travel(lw_journey *journey, lw_job *job, lw_path *path, lw_error *error) {
    const lw_trip *trip = &journey->trip;
    lw_world world = {
        .level = journey->level, .state = journey->start, .context = journey->context};
    lw_cell start = place_in(journey, journey->start);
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
    if (!is_for_player(journey)) {
        lw_await_turn(&world, trip->actor);
    }
    if (world.failed || !lw_is_present(&world, trip->actor)) {
        return world.failed ? lw_model_fail(job, error) : LW_NO;
    }
    if (lw_is_confined(journey->context, journey->start, trip->actor, trip->to)) {
        return LW_NO;
    }
    lw_origin origin = {.tally = trip->origin.tally};
    LW_TRY(lw_path_find(&journey->model, &origin, job, path, error));
    path->cells[0] = start;
    path->steps -= trip->in_play && lw_same_cell(path->cells[path->steps - 1], trip->to);
    return LW_OK;
}

lw_status lw_trip_find(const lw_level *level, const lw_trip *trip, lw_job *job, lw_path *path,
                       lw_error *error) {
    *path = (lw_path){0};
    lw_journey journey;
    lw_status status = lw_journey_begin(&journey, level, trip, job, error);
    if (status == LW_OK) {
        status = travel(&journey, job, path, error);
    }
    if (status > LW_NO) {
        lw_path_release(path);
    }
    lw_journey_end(&journey);
    return status;
}

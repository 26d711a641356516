/* A villager's whole way out, for showing to players. */
#include "model/model.h"
#include "rules/navigation/forecast.h"
#include "rules/phases.h"
#include "rules/scratch.h"

#include <stdlib.h>

void lw_await_turn(lw_world *world, int villager) {
    lw_tiles_act(world);
    lw_enemies_act(world);
    lw_villagers_act(world, villager);
}

lw_status lw_trace_plan(lw_world *world, int villager, lw_path *path) {
    lw_cell start = lw_world_place(world, villager);
    if (!lw_is_present(world, villager)) {
        return LW_NO;
    }
    lw_await_turn(world, villager);
    uint32_t steps = lw_is_present(world, villager) ? lw_forecast(world, villager).steps : 1;
    if (steps == LW_NEVER || lw_place_of(world->layout, world->state, villager) == LW_PLACE_DEAD) {
        return world->failed ? LW_STOPPED : LW_NO;
    }
    *path = (lw_path){.steps = steps,
                      .commands = malloc(steps),
                      .cells = malloc(((size_t)steps + 1) * sizeof *path->cells)};
    if (!path->commands || !path->cells) {
        return LW_STOPPED;
    }
    path->cells[0] = start;
    for (size_t step = 0; step < steps && !world->failed; step++) {
        int direction = LW_NO_DIRECTION;
        if (lw_is_present(world, villager)) {
            direction = lw_forecast(world, villager).direction;
            lw_forecast_step(world, villager, direction);
        }
        path->commands[step] = (uint8_t)(direction == LW_NO_DIRECTION ? LW_TRIP_WAIT : direction);
        path->cells[step + 1] =
            step + 1 < steps ? lw_world_place(world, villager) : world->left_from;
    }
    return world->failed ? LW_STOPPED : LW_OK;
}

lw_status lw_show_plan(void *opened, const void *state, int villager, lw_cell **cells,
                       size_t *count, lw_error *error) {
    lw_scratch *scratch = opened;
    const lw_layout *layout = scratch->layout;
    const lw_part *part = lw_actor_part(layout, villager);
    if (!part || part->kind->role != LW_VILLAGER) {
        return lw_fail(error, LW_E_ARGUMENT, "actor %d is not a villager", villager);
    }
    lw_world world = {
        .layout = layout, .state = lw_duplicate(state, layout->state_size), .scratch = scratch};
    lw_path path = {0};
    lw_status status = world.state ? lw_trace_plan(&world, villager, &path) : LW_STOPPED;
    if (status == LW_OK) {
        *cells = path.cells;
        *count = path.steps + 1;
        path.cells = NULL;
    }
    lw_path_release(&path);
    free(world.state);
    if (world.failed) {
        return lw_model_fail(scratch->job, error);
    }
    return status == LW_STOPPED ? lw_fail_memory(error) : status;
}

/* A villager's whole way out, for showing to players. */
#include "rules/context.h"
#include "rules/forecast.h"
#include "rules/phases.h"
#include "search/model.h"

#include <stdlib.h>

static lw_status trace_plan(lw_world *world, int villager, lw_cell **cells, size_t *count) {
    lw_cell start = lw_world_place(world, villager);
    if (!lw_is_present(world, villager)) {
        return LW_NO;
    }
    lw_tiles_act(world);
    lw_enemies_act(world);
    lw_villagers_act(world, villager);
    lw_plan plan = {.steps = 1};
    if (lw_is_present(world, villager)) {
        plan = lw_forecast(world, villager);
    }
    if (plan.steps == LW_NEVER ||
        lw_place_of(world->level, world->state, villager) == LW_PLACE_DEAD) {
        return LW_NO;
    }
    *cells = malloc(((size_t)plan.steps + 1) * sizeof **cells);
    if (!*cells) {
        return LW_STOPPED;
    }
    (*cells)[(*count)++] = start;
    while (lw_is_present(world, villager) && !world->failed) {
        lw_forecast_step(world, villager, lw_forecast(world, villager).direction);
        if (lw_is_present(world, villager)) {
            (*cells)[(*count)++] = lw_world_place(world, villager);
        }
    }
    if (!world->failed) {
        (*cells)[(*count)++] = world->left_from;
    }
    return LW_OK;
}

lw_status lw_villager_plan(lw_context *context, const void *state, int villager, lw_cell **cells,
                           size_t *count, lw_error *error) {
    const lw_level *level = context->level;
    const lw_part *part = lw_level_actor(level, villager);
    *cells = NULL;
    *count = 0;
    if (!part || part->kind->role != LW_VILLAGER) {
        return lw_fail(error, LW_E_ARGUMENT, "actor %d is not a villager", villager);
    }
    lw_world world = {
        .level = level, .state = lw_duplicate(state, level->info.state_size), .context = context};
    lw_status status = world.state ? trace_plan(&world, villager, cells, count) : LW_STOPPED;
    free(world.state);
    if (world.failed) {
        free(*cells);
        *cells = NULL;
        *count = 0;
        return lw_model_fail(context->job, error);
    }
    return status == LW_STOPPED ? lw_fail_memory(error) : status;
}

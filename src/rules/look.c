/* How a state looks to a front end. */
#include "rules/look.h"

#include "base/hash.h"
#include "rules/context.h"
#include "rules/registry.h"

#include <string.h>

static const char *variant_of(const lw_world *world, const lw_part *part) {
    return part->kind->variant ? part->kind->variant(world, part) : NULL;
}

lw_look lw_state_tile(const lw_level *level, const void *state, lw_cell cell) {
    lw_look look = {.direction = LW_NO_DIRECTION, .mark = -1, .cell = cell};
    const lw_tile *tile = lw_tile_at(level, cell);
    if (tile) {
        lw_world world = lw_resting_world(level, state);
        int arrow = lw_kind_option_of_type(tile->part.kind, LW_OPTION_DIRECTION);
        look.kind = tile->part.kind;
        look.variant = variant_of(&world, &tile->part);
        look.direction = arrow < 0 ? LW_NO_DIRECTION : tile->part.option[arrow];
        look.mark = tile->mark;
    }
    return look;
}

lw_look lw_state_actor(const lw_level *level, const void *state, int actor) {
    lw_look look = {.direction = LW_NO_DIRECTION, .mark = -1, .cell = LW_NOWHERE};
    lw_world world = lw_resting_world(level, state);
    if (lw_level_actor(level, actor) && lw_is_present(&world, actor)) {
        const lw_actor *slot = &level->actors[actor];
        look.kind = slot->part.kind;
        look.variant = variant_of(&world, &slot->part);
        look.direction = slot->facing.mask ? lw_world_facing(&world, actor) : LW_NO_DIRECTION;
        look.mark = slot->mark;
        look.cell = lw_world_place(&world, actor);
    }
    return look;
}

bool lw_state_channel(const lw_level *level, const void *state, int channel) {
    lw_world world = lw_resting_world(level, state);
    return lw_level_channel_name(level, channel) && lw_world_channel(&world, channel);
}

uint32_t lw_state_counter(const lw_level *level, const void *state, int counter) {
    return lw_level_counter_name(level, counter)
               ? lw_field_get(state, level->counters[counter].field)
               : 0;
}

bool lw_state_goal_met(const lw_level *level, const void *state, int goal) {
    lw_world world = lw_resting_world(level, state);
    return goal >= 0 && goal < level->info.goal_count && level->info.goals[goal]->met(&world);
}

int lw_state_aim(const lw_level *level, const void *state, int command) {
    if (command < 0 || command >= level->info.palette_size ||
        level->actions[command].direction == LW_NO_DIRECTION) {
        return LW_NO_DIRECTION;
    }
    int facing = (int)lw_field_get(state, level->actors[lw_player_of(level)].facing);
    return (level->actions[command].direction + facing) & 3;
}

uint64_t lw_state_hash(const lw_level *level, const void *state) {
    return lw_hash(state, level->info.state_size);
}

static void show(lw_world *world, const lw_part *part, int actor, const char **shown) {
    const char *variant = variant_of(world, part);
    bool same = variant == *shown || (variant && *shown && strcmp(variant, *shown) == 0);
    *shown = variant;
    if (!same && !world->resting) {
        lw_event event = actor == LW_NOBODY ? lw_actor_event(LW_EVENT_TILE_LOOK, actor, part->cell)
                                            : lw_actor_event(LW_EVENT_ACTOR_LOOK, actor,
                                                             lw_world_place(world, actor));
        event.name = variant;
        event.cause = part->kind;
        lw_world_emit(world, &event);
    }
}

void lw_note_looks(lw_world *world) {
    const lw_level *level = world->level;
    if (world->events->without_looks || world->failed) {
        return;
    }
    const char **shown = world->context->shown_variants;
    for (size_t i = 1; i < level->tile_count; i++) {
        show(world, &level->tiles[i].part, LW_NOBODY, &shown[i]);
    }
    for (int actor = 0; actor < level->info.actor_count; actor++) {
        if (lw_is_present(world, actor)) {
            show(world, &level->actors[actor].part, actor,
                 &shown[level->tile_count + (size_t)actor]);
        }
    }
}

void lw_remember_looks(lw_world *world) {
    const lw_level *level = world->level;
    lw_context *context = world->context;
    for (int channel = 0; channel < level->info.channel_count; channel++) {
        context->shown_channels[channel] = lw_world_channel(world, channel);
    }
    if (!world->events->without_looks && !context->shown_variants) {
        context->shown_variants = lw_job_alloc(
            context->job, level->tile_count + (size_t)level->info.actor_count, sizeof(char *));
        world->failed = !context->shown_variants;
    }
    world->resting = true;
    lw_note_looks(world);
    world->resting = false;
}

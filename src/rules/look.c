/* How a state looks to a front end. */
#include "rules/look.h"

#include "level/colour.h"
#include "level/registry.h"
#include "rules/builtin.h"
#include "rules/navigation/forecast.h"
#include "rules/phases.h"
#include "rules/scratch.h"

#include <string.h>

static const char *variant_of(const lw_world *world, const lw_part *part) {
    return part->kind->variant ? part->kind->variant(world, part) : NULL;
}

/* NULL where the layer has nothing, or the floor that an item stands in for. */
static const lw_tile *tile_on(const lw_layout *layout, lw_cell cell, int layer) {
    const lw_tile *tile = lw_tile_at(layout, cell);
    if (!tile || layer == LW_ACTOR_LAYER) {
        return NULL;
    }
    if (tile->part.kind->category == LW_ITEM) {
        return layer == LW_ITEM_LAYER ? tile : NULL;
    }
    return layer == LW_ITEM_LAYER ? tile->item : tile;
}

static lw_look piece_look(const void *layout, const void *state, lw_cell cell, int layer) {
    const lw_tile *tile = tile_on(layout, cell, layer);
    if (!tile) {
        bool is_floor = layer == LW_TILE_LAYER && lw_tile_at(layout, cell);
        return lw_look_of(is_floor ? &lw_floor_kind : NULL, cell);
    }
    lw_world world = lw_resting_world(layout, state);
    int arrow = lw_kind_option_of_type(tile->part.kind, LW_OPTION_DIRECTION);
    bool is_paint = tile->part.kind == &lw_paint_kind;
    return (lw_look){.kind = tile->part.kind,
                     .variant =
                         is_paint ? lw_mark_colour(tile->mark) : variant_of(&world, &tile->part),
                     .direction = arrow < 0 ? LW_NO_DIRECTION : tile->part.option[arrow],
                     .mark = tile->mark,
                     .cell = cell};
}

static bool is_fixed(const void *layout, lw_cell cell, int layer) {
    const lw_tile *tile = tile_on(layout, cell, layer);
    return !tile || !tile->part.kind->variant;
}

static lw_look actor_look(const void *layout, const void *state, int actor) {
    lw_world world = lw_resting_world(layout, state);
    if (!lw_is_present(&world, actor)) {
        return lw_look_of(NULL, LW_NOWHERE);
    }
    const lw_actor *slot = &world.layout->actors[actor];
    return (lw_look){.kind = slot->part.kind,
                     .variant = variant_of(&world, &slot->part),
                     .direction =
                         slot->facing.mask ? lw_world_facing(&world, actor) : LW_NO_DIRECTION,
                     .mark = slot->mark,
                     .cell = lw_world_place(&world, actor)};
}

static uint32_t counter(const void *rules, const void *state, int index) {
    return lw_field_get(state, ((const lw_layout *)rules)->counters[index]);
}

static bool goal_met(const void *layout, const void *state, const lw_kind *goal) {
    lw_world world = lw_resting_world(layout, state);
    return lw_goal_is_met(&world, goal);
}

static int aim(const void *layout, const void *state, const lw_kind *command) {
    lw_world world = lw_resting_world(layout, state);
    int direction = lw_action_of(command).direction;
    return direction == LW_NO_DIRECTION
               ? direction
               : (direction + lw_world_facing(&world, lw_player_of(layout))) & 3;
}

static lw_outcome loss(const void *layout, const void *state) {
    lw_world world = lw_resting_world(layout, state);
    return lw_casualty(&world);
}

/* The hero is taken off the board, unless it is holding a plate down. Villagers stay still. */
static bool pass(void *opened, void *state, lw_events *events) {
    lw_scratch *scratch = opened;
    const lw_layout *layout = scratch->layout;
    lw_world world = {.layout = layout, .state = state, .scratch = scratch, .events = events};
    const lw_tile *tile = lw_tile_at(layout, lw_world_place(&world, lw_player_of(layout)));
    if (tile && tile->held_channel < 0) {
        lw_remove_actor(&world, lw_player_of(layout), LW_PLACE_LEFT);
    }
    lw_remember_looks(&world);
    lw_note_looks(&world);
    lw_tiles_act(&world);
    lw_note_looks(&world);
    lw_enemies_act(&world);
    lw_note_looks(&world);
    lw_advance_clocks(&world);
    return !world.failed;
}

lw_looks lw_layout_looks(const lw_layout *layout) {
    return (lw_looks){.piece = piece_look,
                      .is_fixed = is_fixed,
                      .actor_count = layout->actor_count,
                      .actor = actor_look,
                      .counter_count = layout->counter_count,
                      .counter_names = layout->counter_names,
                      .counter = counter,
                      .goal_met = goal_met,
                      .aim = aim,
                      .loss = loss,
                      .plan = lw_show_plan,
                      .pass = pass};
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
        event.kind = event.cause = part->kind;
        lw_world_emit(world, &event);
    }
}

void lw_note_looks(lw_world *world) {
    const lw_layout *layout = world->layout;
    if (world->events->without_looks || world->failed) {
        return;
    }
    const char **shown = world->scratch->shown_variants;
    for (size_t i = 1; i < layout->tile_count; i++) {
        show(world, &layout->tiles[i].part, LW_NOBODY, &shown[i]);
    }
    for (int actor = 0; actor < layout->actor_count; actor++) {
        if (lw_is_present(world, actor)) {
            show(world, &layout->actors[actor].part, actor,
                 &shown[layout->tile_count + (size_t)actor]);
        }
    }
}

void lw_remember_looks(lw_world *world) {
    const lw_layout *layout = world->layout;
    lw_scratch *scratch = world->scratch;
    for (int channel = 0; channel < layout->channel_count; channel++) {
        scratch->shown_channels[channel] = lw_world_channel(world, channel);
    }
    if (!world->events->without_looks && !scratch->shown_variants) {
        scratch->shown_variants = lw_job_alloc(
            scratch->job, layout->tile_count + (size_t)layout->actor_count, sizeof(char *));
        world->failed = !scratch->shown_variants;
    }
    world->resting = true;
    lw_note_looks(world);
    world->resting = false;
}

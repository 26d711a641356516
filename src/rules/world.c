/* Reading a world, and the plain changes to it. */
#include "rules/world_data.h"

#include <string.h>

const lw_level *lw_world_level(const lw_world *world) {
    return world->layout->level;
}

const lw_part *lw_world_tile(const lw_world *world, lw_cell cell) {
    return lw_tile_part(world->layout, cell);
}

uint32_t lw_world_get(const lw_world *world, lw_field field) {
    return lw_field_get(world->state, field);
}

void lw_world_set(lw_world *world, lw_field field, uint32_t value) {
    lw_field_set(world->state, field, value);
}

uint32_t lw_world_counter(const lw_world *world, const char *name) {
    const lw_layout *layout = world->layout;
    for (int i = 0; i < layout->counter_count; i++) {
        if (layout->counter_names[i] == name || strcmp(layout->counter_names[i], name) == 0) {
            return lw_field_get(world->state, layout->counters[i]);
        }
    }
    return 0;
}

void lw_world_count(lw_world *world, lw_event_type type, int actor, lw_field counter, int change) {
    lw_field_set(world->state, counter, lw_field_get(world->state, counter) + (uint32_t)change);
    for (int i = 0; world->events && i < world->layout->counter_count; i++) {
        lw_field known = world->layout->counters[i];
        if (known.word == counter.word && known.shift == counter.shift) {
            lw_event event = lw_actor_event(type, actor, lw_world_place(world, actor));
            event.name = world->layout->counter_names[i];
            event.value = lw_field_get(world->state, counter);
            event.matters = true;
            lw_world_emit(world, &event);
        }
    }
}

lw_cell lw_world_place(const lw_world *world, int actor) {
    if (actor < 0) {
        return LW_NOWHERE;
    }
    return lw_unpack_cell(lw_place_of(world->layout, world->state, actor));
}

int lw_world_actor_at(const lw_world *world, lw_cell cell) {
    return lw_in_map(world->layout, cell) ? lw_occupant(world, cell) : LW_NOBODY;
}

int lw_world_actor_of(const lw_world *world, const lw_part *self) {
    return (int)((const lw_actor *)self - world->layout->actors);
}

lw_role lw_world_role(const lw_world *world, int actor) {
    return world->layout->actors[actor].part.kind->role;
}

int lw_world_player(const lw_world *world) {
    return lw_player_of(world->layout);
}

int lw_world_facing(const lw_world *world, int actor) {
    return actor < 0 ? LW_UP : (int)lw_field_get(world->state, world->layout->actors[actor].facing);
}

bool lw_world_any(const lw_world *world, lw_role role) {
    const int *start = &world->layout->role_start[role];
    for (int actor = start[0]; actor < start[1]; actor++) {
        if (lw_is_present(world, actor)) {
            return true;
        }
    }
    return false;
}

bool lw_world_all_left(const lw_world *world, lw_role role) {
    const int *start = &world->layout->role_start[role];
    for (int actor = start[0]; actor < start[1]; actor++) {
        if (lw_place_of(world->layout, world->state, actor) != LW_PLACE_LEFT) {
            return false;
        }
    }
    return true;
}

bool lw_world_is_foe(const lw_world *world, int attacker, int victim) {
    return lw_is_foe(world->layout, attacker, victim);
}

bool lw_world_is_stuck(const lw_world *world, int actor) {
    return lw_field_get(world->state, world->layout->actors[actor].mood) == LW_MOOD_STUCK;
}

bool lw_world_is_open(const lw_world *world, lw_cell cell, int mover, int direction) {
    const lw_tile *tile = lw_tile_at(world->layout, cell);
    return tile && !lw_tile_blocks(world, tile, mover, direction);
}

bool lw_world_is_clear(const lw_world *world, lw_cell cell, int direction) {
    const lw_tile *tile = lw_tile_at(world->layout, cell);
    if (!tile) {
        return lw_in_map(world->layout, cell);
    }
    return tile->part.kind->flags & LW_LOW || !lw_tile_blocks(world, tile, LW_NOBODY, direction);
}

void lw_world_turn(lw_world *world, int actor, int quarters) {
    lw_field facing = world->layout->actors[actor].facing;
    if (!facing.mask || !(quarters & 3) || !lw_is_present(world, actor)) {
        return;
    }
    lw_field_set(world->state, facing, lw_field_get(world->state, facing) + (uint32_t)quarters);
    if (world->events) {
        lw_event event = lw_actor_event(LW_EVENT_TURN, actor, lw_world_place(world, actor));
        event.direction = lw_world_facing(world, actor);
        event.value = quarters & 3;
        lw_world_emit(world, &event);
    }
}

void lw_remove_actor(lw_world *world, int index, uint32_t place) {
    const lw_actor *actor = &world->layout->actors[index];
    if (actor->anchored) {
        lw_field_set(world->state, actor->gone, 1);
    } else {
        world->state[actor->place_word] = place;
    }
    /* Cleared so that states differ only in what can still matter. In a villager's forecast,
     * echoes go on reading a dead player's facing. */
    lw_field_set(world->state, actor->part.own, 0);
    lw_field_set(world->state, actor->mood, 0);
    if (index != lw_player_of(world->layout)) {
        lw_field_set(world->state, actor->facing, 0);
    }
}

void lw_emit_death(lw_world *world, int actor, int killer, lw_cell cell) {
    if (world->events) {
        lw_event event = lw_actor_event(LW_EVENT_DEATH, actor, cell);
        event.other = killer;
        event.matters = true;
        lw_world_emit(world, &event);
    }
}

void lw_world_kill(lw_world *world, int actor, int killer) {
    if (lw_is_present(world, actor) && lw_world_role(world, actor) != LW_OBJECT) {
        lw_cell cell = lw_world_place(world, actor);
        lw_remove_actor(world, actor, LW_PLACE_DEAD);
        lw_emit_death(world, actor, killer, cell);
        lw_note_hold(world, cell);
    }
}

void lw_world_dismiss(lw_world *world, int actor) {
    if (!lw_is_present(world, actor)) {
        return;
    }
    world->left_from = lw_world_place(world, actor);
    lw_remove_actor(world, actor, LW_PLACE_LEFT);
    if (world->events) {
        lw_event event = lw_actor_event(LW_EVENT_LEAVES, actor, world->left_from);
        event.matters = true;
        lw_world_emit(world, &event);
        lw_note_hold(world, world->left_from);
    }
}

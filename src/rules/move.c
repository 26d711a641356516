/* Moves, slides, teleports and blows. */
#include "rules/world_data.h"

/* Bounds on what a host's hooks, and portals in a row, can set going within one move. */
enum { DEEPEST_MOVE = 64, MOST_LANDINGS = 64 };

typedef struct movement {
    int actor, direction;
    lw_cell from, to;
} movement;

static void emit_movement(lw_world *world, lw_event_type type, movement move, int other,
                          const lw_kind *cause) {
    if (world->events) {
        lw_event event = lw_actor_event(type, move.actor, move.from);
        event.to = move.to;
        event.direction = move.direction;
        event.other = other;
        event.cause = cause;
        event.matters = type == LW_EVENT_TELEPORT || type == LW_EVENT_PUSH;
        lw_world_emit(world, &event);
    }
}

static bool refuse(lw_world *world, movement move, int other, const lw_kind *obstacle) {
    emit_movement(world, LW_EVENT_BLOCKED, move, other, obstacle);
    return false;
}

static bool blow_kills(lw_world *world, int attacker, int victim, int direction) {
    const lw_part *part = &world->layout->actors[victim].part;
    if (!part->kind->hit) {
        return true;
    }
    const lw_kind *cause = world->cause;
    world->cause = part->kind;
    bool kills = part->kind->hit(world, part, victim, attacker, direction);
    world->cause = cause;
    return kills;
}

/* Whether the pusher may now take the cell: the push can close it, or bring something back to it.
 */
static bool push_aside(lw_world *world, movement move, int pushed, const lw_tile *tile) {
    const lw_part *part = &world->layout->actors[pushed].part;
    if (!part->kind->push || !part->kind->push(world, part, move.actor)) {
        return false;
    }
    size_t event_count = world->events ? world->events->count : 0;
    const lw_kind *cause = world->cause;
    world->cause = part->kind;
    emit_movement(world, LW_EVENT_PUSH, (movement){pushed, move.direction, move.to, LW_NOWHERE},
                  move.actor, NULL);
    bool moved = lw_world_move(world, pushed, move.direction);
    world->cause = cause;
    if (!moved && world->events && world->events->count == event_count + 2) {
        world->events->count = event_count; /* nothing came of it but the push and its refusal */
    }
    return moved && lw_occupant(world, move.to) == LW_NOBODY &&
           !lw_tile_blocks(world, tile, move.actor, move.direction) &&
           lw_same_cell(lw_world_place(world, move.actor), move.from);
}

static void call_hook(lw_world *world, const lw_tile *tile, movement move,
                      void (*hook)(lw_world *, const lw_part *, int, int)) {
    if (hook) {
        const lw_kind *cause = world->cause;
        world->cause = tile->part.kind;
        hook(world, &tile->part, move.actor, move.direction);
        world->cause = cause;
    }
}

/* One move with no slide after it. Sets `world->sliding` if the tile entered asks for one. */
static bool step(lw_world *world, movement move, bool may_push) {
    const lw_layout *layout = world->layout;
    const lw_tile *tile = lw_tile_at(layout, move.to);
    if (!tile || lw_tile_blocks(world, tile, move.actor, move.direction)) {
        return refuse(world, move, LW_NOBODY, tile ? tile->part.kind : NULL);
    }
    int other = lw_occupant(world, move.to);
    bool kills = other != LW_NOBODY && lw_is_foe(world->layout, move.actor, other);
    if (other != LW_NOBODY && !(kills ? blow_kills(world, move.actor, other, move.direction)
                                      : may_push && push_aside(world, move, other, tile))) {
        return refuse(world, move, other, layout->actors[other].part.kind);
    }
    world->state[layout->actors[move.actor].place_word] = lw_pack_cell(move.to);
    emit_movement(world, LW_EVENT_MOVE, move, LW_NOBODY, NULL);
    if (kills) {
        lw_remove_actor(world, other, LW_PLACE_DEAD);
        lw_emit_death(world, other, move.actor, move.to);
    }
    if (world->events) {
        lw_note_hold(world, move.from);
        lw_note_hold(world, move.to);
    }
    const lw_tile *origin = lw_tile_at(layout, move.from);
    if (origin->item) {
        call_hook(world, origin->item, move, origin->item->part.kind->leave);
    }
    call_hook(world, origin, move, origin->part.kind->leave);
    world->sliding = false;
    if (tile->item) {
        call_hook(world, tile->item, move, tile->item->part.kind->enter);
        if (!lw_same_cell(lw_world_place(world, move.actor), move.to)) {
            return true;
        }
    }
    call_hook(world, tile, move, tile->part.kind->enter);
    return true;
}

/* Whether a slide comes out at this cell for the first time, and so goes on. */
static bool is_new_landing(lw_cell cell, lw_cell landings[MOST_LANDINGS], int *count) {
    for (int i = 0; i < *count; i++) {
        if (lw_same_cell(landings[i], cell)) {
            return false;
        }
    }
    landings[(*count)++] = cell;
    return *count < MOST_LANDINGS;
}

/* Goes on from a step just taken, for as long as the actor has momentum. */
static void glide(lw_world *world, movement move, bool rushing) {
    lw_cell landings[MOST_LANDINGS];
    int landing_count = 0;
    const lw_kind *cause = world->cause;
    while (lw_is_present(world, move.actor)) {
        move.from = lw_world_place(world, move.actor);
        if (!lw_same_cell(move.from, move.to)) {
            if (!is_new_landing(move.from, landings, &landing_count)) {
                break;
            }
        } else if (!rushing) {
            if (!world->sliding) {
                break;
            }
            world->cause = lw_tile_at(world->layout, move.from)->part.kind;
        }
        move.to = lw_neighbour(move.from, move.direction);
        if (!step(world, move, true)) {
            break;
        }
    }
    world->cause = cause;
}

/* An actor is anchored on the strength of a promise, so moving one is a kind's mistake. */
static bool can_move(lw_world *world, int actor) {
    world->failed |= world->layout->actors[actor].anchored;
    return !world->failed && world->depth < DEEPEST_MOVE && lw_is_present(world, actor);
}

static bool travel(lw_world *world, int actor, int direction, int distance, bool rushing) {
    if (!can_move(world, actor) || direction < LW_UP || direction > LW_LEFT) {
        return false;
    }
    movement move = {.actor = actor, .direction = direction, .from = lw_world_place(world, actor)};
    move.to = lw_neighbour(move.from, direction);
    for (int crossed = 1; crossed < distance; crossed++) {
        if (!lw_world_is_clear(world, move.to, direction)) {
            const lw_tile *tile = lw_tile_at(world->layout, move.to);
            return refuse(world, move, LW_NOBODY, tile ? tile->part.kind : NULL);
        }
        move.to = lw_neighbour(move.to, direction);
    }
    bool was_sliding = world->sliding;
    world->depth++;
    bool moved = step(world, move, distance <= 1);
    if (moved && (rushing || world->sliding)) {
        glide(world, move, rushing);
    }
    world->depth--;
    world->sliding = was_sliding;
    return moved;
}

bool lw_world_move(lw_world *world, int actor, int direction) {
    return travel(world, actor, direction, 1, false);
}

bool lw_world_leap(lw_world *world, int actor, int direction, int distance) {
    return travel(world, actor, direction, distance, false);
}

void lw_world_rush(lw_world *world, int actor, int direction) {
    travel(world, actor, direction, 1, true);
}

void lw_world_slide(lw_world *world) {
    world->sliding = true;
}

void lw_world_teleport(lw_world *world, int actor, lw_cell to) {
    if (!can_move(world, actor) || !lw_tile_at(world->layout, to) ||
        lw_occupant(world, to) != LW_NOBODY) {
        return;
    }
    movement move = {actor, LW_NO_DIRECTION, lw_world_place(world, actor), to};
    world->state[world->layout->actors[actor].place_word] = lw_pack_cell(to);
    emit_movement(world, LW_EVENT_TELEPORT, move, LW_NOBODY, NULL);
    lw_note_hold(world, move.from);
    lw_note_hold(world, to);
}

void lw_world_attack(lw_world *world, int attacker, lw_cell target, int direction) {
    if (!lw_is_present(world, attacker)) {
        return;
    }
    movement blow = {attacker, direction, lw_world_place(world, attacker), target};
    int victim = lw_world_actor_at(world, target);
    emit_movement(world, LW_EVENT_ATTACK, blow, victim, NULL);
    if (victim != LW_NOBODY && lw_is_foe(world->layout, attacker, victim) &&
        lw_world_is_clear(world, target, direction) &&
        blow_kills(world, attacker, victim, direction)) {
        lw_world_kill(world, victim, attacker);
    }
}

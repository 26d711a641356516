/* What a kind's hooks can see and do under the built-in ruleset. Kinds meet here, and never name
 * each other. */
#ifndef LOOPWRIGHT_WORLD_H
#define LOOPWRIGHT_WORLD_H

#include "kind.h"

#define LW_MAX_ACTORS 1000
#define LW_MAX_CHANNELS 256
#define LW_MAX_COUNTERS 8

/* ---- A level's pieces, as the built-in ruleset lays them out. Each is NULL for void, beyond the
 * map, for a number out of range, and under any other ruleset. ---- */

/* For an item on floor, it is the item. */
LW_API const lw_part *lw_level_tile(const lw_level *level, lw_cell cell);
/* The hero is the last. */
LW_API const lw_part *lw_level_actor(const lw_level *level, int actor);
LW_API const char *lw_level_channel_name(const lw_level *level, int channel);

/* ---- While a level loads. A failure here fails the load, so hooks need not check. ---- */

/* The level so far: its size, tiles and actors can be read. */
LW_API const lw_level *lw_setup_level(const lw_setup *setup);

/* Reserves 1 to 32 bits of the state, which start at 0. */
LW_API lw_field lw_setup_bits(lw_setup *setup, int bits);

/* The counter with this constant name, which players see; adds `amount` to its starting value. */
LW_API lw_field lw_setup_counter(lw_setup *setup, const char *name, uint32_t amount);

/* Makes any actor that stands on this tile hold the channel. */
LW_API void lw_setup_hold(lw_setup *setup, const lw_part *tile, int channel);

/* ---- Reading ---- */

LW_API const lw_level *lw_world_level(const lw_world *world);
/* As lw_level_tile. */
LW_API const lw_part *lw_world_tile(const lw_world *world, lw_cell cell);
LW_API uint32_t lw_world_get(const lw_world *world, lw_field field);

/* A counter by name; 0 if the level has none. */
LW_API uint32_t lw_world_counter(const lw_world *world, const char *name);

/* LW_NOWHERE once the actor is dead or has left. */
LW_API lw_cell lw_world_place(const lw_world *world, int actor);
LW_API int lw_world_actor_at(const lw_world *world, lw_cell cell);
LW_API lw_role lw_world_role(const lw_world *world, int actor);
LW_API int lw_world_player(const lw_world *world);

/* LW_UP for an actor with no facing. */
LW_API int lw_world_facing(const lw_world *world, int actor);

/* Whether any actor with this role is still on the board. */
LW_API bool lw_world_any(const lw_world *world, lw_role role);

/* Whether every actor with this role has left the level alive. */
LW_API bool lw_world_all_left(const lw_world *world, lw_role role);

/* The number of the actor that a hook's `self` is. */
LW_API int lw_world_actor_of(const lw_world *world, const lw_part *self);

/* The player is a foe to enemies; enemies are foes to the player and to villagers. */
LW_API bool lw_world_is_foe(const lw_world *world, int attacker, int victim);

/* Whether the actor is a villager that found no way out when it last looked. For `variant` only:
 * searches do not keep track of it. */
LW_API bool lw_world_is_stuck(const lw_world *world, int actor);

LW_API bool lw_world_channel(const lw_world *world, int channel);

/* A pattern's digit, `ahead` (0 or more) ticks after this one. */
LW_API bool lw_world_pattern(const lw_world *world, int pattern, int ahead);
/* The ticks after which it repeats. */
LW_API int lw_world_pattern_length(const lw_world *world, int pattern);

/* Whether the tile lets `mover` in, whoever stands there. Void does not. */
LW_API bool lw_world_is_open(const lw_world *world, lw_cell cell, int mover, int direction);

/* Whether a leap or shot can pass over the cell. It can over void, but not beyond the map. */
LW_API bool lw_world_is_clear(const lw_world *world, lw_cell cell, int direction);

/* The first step of a shortest walk to `target` on the board as it stands, around whatever blocks
 * the actor and with no tile acting. Ties go up, right, down, left. LW_NO_DIRECTION if none. */
LW_API int lw_world_way_to(lw_world *world, int actor, lw_cell target);

/* ---- Acting. Each sends its own events, and does nothing for an actor that is gone. ---- */

LW_API void lw_world_set(lw_world *world, lw_field field, uint32_t value);

/* One move by the rules, with any slide that follows. Returns whether the actor left its cell. */
LW_API bool lw_world_move(lw_world *world, int actor, int direction);

/* A move straight to the cell `distance` away, entering none between, which must all be clear.
 * It does not push. */
LW_API bool lw_world_leap(lw_world *world, int actor, int direction, int distance);

/* Moves again and again until blocked, on the same terms as a slide. */
LW_API void lw_world_rush(lw_world *world, int actor, int direction);

/* From `enter`: the actor that came in goes on with another move the same way. */
LW_API void lw_world_slide(lw_world *world);

/* Puts the actor there without entering the tile, unless the cell is occupied or void. */
LW_API void lw_world_teleport(lw_world *world, int actor, lw_cell to);

LW_API void lw_world_turn(lw_world *world, int actor, int quarters);

/* Runs a command with its direction turned by `frame` quarters. */
LW_API void lw_world_command(lw_world *world, int actor, const lw_kind *command, int frame);

/* Runs this tick's command of an LW_OPTION_LOOP. */
LW_API void lw_world_run_loop(lw_world *world, int actor, int loop, int frame);

/* Hits whichever foe stands on `target`, without moving. */
LW_API void lw_world_attack(lw_world *world, int attacker, lw_cell target, int direction);

/* Kills outright. `killer` may be LW_NOBODY. Objects cannot die. */
LW_API void lw_world_kill(lw_world *world, int actor, int killer);

/* The actor leaves the level alive. */
LW_API void lw_world_dismiss(lw_world *world, int actor);

/* The channel's own bit, which holding inverts. `cause` is the cell that is responsible. */
LW_API bool lw_world_channel_bit(const lw_world *world, int channel);
LW_API void lw_world_set_channel_bit(lw_world *world, int channel, bool on, lw_cell cause);

/* Adds to a counter on the actor's behalf; sends LW_EVENT_PICKUP or LW_EVENT_SPEND as `type`. */
LW_API void lw_world_count(lw_world *world, lw_event_type type, int actor, lw_field counter,
                           int change);

/* Sends an event, filling in its tick, phase and cause. Nothing happens during a search. */
LW_API void lw_world_emit(lw_world *world, const lw_event *event);

#endif

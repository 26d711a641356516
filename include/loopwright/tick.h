/* A level's rules, a tick at a time, and ways to read a state. A state is a flat value of
 * lw_level_info.state_size bytes, aligned as by malloc: copy it to save it, memcmp to compare. */
#ifndef LOOPWRIGHT_TICK_H
#define LOOPWRIGHT_TICK_H

#include "level.h"

/* One thread's scratch memory for one level, such as the plans that villagers remember. The
 * level and the job, which limits any search within a tick, must outlive it. */
typedef struct lw_context lw_context;

/* Returns NULL when out of memory. */
LW_API lw_context *lw_context_create(const lw_level *level, lw_job *job);
LW_API void lw_context_destroy(lw_context *context);

/* Runs one tick with a command of the palette, changing `state` and `tally` in place. Events are
 * appended unless `events` is NULL. A command outside the palette answers LW_CUT_SHORT. */
LW_API lw_outcome lw_tick(lw_context *context, void *state, lw_tally *tally, int command,
                          lw_events *events);

/* The way out that a villager would take if the coming tick were played: its cell now, and then
 * after each step, for lw_free. LW_NO when it has none. */
LW_API lw_status lw_villager_plan(lw_context *context, const void *state, int villager,
                                  lw_cell **cells, size_t *count, lw_error *error);

/* What is on a layer of a cell, but for numbered actors; and the topmost such piece. */
LW_API lw_look lw_state_piece(const lw_level *level, const void *state, lw_cell cell, int layer);
LW_API lw_look lw_state_tile(const lw_level *level, const void *state, lw_cell cell);
/* Whether lw_state_piece is sure to be the same in every state. */
LW_API bool lw_level_is_fixed(const lw_level *level, lw_cell cell, int layer);

LW_API lw_look lw_state_actor(const lw_level *level, const void *state, int actor);
LW_API uint32_t lw_state_counter(const lw_level *level, const void *state, int counter);
/* False if the rules do not say. */
LW_API bool lw_state_goal_met(const lw_level *level, const void *state, int goal);

/* Where a command of the palette points on the map right now, or LW_NO_DIRECTION. */
LW_API int lw_state_aim(const lw_level *level, const void *state, int command);

/* The same on every compiler and processor. */
LW_API uint64_t lw_state_hash(const lw_level *level, const void *state);

#endif

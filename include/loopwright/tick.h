/* The rules, as one deterministic function, and ways to read a state. A state is a flat value of
 * lw_level_info.state_size bytes, aligned as by malloc: copy it to save it, memcmp to compare. */
#ifndef LOOPWRIGHT_TICK_H
#define LOOPWRIGHT_TICK_H

#include "level.h"

typedef enum lw_outcome {
    LW_UNFINISHED,
    LW_WON,
    LW_PLAYER_DIED,
    LW_VILLAGER_DIED,
    LW_BUDGET_EXHAUSTED,
    LW_TIMED_OUT,
    LW_STUCK,     /* a loop proved never to win; only play.h can tell */
    LW_CUT_SHORT, /* the job stopped, or memory ran out, and the state is not to be used */
} lw_outcome;

/* "win", "loss", "timeout", "stuck", "unfinished" or "stopped". */
LW_API const char *lw_outcome_name(lw_outcome outcome);

/* A loss's reason: "player_died", "villager_died" or "budget_exhausted". Otherwise NULL. */
LW_API const char *lw_outcome_reason(lw_outcome outcome);

/* What a run has used, kept out of the state so that searches can merge states. Starts at {0}. */
typedef struct lw_tally {
    int64_t ticks; /* begun */
    int64_t spent;
} lw_tally;

/* One thread's scratch memory for one level, and the plans that its villagers remember. The level
 * and the job, which limits the villagers' searches, must outlive it. */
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

/* How to draw a piece between ticks: the sprite "KIND" or "KIND-VARIANT". */
typedef struct lw_look {
    const lw_kind *kind; /* NULL for void, and for an actor that is gone */
    const char *variant; /* or NULL */
    int direction;       /* or LW_NO_DIRECTION */
    int mark;            /* from 0, the same for all pieces of one channel or pair; or -1 */
    lw_cell cell;
} lw_look;

LW_API lw_look lw_state_tile(const lw_level *level, const void *state, lw_cell cell);
LW_API lw_look lw_state_actor(const lw_level *level, const void *state, int actor);
LW_API bool lw_state_channel(const lw_level *level, const void *state, int channel);
LW_API uint32_t lw_state_counter(const lw_level *level, const void *state, int counter);
LW_API bool lw_state_goal_met(const lw_level *level, const void *state, int goal);

/* Where a command of the palette points on the map right now, or LW_NO_DIRECTION. */
LW_API int lw_state_aim(const lw_level *level, const void *state, int command);

/* The same on every compiler and processor. */
LW_API uint64_t lw_state_hash(const lw_level *level, const void *state);

/* Loads any draft for drawing alone, so that an editor can show a map that is not yet playable:
 * keys are ignored, and so are missing players, twins and goals. Only lw_level_about, _start,
 * _tile, _actor, _destroy, lw_state_tile and lw_state_actor may be given the result. */
LW_API lw_status lw_level_preview(const lw_draft *draft, lw_level **level, lw_error *error);

#endif

/* How far from a win a state looks, to a player who knows the goal but not the solution. */
#ifndef LW_DESIGN_DIFFICULTY_SIGHT_H
#define LW_DESIGN_DIFFICULTY_SIGHT_H

#include "loopwright/level.h"

/* Of each sort. Nobody keeps more in mind, and a glance must stay cheap. */
enum { LW_MOST_WATCHED = 48 };

typedef struct lw_pickup {
    lw_look look; /* while it lies there */
    int layer;
} lw_pickup;

typedef struct lw_sight {
    const lw_level *level;
    lw_cell finish; /* stands in for the exit, where the model has no estimate */
    int pickup_count, foe_count, crate_count, target_count;
    lw_pickup pickups[LW_MOST_WATCHED];
    int foes[LW_MOST_WATCHED], crates[LW_MOST_WATCHED];
    lw_cell targets[LW_MOST_WATCHED];
} lw_sight;

/* `finish` is where the hero ends some win, or LW_NOWHERE. */
void lw_sight_begin(lw_sight *sight, const lw_level *level, lw_cell finish);

/* The gap, in about ticks; LW_NEVER if the state is plainly dead. */
uint32_t lw_sight_gap(const lw_sight *sight, void *context, const void *state);

#endif

/* A trip on a level, as a model. */
#ifndef LW_RULES_NAVIGATION_POINT_PATH_H
#define LW_RULES_NAVIGATION_POINT_PATH_H

#include "loopwright/path.h"
#include "rules/context.h"

/* It is its own model's rules and context, so it must not be moved once begun. */
typedef struct lw_journey {
    const lw_level *level;
    lw_trip trip;
    lw_context *context;
    uint32_t *start; /* the origin, with the actor where it sets off from */
    uint32_t *reach; /* see reach.h; made when first needed */
    lw_model model;
} lw_journey;

/* Checks the trip. End the journey whatever the answer. */
lw_status lw_journey_begin(lw_journey *journey, const lw_level *level, const lw_trip *trip,
                           lw_job *job, lw_error *error);
void lw_journey_end(lw_journey *journey);

/* One tick in which the actor gives one of a trip's five commands, whatever the level's goals.
 * Returns whether the run goes on. A villager's world must be at its turn. */
bool lw_journey_move(const lw_journey *journey, lw_world *world, int command);

/* At most the ticks from this cell to the end of the trip, or LW_NEVER. */
uint32_t lw_journey_reach(lw_journey *journey, lw_cell cell);

/* A model with a trip's five commands, and nothing else filled in. */
lw_model lw_trip_commands(void);

/* The obstacle between two cells that nothing connects. */
lw_obstacle lw_obstacle_of_walls(lw_cell from, lw_cell to);

#endif

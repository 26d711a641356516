/* A trip on a level, as a model. */
#ifndef LW_RULES_NAVIGATION_POINT_PATH_H
#define LW_RULES_NAVIGATION_POINT_PATH_H

#include "loopwright/path.h"
#include "rules/scratch.h"

/* It is its own model's rules and context, so it must not be moved once begun. */
typedef struct lw_point_path {
    const lw_layout *layout;
    lw_trip trip;
    lw_scratch *scratch;
    uint32_t *start; /* the origin, with the actor where it sets off from */
    uint32_t *reach; /* see distance_bound.h; made when first needed */
    lw_model model;
} lw_point_path;

/* Checks the trip. End the query whatever the answer. */
lw_status lw_point_path_begin(lw_point_path *query, const lw_level *level, const lw_trip *trip,
                              lw_job *job, lw_error *error);
void lw_point_path_end(lw_point_path *query);

/* One tick in which the actor gives one of a trip's five commands, whatever the level's goals.
 * Returns whether the run goes on. A villager's world must be at its turn. */
bool lw_point_path_move(const lw_point_path *query, lw_world *world, int command);

/* At most the ticks from this cell to the end of the trip, or LW_NEVER. */
uint32_t lw_point_path_bound(lw_point_path *query, lw_cell cell);

#endif

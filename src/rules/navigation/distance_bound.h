/* Distances on a level's bare geometry, where nothing but solid tiles and void is in the way. They
 * are never more than the real ones, so searches use them as estimates. */
#ifndef LW_RULES_NAVIGATION_DISTANCE_BOUND_H
#define LW_RULES_NAVIGATION_DISTANCE_BOUND_H

#include "rules/scratch.h"

/* For each cell, at most the ticks that an actor there needs to stand on `target`, or on a way out
 * for LW_NOWHERE; LW_NEVER where it cannot. `by_palette` allows for the level's commands as well as
 * plain moves. For lw_job_free; NULL when the job has stopped. */
uint32_t *lw_distance_bounds(const lw_layout *layout, lw_job *job, lw_cell target, bool by_palette);

/* Writes, for each cell, at most the pushes that bring a crate from there onto a target, or
 * LW_NEVER. Those that a sliding hero makes on the way are free. False if the kinds' promises allow
 * no such bound, or the job has stopped. */
bool lw_push_bounds(const lw_layout *layout, lw_job *job, uint32_t *pushes);

/* At most the ticks until the player or a villager is at a way out, or LW_NEVER. */
uint32_t lw_estimate_exit(lw_scratch *scratch, const uint32_t *state, int actor);

/* The level's lw_model.estimate. */
uint32_t lw_estimate_win(lw_scratch *scratch, const uint32_t *state);

#endif

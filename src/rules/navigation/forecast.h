/* A villager's search for its way out. */
#ifndef LW_RULES_NAVIGATION_FORECAST_H
#define LW_RULES_NAVIGATION_FORECAST_H

#include "loopwright/path.h"
#include "rules/navigation/forecast_graph.h"

/* The plan of a villager whose turn it is. A search that is cut short sets `world->failed`. */
lw_next_step lw_forecast(lw_world *world, int villager);

/* Plays the coming tick up to a villager's turn. */
void lw_await_turn(lw_world *world, int villager);

/* The way out that a villager would take from the coming tick on, using up the world's state. Its
 * commands are a trip's. LW_STOPPED means a failed world, or else a failed allocation. */
lw_status lw_trace_plan(lw_world *world, int villager, lw_path *path);

/* The model's `looks.plan`. */
lw_status lw_show_plan(void *opened, const void *state, int villager, lw_cell **cells,
                       size_t *count, lw_error *error);

#endif

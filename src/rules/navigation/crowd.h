/* In many levels, the hero and the other villagers can only be in a villager's way. All villagers
 * then share one small graph, of forecasts with nobody else in them. A plan that runs into someone
 * is made again on that graph, without the edges that they block, and no tick is run for it. */
#ifndef LW_RULES_NAVIGATION_CROWD_H
#define LW_RULES_NAVIGATION_CROWD_H

#include "rules/navigation/forecast_graph.h"

bool lw_crowd_only_obstructs(const lw_layout *layout);

/* Makes the villager the first in a copy of the world's state, with only those who hold a plate
 * after it. */
void lw_leave_crowd_out(const lw_world *world, int villager, uint32_t *state);

/* Corrects the first step of the plan from that state's settled node. False on failure. */
bool lw_plan_through_crowd(const lw_planner *in, const lw_world *world, int villager,
                           uint32_t start, lw_next_step *step);

#endif

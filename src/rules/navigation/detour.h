/* Where a villager is the only one to move in its forecast, a platform that shuts it in sends it by
 * way of a plate. */
#ifndef LW_RULES_NAVIGATION_DETOUR_H
#define LW_RULES_NAVIGATION_DETOUR_H

#include "rules/scratch.h"

/* As lw_estimate_exit, but closer, and true only within the villager's forecast. */
uint32_t lw_estimate_forecast(lw_scratch *scratch, const uint32_t *state, int villager);

#endif

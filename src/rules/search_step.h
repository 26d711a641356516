#ifndef LW_RULES_SEARCH_STEP_H
#define LW_RULES_SEARCH_STEP_H

#include "rules/world_data.h"

/* A tick as a search takes it: no budget, and the state left in the one form that its equals have.
 */
lw_step lw_search_step(lw_world *world, const lw_action *action);

/* Puts like objects in one order, which only a level with conveyors can tell from another. */
void lw_sort_objects(const lw_layout *layout, uint32_t *state);

lw_step lw_step_of(lw_outcome outcome);

#endif

#ifndef LW_RULES_MODEL_H
#define LW_RULES_MODEL_H

#include "rules/world_data.h"

/* A tick as a search takes it: no budget, and the state left in the one form that its equals have.
 */
lw_step lw_search_step(lw_world *world, const lw_action *action);

#endif

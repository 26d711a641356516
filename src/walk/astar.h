#ifndef LW_WALK_ASTAR_H
#define LW_WALK_ASTAR_H

#include "walk/state_graph.h"

#define LW_NO_ALLOWANCE UINT64_MAX

/* A* over whole states, which weighs prices, and keeps its ticks in the state graph. LW_STOPPED
 * means that the job has stopped, or else that the search would have had to expand more than
 * `allowance` states. */
lw_status lw_astar(lw_state_graph *states, uint64_t allowance, lw_path *path);

#endif

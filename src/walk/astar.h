#ifndef LW_WALK_ASTAR_H
#define LW_WALK_ASTAR_H

#include "walk/state_graph.h"

#define LW_NO_ALLOWANCE UINT64_MAX

/* A* over whole states. LW_STOPPED means that the job has stopped, or else that the search would
 * have had to expand more than `allowance` states. */
lw_status lw_astar(lw_state_graph *states, uint64_t allowance, lw_path *path);

/* A shortest win by the quickest method that the model's declarations allow. */
lw_status lw_shortest_walk(lw_state_graph *states, lw_path *path);

#endif

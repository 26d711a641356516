#ifndef LW_WALK_SHORTEST_H
#define LW_WALK_SHORTEST_H

#include "walk/state_graph.h"

/* A shortest win by the quickest method that the model's declarations allow. */
lw_status lw_shortest_walk(lw_state_graph *states, lw_path *path);

#endif

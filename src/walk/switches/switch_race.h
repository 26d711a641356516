#ifndef LW_WALK_SWITCHES_SWITCH_RACE_H
#define LW_WALK_SWITCHES_SWITCH_RACE_H

#include "walk/state_graph.h"

/* A shortest win by the model's switch graph, or by A* if that ends before the graph is built.
 * Undecided where there is no such graph, or it cannot answer. */
lw_status lw_switch_race(lw_state_graph *states, lw_path *path);

#endif

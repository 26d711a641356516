#ifndef LW_WALK_SEARCH_OPTIMAL_STATES_H
#define LW_WALK_SEARCH_OPTIMAL_STATES_H

#include "walk/search/shortest_search.h"

/* Takes a search that `keeps_ties` and has proved its win, and restricts its state graph to the
 * states that shortest wins pass through. The search is then only fit to be released. False when
 * the job has stopped. */
bool lw_restrict_to_optimal_states(lw_shortest_search *search);

#endif

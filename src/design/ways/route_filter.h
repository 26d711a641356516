/* Tells when the hero has left all of some routes. Every win of a level keeps to its routes, so a
 * search among its wins can drop the runs that wander off. */
#ifndef LW_DESIGN_WAYS_ROUTE_FILTER_H
#define LW_DESIGN_WAYS_ROUTE_FILTER_H

#include "design/ways/ways.h"
#include "model/state_table.h"
#include "model/view.h"

#define LW_MOST_FILTERED_ROUTES 32 /* more multiply the states by more than they cut off */

typedef struct lw_route_filter {
    lw_table steps; /* a trie: a beginning of a route and its next cell number the longer one */
} lw_route_filter;

/* Unless `routes`, which may be NULL, are all of a loop level's and few enough to help, the filter
 * is empty and allows anything. False when the job has stopped. Release it either way. */
bool lw_route_filter_make(lw_route_filter *filter, const lw_level *level, const lw_ways *routes,
                          lw_job *job);
void lw_route_filter_release(lw_route_filter *filter);

/* Moves `along`, which is 0 at the start, on to the cell where a tick ended. */
bool lw_route_filter_allows(const lw_route_filter *filter, uint32_t *along, lw_cell cell);

/* For a view that does nothing but keep to the routes. */
lw_watcher lw_route_watcher(const lw_route_filter *filter);

#endif

/* A set of routes, looked up by their cells. Start from lw_route_set_of. */
#ifndef LW_LOOPS_ROUTES_ROUTE_SET_H
#define LW_LOOPS_ROUTES_ROUTE_SET_H

#include "loopwright/solve.h"
#include "model/state_table.h"

typedef struct lw_route_set {
    lw_table index;
    lw_route *routes; /* each owns its cells */
    size_t count, capacity;
} lw_route_set;

lw_route_set lw_route_set_of(lw_job *job);
void lw_route_set_release(lw_route_set *set);

/* NULL if it is not there. What these return lasts until the next route is added. */
lw_route *lw_route_set_find(const lw_route_set *set, const lw_cell *cells, size_t count);

/* Adds it, with no loops, unless it is there. NULL if the job has stopped. */
lw_route *lw_route_set_enter(lw_route_set *set, const lw_cell *cells, size_t count);

/* Adds another set's routes and their loops. */
bool lw_route_set_merge(lw_route_set *set, const lw_route_set *other);

/* Replaces a solution's routes with a copy of these, in the order of their simplest loops. */
bool lw_route_set_publish(const lw_route_set *set, lw_solution *solution);

#endif

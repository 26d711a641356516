/* A model that is lost as soon as the player leaves all of some routes. Given every route of a
 * level it has the same winning loops, and a search of it is spared the runs that wander off. */
#ifndef LW_DESIGN_WAYS_ROUTE_FILTER_H
#define LW_DESIGN_WAYS_ROUTE_FILTER_H

#include "design/ways/subject.h"
#include "model/state_table.h"

#define LW_MOST_RAILS 32 /* more routes multiply the states by more than they cut off */

/* It points into itself, so it must stay where it was laid. */
typedef struct lw_rails {
    lw_model model; /* a state is the inner one, and then how far along the routes it is */
    const lw_model *inner;
    lw_table
        turnouts; /* a beginning of a route and its next cell; its number is the longer one's */
    void *start;
} lw_rails;

/* `inner` is the subject's model or a view of it, and `ways`, which may be NULL, the subject's own.
 * Unless they are all of its routes, and few enough to help, the result is just `inner`. Release
 * the rails whatever this answers. */
lw_status lw_rails_lay(lw_rails *rails, const lw_subject *subject, const lw_model *inner,
                       const lw_ways *ways, lw_job *job, lw_error *error);
void lw_rails_release(lw_rails *rails);

#endif

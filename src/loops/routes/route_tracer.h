/* Words that win together may still cross different cells. A tracer parts them by route. */
#ifndef LW_LOOPS_ROUTES_ROUTE_TRACER_H
#define LW_LOOPS_ROUTES_ROUTE_TRACER_H

#include "loops/words/word_search.h"

/* One thread's. Start from {job}. */
typedef struct lw_tracer {
    lw_job *job;
    uint32_t *trace, *sorted[2], *ends[2];
    lw_cell *cells;
    size_t trace_capacity, sorted_capacity[2], cell_capacity;
    int64_t steps; /* traced since the job was last polled */
} lw_tracer;

typedef bool lw_on_route(void *user, const lw_wins *wins, const lw_cell *cells, size_t count);

/* Calls `visit` with parts of `wins` that each take one route. False if it did not go on to the
 * end.
 */
bool lw_trace_routes(lw_tracer *tracer, const lw_wins *wins, lw_on_route *visit, void *user);
void lw_tracer_release(lw_tracer *tracer);

#endif

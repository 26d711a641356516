/* Breadth first, with no hashing and in 8 bytes a state, for a model that `is_numbered`. It knows
 * nothing of prices or bounds, and can be paused. */
#ifndef LW_WALK_SEARCH_NUMBERED_SEARCH_H
#define LW_WALK_SEARCH_NUMBERED_SEARCH_H

#include "walk/state_graph.h"

/* Fill in the first group, and leave the rest zero. */
typedef struct lw_numbered_search {
    const lw_model *model;
    void *context;
    lw_job *job;
    uint32_t start, max_ticks;
    int idle;              /* a command, or LW_NO_COMMAND */
    const lw_cell *target; /* to reach in place of a win, or NULL */

    struct lw_first_arrival *arrivals; /* for each number */
    uint32_t *met;                     /* the states, layer by layer */
    uint32_t *layer_ends;
    size_t arrival_count, arrival_capacity, met_count, met_capacity, layer_capacity;
    uint32_t depth, left; /* of the layer under way: its ticks, and its states still to expand */
    uint64_t expanded;
} lw_numbered_search;

/* LW_STOPPED means that the job has stopped, or else that `allowance` states have been expanded. */
lw_status lw_numbered_search_run(lw_numbered_search *self, uint64_t allowance, lw_path *path);

/* After a win, restricts the graph to the states of shortest wins. False when the job has stopped.
 */
bool lw_numbered_search_restrict(lw_numbered_search *self, lw_state_graph *states);

void lw_numbered_search_release(lw_numbered_search *self);

#endif

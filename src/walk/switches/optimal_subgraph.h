/* The states that a switch graph's shortest wins pass through, by one walk along each of their
 * links. Plain floor adds nothing to a story, so every story is told within these few states. */
#ifndef LW_WALK_SWITCHES_OPTIMAL_SUBGRAPH_H
#define LW_WALK_SWITCHES_OPTIMAL_SUBGRAPH_H

#include "walk/switches/switch_graph.h"

/* A link, taken as part of a quickest run from the origin to where it leads. */
typedef struct lw_optimal_edge {
    uint64_t switches; /* before it */
    uint32_t from, to; /* visits to nodes, numbered from 0; `to` is LW_TO_WIN for a win */
    uint32_t link, arrives;
} lw_optimal_edge;

/* Start from {0}; lw_job_free the edges. */
typedef struct lw_optimal_subgraph {
    lw_optimal_edge *edges;
    size_t count, capacity;
} lw_optimal_subgraph;

/* These return false when the job has stopped. */
bool lw_optimal_subgraph_add(lw_optimal_subgraph *subgraph, lw_job *job, lw_optimal_edge edge);

/* Restricts the state graph to the states along the edges that lead to a win. */
bool lw_optimal_subgraph_restrict(lw_optimal_subgraph *subgraph, lw_switch_graph *graph,
                                  uint32_t visit_count);

#endif

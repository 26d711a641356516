/* The states that a circuit's shortest wins pass through, by one walk along each of their links.
 * Plain floor adds nothing to a story, so every story is told within these few states. */
#ifndef LW_WALK_SWITCHES_OPTIMAL_SUBGRAPH_H
#define LW_WALK_SWITCHES_OPTIMAL_SUBGRAPH_H

#include "walk/switches/switch_graph.h"

/* A link, taken as part of a quickest way from the origin to where it leads. */
typedef struct lw_passage {
    uint64_t switches; /* before it */
    uint32_t from, to; /* visits to nodes, numbered from 0; `to` is LW_TO_WIN for a win */
    uint32_t link, arrives;
} lw_passage;

/* Start from {0}; lw_job_free the passages. */
typedef struct lw_corridor {
    lw_passage *passages;
    size_t count, capacity;
} lw_corridor;

/* These return false when the job has stopped. */
bool lw_corridor_add(lw_corridor *corridor, lw_job *job, lw_passage passage);

/* Puts the states of the passages that lead to a win in the circuit's space, and fences it. */
bool lw_corridor_fence(lw_corridor *corridor, lw_circuit *circuit, uint32_t visit_count);

#endif

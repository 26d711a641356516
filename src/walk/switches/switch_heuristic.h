/* A switch graph with all but a few of its switches ignored. Its exact distances to the win are a
 * far better estimate than bare geometry, and they often prove on their own that nothing wins. */
#ifndef LW_WALK_SWITCHES_SWITCH_HEURISTIC_H
#define LW_WALK_SWITCHES_SWITCH_HEURISTIC_H

#include "walk/switches/switch_graph.h"

/* A link, with only the kept switches, packed into the low bits. */
typedef struct lw_abstract_link {
    uint32_t source, length;
    uint32_t reads, needs, flips;
} lw_abstract_link;

typedef struct lw_switch_heuristic {
    const lw_switch_graph *graph;
    int kept;                         /* how many switches */
    uint32_t origin;                  /* their setting at the origin */
    lw_abstract_link *abstract_links; /* one for each link */
    uint32_t *first_into;             /* for each node, where its part of `into` begins */
    uint32_t *into;                   /* the links, by the node that they lead to */
    uint32_t *distances; /* at node << kept | setting; LW_NEVER where there is no win */
} lw_switch_heuristic;

/* Keeps no switch. These return false when the job has stopped; release it either way. */
bool lw_switch_heuristic_begin(lw_switch_heuristic *heuristic, const lw_switch_graph *graph);
/* Keeps one more, given as a mask. */
bool lw_switch_heuristic_keep(lw_switch_heuristic *heuristic, uint64_t added);
void lw_switch_heuristic_release(lw_switch_heuristic *heuristic);

static inline uint32_t lw_switch_heuristic_distance(const lw_switch_heuristic *heuristic,
                                                    uint32_t node, uint32_t setting) {
    return heuristic->distances[node << heuristic->kept | setting];
}

/* The last ignored switch that would really stop the heuristic's shortest win, or 0. */
uint64_t lw_switch_heuristic_flaw(const lw_switch_heuristic *heuristic);

#endif

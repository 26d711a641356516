/* A circuit with all but a few of its switches ignored. Its exact distances to the win are a far
 * better estimate than bare geometry, and they often prove on their own that there is no win. */
#ifndef LW_WALK_SWITCHES_SWITCH_HEURISTIC_H
#define LW_WALK_SWITCHES_SWITCH_HEURISTIC_H

#include "walk/switches/switch_graph.h"

/* A link, with only the kept switches, packed into the low bits. */
typedef struct lw_stroke {
    uint32_t source, length;
    uint32_t reads, needs, flips;
} lw_stroke;

typedef struct lw_sketch {
    const lw_circuit *circuit;
    int kept;             /* how many switches */
    uint32_t origin;      /* their setting at the origin */
    lw_stroke *strokes;   /* one for each link */
    uint32_t *first_into; /* for each node, where its part of `into` begins */
    uint32_t *into;       /* the links, by the node that they lead to */
    uint32_t *distances;  /* at node << kept | setting; LW_NEVER where there is no win */
} lw_sketch;

/* Keeps no switch. These return false when the job has stopped; release the sketch either way. */
bool lw_sketch_begin(lw_sketch *sketch, const lw_circuit *circuit);
/* Keeps one more, given as a mask. */
bool lw_sketch_keep(lw_sketch *sketch, uint64_t added);
void lw_sketch_release(lw_sketch *sketch);

static inline uint32_t lw_sketch_distance(const lw_sketch *sketch, uint32_t node,
                                          uint32_t setting) {
    return sketch->distances[node << sketch->kept | setting];
}

/* The last ignored switch that would really stop the sketch's shortest win, or 0 if none would. */
uint64_t lw_sketch_flaw(const lw_sketch *sketch);

#endif

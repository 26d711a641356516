/* A contraction hierarchy of a grid's corners. They are taken out one by one, each leaving its
 * neighbours joined to each other, so that a query only has to climb from both of its ends. It is
 * quick where narrow places divide the map, which is just where a flood is slow. */
#ifndef LW_WALK_GRID_HIERARCHY_H
#define LW_WALK_GRID_HIERARCHY_H

#include "walk/grid/corners.h"

/* A corner, and its edges to those taken out after it. */
typedef struct lw_rung {
    uint32_t first, count;
    uint32_t parent; /* the first of those to be taken out; itself if there is none */
} lw_rung;

typedef struct lw_hierarchy {
    lw_job *job;
    lw_lines rows;
    uint32_t *ranks;       /* each corner's place in the order of taking out */
    lw_rung *rungs;        /* by rank */
    lw_edge *edges;        /* to ranks */
    uint64_t typical_work; /* of a query, as if in blocks flooded */
} lw_hierarchy;

/* Returns false, as early as it can tell, unless building and then climbing for `queries` is
 * quicker than the `flood_work` that each would take. Release it either way. */
bool lw_hierarchy_build(lw_hierarchy *hierarchy, const lw_grid *grid, uint64_t flood_work,
                        uint64_t queries, lw_job *job);
void lw_hierarchy_release(lw_hierarchy *hierarchy);

/* One thread's scratch memory, for lw_job_free. NULL when the hierarchy's job has stopped. */
typedef struct lw_climber lw_climber;
lw_climber *lw_climber_create(const lw_hierarchy *hierarchy);

/* The distance between open cells, or LW_NO_WAY. */
int32_t lw_climber_measure(lw_climber *climber, lw_cell from, lw_cell to);

#endif

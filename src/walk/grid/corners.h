/* A shortest path turns back only at a corner: an open cell diagonally next to an obstacle, with
 * both cells between them open. Between corners it is as long as the Manhattan distance. So a map
 * can be reduced to its corners, each joined to those in its sight. */
#ifndef LW_WALK_GRID_CORNERS_H
#define LW_WALK_GRID_CORNERS_H

#include "walk/grid/lines.h"

typedef struct lw_edge {
    uint32_t corner, length;
} lw_edge;

/* A scan of a quadrant finds at most one corner in each row. */
enum { LW_MOST_IN_SIGHT = 4 * LW_MAX_SIDE };

/* The rows, with the corners marked. False when the job has stopped. */
bool lw_corners_find(lw_lines *rows, const lw_grid *grid, lw_job *job);

/* Lists the corners in sight of a corner that come after it, and returns how many. */
size_t lw_corners_after(const lw_lines *rows, lw_cell corner, lw_edge *found);

/* Lists the corners in sight of any open cell, and returns how many. `sees_other` tells whether
 * the cell `other` is in sight too. */
size_t lw_corners_around(const lw_lines *rows, lw_cell from, lw_cell other, lw_edge *found,
                         bool *sees_other);

#endif

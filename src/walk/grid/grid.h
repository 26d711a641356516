/* The inside of a plain grid. Cells are kept as blocks of 8x8 bits, so that a search takes a whole
 * block at a time; a ring of closed blocks around the map saves it from checking for edges. */
#ifndef LW_WALK_GRID_GRID_H
#define LW_WALK_GRID_GRID_H

#include "base/job.h"
#include "loopwright/path.h"

#include <stdlib.h>

enum { LW_NO_PATH = -1 };

typedef struct lw_flood lw_flood;
typedef struct lw_segment_trees lw_segment_trees;

struct lw_grid {
    lw_job *job;
    int width, height;
    int stride; /* blocks in a row */
    size_t block_count;
    uint64_t *blocks; /* bit 8 * y + x is set where a block's cell is open */

    lw_flood **floods;          /* one for each of the job's threads, made when first needed */
    uint64_t work;              /* blocks searched since the map last changed */
    lw_segment_trees *trees[2]; /* along rows and along columns, once they are worth having */
};

static inline uint32_t lw_block_of(const lw_grid *grid, lw_cell cell) {
    return (uint32_t)(((cell.y >> 3) + 1) * grid->stride + (cell.x >> 3) + 1);
}

static inline uint64_t lw_bit_of(lw_cell cell) {
    return (uint64_t)1 << ((cell.y & 7) * 8 + (cell.x & 7));
}

static inline int lw_manhattan(lw_cell a, lw_cell b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* Refuses a query unless both of its ends are open. */
lw_status lw_grid_check(const lw_grid *grid, lw_grid_query query, lw_error *error);

/* Learns the segments if the floods so far, and those `expected`, cost as much. False when the job
 * has stopped. */
bool lw_grid_learn(lw_grid *grid, uint64_t expected);

/* A checked query's distance, from the segments or else from a flood, which adds to `work`.
 * LW_NO_PATH also when the job stops. */
int32_t lw_grid_ask(lw_grid *grid, int thread, lw_grid_query query, uint64_t *work);

/* ---- flood.c: a search that needs no preparation ---- */

/* For lw_job_free; NULL when the job has stopped. */
lw_flood *lw_flood_create(const lw_grid *grid);

/* The distance between open cells, or LW_NO_PATH. Adds the blocks searched to `work`. */
int32_t lw_flood_measure(lw_flood *flood, lw_cell from, lw_cell to, uint64_t *work);

/* Fills in the commands of the path that was last measured. */
void lw_flood_trace(const lw_flood *flood, lw_path *path);

/* Takes note that a block of the map has changed. */
void lw_flood_refresh(lw_flood *flood, uint32_t index);

/* ---- segment_trees.c: no search, for unconnected cells and regions with no loop ---- */

/* NULL when the job has stopped. */
lw_segment_trees *lw_segment_trees_create(const lw_grid *grid, bool along_columns);

/* Whether a fair part of the map has no loop. If not, the segments along columns are not worth
 * having.
 */
bool lw_segment_trees_are_useful(const lw_segment_trees *trees);

void lw_segment_trees_destroy(lw_segment_trees *trees);

/* Whether the segments know the distance between open cells; it may be LW_NO_PATH. */
bool lw_segment_trees_measure(lw_segment_trees *const trees[2], lw_cell from, lw_cell to,
                              int32_t *steps);

/* Fills in the commands of a path whose length the segments knew. */
void lw_segment_trees_trace(lw_segment_trees *const trees[2], lw_cell from, lw_cell to,
                            lw_path *path);

#endif

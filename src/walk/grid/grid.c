#include "walk/grid/grid.h"

#include "walk/paths.h"

#include <stdlib.h>

/* Learning the segments costs about as much as searching each block this often. */
enum { WORK_TO_LEARN_A_BLOCK = 32 };

/* Up to eight cells as bits. */
static uint64_t pack_cells(const uint8_t *open, int count) {
    const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f);
    uint64_t bytes = 0;
    if (count >= 8) {
        bytes = (uint64_t)open[0] | (uint64_t)open[1] << 8 | (uint64_t)open[2] << 16 |
                (uint64_t)open[3] << 24 | (uint64_t)open[4] << 32 | (uint64_t)open[5] << 40 |
                (uint64_t)open[6] << 48 | (uint64_t)open[7] << 56;
    }
    for (int i = 0; count < 8 && i < count; i++) {
        bytes |= (uint64_t)open[i] << 8 * i;
    }
    uint64_t nonzero = (((bytes & low) + low) | bytes) & ~low;
    return (nonzero >> 7) * UINT64_C(0x0102040810204080) >> 56;
}

lw_status lw_grid_create(int width, int height, const uint8_t *open, lw_job *job, lw_grid **grid,
                         lw_error *error) {
    *grid = NULL;
    if (!open || !job || width < 1 || height < 1) {
        return lw_fail(error, LW_E_ARGUMENT, "a grid needs a job and at least one cell");
    }
    if (width > LW_MAX_SIDE || height > LW_MAX_SIDE) {
        return lw_fail(error, LW_E_TOO_LARGE, "a grid is at most %d cells a side, not %dx%d",
                       LW_MAX_SIDE, width, height);
    }
    lw_grid *self = lw_job_alloc(job, 1, sizeof *self);
    if (!self) {
        return lw_job_fail(job, error);
    }
    *self = (lw_grid){.job = job, .width = width, .height = height, .stride = (width + 7) / 8 + 2};
    self->block_count = (size_t)self->stride * (size_t)((height + 7) / 8 + 2);
    self->blocks = lw_job_alloc(job, self->block_count, sizeof *self->blocks);
    self->floods = lw_job_alloc(job, (size_t)job->options.threads, sizeof *self->floods);
    if (!self->blocks || !self->floods) {
        lw_grid_destroy(self);
        return lw_job_fail(job, error);
    }
    for (int y = 0; y < height; y++) {
        uint64_t *block = &self->blocks[lw_block_of(self, lw_cell_at(0, y))];
        for (int x = 0; x < width; x += 8) {
            *block++ |= pack_cells(open + (size_t)y * width + x, width - x) << (y & 7) * 8;
        }
    }
    *grid = self;
    return LW_OK;
}

static void forget(lw_grid *grid) {
    for (int axis = 0; axis < 2; axis++) {
        lw_segment_trees_destroy(grid->trees[axis]);
        grid->trees[axis] = NULL;
    }
    grid->work = 0;
}

void lw_grid_destroy(lw_grid *grid) {
    if (!grid) {
        return;
    }
    forget(grid);
    for (int thread = 0; grid->floods && thread < grid->job->options.threads; thread++) {
        lw_job_free(grid->job, grid->floods[thread]);
    }
    lw_job_free(grid->job, grid->floods);
    lw_job_free(grid->job, grid->blocks);
    lw_job_free(grid->job, grid);
}

static bool contains(const lw_grid *grid, lw_cell cell) {
    return cell.x >= 0 && cell.x < grid->width && cell.y >= 0 && cell.y < grid->height;
}

bool lw_grid_is_open(const lw_grid *grid, lw_cell cell) {
    return contains(grid, cell) && grid->blocks[lw_block_of(grid, cell)] & lw_bit_of(cell);
}

static lw_status check_end(const lw_grid *grid, lw_cell end, const char *name, lw_error *error) {
    return lw_grid_is_open(grid, end)
               ? LW_OK
               : lw_fail_at_cell(error, name, end, grid->width, grid->height, "wall");
}

lw_status lw_grid_set(lw_grid *grid, lw_cell cell, bool open, lw_error *error) {
    if (!contains(grid, cell)) {
        return check_end(grid, cell, "cell", error);
    }
    if (lw_grid_is_open(grid, cell) != open) {
        uint32_t index = lw_block_of(grid, cell);
        grid->blocks[index] ^= lw_bit_of(cell);
        for (int thread = 0; thread < grid->job->options.threads; thread++) {
            if (grid->floods[thread]) {
                lw_flood_refresh(grid->floods[thread], index);
            }
        }
        forget(grid);
    }
    return LW_OK;
}

bool lw_grid_learn(lw_grid *grid, uint64_t expected) {
    if (!grid->trees[0] && grid->work + expected >= grid->block_count * WORK_TO_LEARN_A_BLOCK) {
        grid->trees[0] = lw_segment_trees_create(grid, false);
        if (grid->trees[0] && lw_segment_trees_are_useful(grid->trees[0])) {
            grid->trees[1] = lw_segment_trees_create(grid, true);
        }
    }
    return !lw_job_should_stop(grid->job);
}

int32_t lw_grid_ask(lw_grid *grid, int thread, lw_grid_query query, uint64_t *work) {
    int32_t steps;
    if (grid->trees[0] && lw_segment_trees_measure(grid->trees, query.from, query.to, &steps)) {
        return steps;
    }
    if (!grid->floods[thread]) {
        grid->floods[thread] = lw_flood_create(grid);
    }
    lw_flood *flood = grid->floods[thread];
    return flood ? lw_flood_measure(flood, query.from, query.to, work) : LW_NO_PATH;
}

lw_status lw_grid_check(const lw_grid *grid, lw_grid_query query, lw_error *error) {
    LW_TRY(check_end(grid, query.from, "start", error));
    return check_end(grid, query.to, "target", error);
}

lw_status lw_grid_find(lw_grid *grid, lw_cell from, lw_cell to, lw_path *path, lw_error *error) {
    *path = (lw_path){0};
    lw_grid_query query = {from, to};
    LW_TRY(lw_grid_check(grid, query, error));
    uint64_t work = 0;
    int32_t steps = lw_grid_learn(grid, 0) ? lw_grid_ask(grid, 0, query, &work) : LW_NO_PATH;
    grid->work += work;
    path->method = work ? LW_PATH_FLOOD : LW_PATH_SEGMENT_TREES;
    if (steps == LW_NO_PATH) {
        return lw_job_stop_code(grid->job) == LW_E_NONE ? LW_NO : lw_job_fail(grid->job, error);
    }
    path->cells = malloc(((size_t)steps + 1) * sizeof *path->cells);
    if (!path->cells || !lw_path_begin(path, (size_t)steps, grid->job)) {
        lw_path_release(path);
        return lw_fail_memory(error);
    }
    if (path->method == LW_PATH_FLOOD) {
        lw_flood_trace(grid->floods[0], path);
    } else {
        lw_segment_trees_trace(grid->trees, from, to, path);
    }
    path->cells[0] = from;
    for (size_t step = 0; step < path->steps; step++) {
        path->cells[step + 1] = lw_neighbour(path->cells[step], path->commands[step]);
    }
    return LW_OK;
}

#include "walk/paths.h"

#include "base/memory.h"

#include <stdlib.h>

bool lw_path_begin(lw_path *path, size_t steps, lw_job *job) {
    path->commands = malloc(steps + 1);
    if (!path->commands) {
        lw_job_stop(job, LW_E_MEMORY);
        return false;
    }
    path->steps = steps;
    return true;
}

void lw_path_release(lw_path *path) {
    free(path->commands);
    free(path->cells);
    *path = (lw_path){0};
}

const char *lw_path_method_name(lw_path_method method) {
    static const char *const names[] = {[LW_PATH_NO_SEARCH] = "none",
                                        [LW_PATH_ASTAR] = "astar",
                                        [LW_PATH_SWITCH_GRAPH] = "switch_graph",
                                        [LW_PATH_FLOOD] = "flood",
                                        [LW_PATH_SEGMENT_TREES] = "segment_trees",
                                        [LW_PATH_LONG_MOVES] = "long_moves",
                                        [LW_PATH_BOTH_ENDS] = "both_ends",
                                        [LW_PATH_QUICK] = "quick"};
    return names[(size_t)method < LW_COUNT_OF(names) ? method : LW_PATH_NO_SEARCH];
}

void lw_paths_release(lw_path *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        lw_path_release(&paths[i]);
    }
    free(paths);
}

lw_status lw_fail_at_cell(lw_error *error, const char *role, lw_cell cell, int width, int height,
                          const char *filling) {
    if (cell.x < 0 || cell.x >= width || cell.y < 0 || cell.y >= height) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "the %s %d,%d is off the map, which runs from 0,0 to %d,%d", role, cell.x,
                       cell.y, width - 1, height - 1);
    }
    return lw_fail(error, LW_E_BAD_VALUE,
                   "the %s %d,%d is in the %s; cells are X,Y from 0,0 at the top left", role,
                   cell.x, cell.y, filling);
}

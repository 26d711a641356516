/* What every kind of search does with its paths. */
#ifndef LW_WALK_PATHS_H
#define LW_WALK_PATHS_H

#include "base/job.h"
#include "loopwright/path.h"

/* Makes room for a path's commands. A failure stops the job. */
bool lw_path_begin(lw_path *path, size_t steps, lw_job *job);

/* Releases each path, and the malloc'ed array of them. */
void lw_paths_release(lw_path *paths, size_t count);

/* Refuses a path's "start" or "target": off the map, or else in the `filling`. */
lw_status lw_fail_at_cell(lw_error *error, const char *role, lw_cell cell, int width, int height,
                          const char *filling);

#endif

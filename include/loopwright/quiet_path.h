/* Tap-to-walk that never solves the puzzle: it saves steps only where nothing happens. */
#ifndef LOOPWRIGHT_QUIET_PATH_H
#define LOOPWRIGHT_QUIET_PATH_H

#include "path.h"

typedef struct lw_quiet_path {
    lw_commands commands;
    /* With LW_NO: why not, for players, and the piece that is to blame or LW_NOWHERE. */
    char reason[360];
    lw_cell obstacle;
} lw_quiet_path;

/* The fewest of the commands "up", "right", "down" and "left" that take the hero to a cell, such
 * that no tick but the last has an event other than the hero's own step and the level's routine
 * (lw_routine_find). It never waits, and keeps off the cells that the routine reaches. The last
 * tick may do anything but lose. Release the result whatever the answer. */
LW_API lw_status lw_quiet_path_find(const lw_level *level, const lw_origin *origin, lw_cell to,
                                    lw_job *job, lw_quiet_path *path, lw_error *error);
LW_API void lw_quiet_path_release(lw_quiet_path *path);

#endif

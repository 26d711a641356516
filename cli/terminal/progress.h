/* The campaign's progress, kept in $XDG_STATE_HOME/loopwright in the browser game's format. */
#ifndef CLI_TERMINAL_PROGRESS_H
#define CLI_TERMINAL_PROGRESS_H

#include "app.h"

#include <limits.h>

/* Returns false when the user has no home folder to keep it in. */
bool cli_progress_path(char path[PATH_MAX]);

/* The level to go on from: the first that is not solved, or else the first. */
lw_status cli_progress_resume(const char *path, const lw_pack *pack, int *index, lw_error *error);

/* Adds the game's win to what the file holds now, so that two terminals lose nothing. */
lw_status cli_progress_record(const char *path, const lw_pack *pack, int index, const lw_game *game,
                              lw_job *job, lw_error *error);

#endif

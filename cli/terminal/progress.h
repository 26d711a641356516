/* Progress through a pack. The campaign's is kept in $XDG_STATE_HOME/loopwright, in the browser
 * game's format; any other lasts for one sitting. */
#ifndef CLI_TERMINAL_PROGRESS_H
#define CLI_TERMINAL_PROGRESS_H

#include "app.h"

#include <limits.h>

typedef struct cli_progress {
    const lw_pack *pack;
    lw_save *save;
    char path[PATH_MAX]; /* "" when it is not kept */
    bool open[LW_MAX_PACK_LEVELS];
} cli_progress;

/* Nothing is kept for a user with no home folder. Destroy `save` afterwards. */
lw_status cli_progress_load(cli_app *app, const lw_pack *pack, bool is_kept,
                            cli_progress *progress);

bool cli_progress_is_solved(const cli_progress *progress, int level);

/* Adds the game's win to what the file holds now, so that two terminals lose nothing. The win
 * counts in this sitting even if the file cannot be written. */
lw_status cli_progress_record(cli_progress *progress, int level, const lw_game *game, lw_job *job,
                              lw_error *error);

#endif

/* The terminal game's list of levels. */
#ifndef CLI_TERMINAL_LEVEL_LIST_H
#define CLI_TERMINAL_LEVEL_LIST_H

#include "terminal/progress.h"

/* Lets the player pick an open level, starting from `*level`. Returns false if the player quits. */
bool cli_pick_level(cli_app *app, const cli_progress *progress, int *level);

#endif

/* Paths as text. */
#ifndef CLI_REPORTS_PATH_TEXT_H
#define CLI_REPORTS_PATH_TEXT_H

#include "app.h"

/* The commands, indented and wrapped, as `run` takes them. */
void cli_print_commands(cli_app *app, const lw_model_command *palette, const lw_path *path);

/* The board, with the path drawn on it. */
void cli_print_route(cli_app *app, const lw_level *level, const void *state, const lw_path *path);

/* The length and commands of a path or, when there is none, the obstacle. */
void cli_print_path(cli_app *app, const lw_path_report *found);

/* "" for one, and otherwise "s". */
const char *cli_plural(uint64_t count);

#endif

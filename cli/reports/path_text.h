/* Paths as text. */
#ifndef CLI_REPORTS_PATH_TEXT_H
#define CLI_REPORTS_PATH_TEXT_H

#include "app.h"

/* The commands, indented and wrapped, as `run` takes them. */
void cli_print_commands(cli_app *app, const lw_model *model, const lw_path *path);

/* The board, with the path drawn on it. */
void cli_print_route(cli_app *app, const lw_level *level, const void *state, const lw_path *path);

/* The length and commands of a trip or, when it was not found, the obstacle (which may be NULL). */
void cli_print_trip(cli_app *app, const lw_path *path, const lw_obstacle *obstacle);

/* "" for one, and otherwise "s". */
const char *cli_plural(uint64_t count);

#endif

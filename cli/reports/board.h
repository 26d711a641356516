/* A level as text, two columns a cell. */
#ifndef CLI_REPORTS_BOARD_H
#define CLI_REPORTS_BOARD_H

#include "app.h"

typedef struct cli_symbol {
    char glyph[5];
    cli_style style;
} cli_symbol;

/* What stands on a cell in this state. */
cli_symbol cli_symbol_at(const lw_level *level, const void *state, lw_cell cell);

/* Prints the board, indented, with a route (which may be empty) drawn on it as a line. A large map
 * is cut to the part around the route, or around the player. */
void cli_print_board(cli_app *app, const lw_level *level, const void *state, const lw_cell *route,
                     size_t route_length);

#endif

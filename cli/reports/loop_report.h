/* What `solve` says, in words, about a level in loop mode. */
#ifndef CLI_REPORTS_LOOP_REPORT_H
#define CLI_REPORTS_LOOP_REPORT_H

#include "app.h"

/* The lengths that were finished, as a table. */
void cli_print_counts(cli_app *app, const lw_solution *solution);

/* The answer of a solve, or the routes that a stopped one found, with the first `shown` routes
 * drawn. */
void cli_print_routes(cli_app *app, const lw_level *level, const lw_solution *solution,
                      size_t shown);

enum { CLI_LOOP_TEXT = 1280 };

/* Its commands' names between spaces. Returns `text`. */
const char *cli_loop_text(const lw_model *model, const lw_loop *loop, char text[CLI_LOOP_TEXT]);

#endif

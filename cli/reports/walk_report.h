/* What `solve` says about a level in walk mode. */
#ifndef CLI_REPORTS_WALK_REPORT_H
#define CLI_REPORTS_WALK_REPORT_H

#include "app.h"

/* Prints a shortest solution and, with `explore`, its stories and what dooms the level. */
lw_status cli_solve_walk(cli_app *app, const char *path, const lw_level *level, bool explore);

#endif

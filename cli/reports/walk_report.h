/* What `solve` says about a level in walk mode. */
#ifndef CLI_REPORTS_WALK_REPORT_H
#define CLI_REPORTS_WALK_REPORT_H

#include "app.h"

/* A shortest solution and, under --explore, its stories and what dooms the level. */
lw_status cli_print_walk(cli_app *app, const lw_report *report);

#endif

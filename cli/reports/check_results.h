/* The results of checking many levels, and the forms that they are reported in. */
#ifndef CLI_REPORTS_CHECK_RESULTS_H
#define CLI_REPORTS_CHECK_RESULTS_H

#include "app.h"

void cli_print_check_results(cli_app *app, const lw_checked_levels *results);

/* For free(); NULL when out of memory. */
char *cli_check_results_junit(const lw_checked_levels *results);

#endif

/* The results of checking many levels, and the forms that they are reported in. */
#ifndef CLI_REPORTS_CHECK_RESULTS_H
#define CLI_REPORTS_CHECK_RESULTS_H

#include "app.h"

typedef struct cli_checked {
    const char *path;
    bool reached;    /* false if the job stopped before its turn */
    lw_level *level; /* kept only while the report has faults */
    lw_check_report report;
    lw_error error; /* for LW_INVALID and LW_STOPPED */
    double seconds;
} cli_checked;

typedef struct cli_check_results {
    cli_checked *items;
    size_t count;
    size_t by_status[4];
} cli_check_results;

void cli_print_check_results(cli_app *app, const cli_check_results *results);

/* For free(); NULL when out of memory. */
char *cli_check_results_json(const cli_check_results *results);
char *cli_check_results_junit(const cli_check_results *results);

#endif

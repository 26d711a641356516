/* Carries a command's request to the service, and shows the answer. */
#ifndef CLI_ANSWER_H
#define CLI_ANSWER_H

#include "app.h"

/* Loads the first argument as the level that the request is about. */
lw_status cli_load_subject(cli_app *app);

/* Says a report's findings in words. A failure is for it to report. */
typedef lw_status cli_teller(cli_app *app, const lw_report *report, void *user);

/* Prints the findings as JSON under --json, and otherwise in words. */
lw_status cli_show_report(cli_app *app, const lw_report *report, cli_teller *tell, void *user);

/* As cli_report, but a request that was refused is a mistake in the command line. */
lw_status cli_report_served(cli_app *app, const char *path, lw_status status,
                            const lw_error *error);

/* Serves the app's request, and does both of those. Failures are laid to the first argument. */
lw_status cli_answer(cli_app *app, cli_teller *tell, void *user);

#endif

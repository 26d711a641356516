/* Which rules a level needs, and which levels need each rule. */
#ifndef CLI_REPORTS_RULE_REPORT_H
#define CLI_REPORTS_RULE_REPORT_H

#include "app.h"

void cli_print_rule_needs(cli_app *app, const lw_analysis *analysis);
void cli_print_rule_table(cli_app *app, const char *title, const lw_rule_table *table);

#endif

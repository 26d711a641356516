/* The pieces of the solver's report, for reports that add to it. */
#ifndef LW_LOOPS_REPORT_H
#define LW_LOOPS_REPORT_H

#include "base/json.h"
#include "loopwright/solve.h"

/* {"loop", "ticks", "cost"}, or null for no win. */
void lw_json_win(lw_json *json, const char *key, const lw_model *model, const lw_win *win);

/* The members of lw_solution_json's object. A count alone needs no model. */
void lw_json_solution(lw_json *json, const lw_model *model, const lw_solution *solution);

#endif

/* The two halves of `solve`, by the level's mode. */
#ifndef LW_SERVICE_REQUESTS_SOLVE_MODES_H
#define LW_SERVICE_REQUESTS_SOLVE_MODES_H

#include "service/request.h"

lw_status lw_serve_loops(lw_report *report, lw_job *job, lw_error *error);
void lw_write_loops(lw_json *json, const lw_report *report);

lw_status lw_serve_walk(lw_report *report, lw_job *job, lw_error *error);
void lw_write_walk(lw_json *json, const lw_report *report);

#endif

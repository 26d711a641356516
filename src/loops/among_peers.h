/* A long solve that a job's peers divide into shards. */
#ifndef LW_LOOPS_AMONG_PEERS_H
#define LW_LOOPS_AMONG_PEERS_H

#include "loopwright/solve.h"

bool lw_suits_peers(const lw_model *model, const lw_solve_options *options, const lw_job *job);

/* As lw_solve, but one that is stopped has no lengths to show. */
lw_status lw_solve_among_peers(const lw_model *model, const lw_solve_options *options, lw_job *job,
                               lw_solution *solution, lw_error *error);

#endif

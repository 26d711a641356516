/* The parts of a solution, each found by a pass over the lengths up to `last`. Each is false if the
 * job has stopped. */
#ifndef LW_LOOPS_PASSES_H
#define LW_LOOPS_PASSES_H

#include "loops/search/turn_search.h"

bool lw_count_wins(lw_solver *solver, int last, lw_solution *solution);

/* Also counts the lengths that it finishes. */
bool lw_list_routes(lw_solver *solver, int last, lw_solution *solution);

/* Uses whatever the other two have found. */
bool lw_find_best(lw_solver *solver, lw_solution *solution);

/* Counts what the turn searches of a pass find. */
typedef struct lw_counter {
    lw_solver *solver;
    const lw_turn_search *turn_search; /* the one that is running */
    uint64_t by_length[LW_MAX_LOOP];   /* final once a length's turn searches are done */
    struct lw_thread_count *threads;
} lw_counter;

/* Close it whether or not this succeeds. */
bool lw_counter_open(lw_counter *counter, lw_solver *solver);
void lw_counter_close(lw_counter *counter);
bool lw_counter_add(lw_counter *counter, int thread, int64_t steps, uint64_t spellings);
void lw_counter_end_turn(lw_counter *counter);

/* Puts the counts up to this length into the solution, unless it already has more. */
void lw_counter_publish(const lw_counter *counter, int length, lw_solution *solution);

/* As lw_solve, but with a `kernel` it sweeps whatever can be swept, however slow that is. */
lw_status lw_solve_sweeping(const lw_model *model, const lw_solve_options *options,
                            lw_sweep_kernel *kernel, lw_job *job, lw_solution *solution,
                            lw_error *error);

/* LW_OK if loops of up to this length can be searched for, and the reason if not. */
lw_status lw_check_search(const lw_model *model, int max_loop, const lw_job *job, lw_error *error);

#endif

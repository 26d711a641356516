/* What the searches of one solve share. A function returns false once the job has stopped. */
#ifndef LW_LOOPS_SEARCH_SOLVER_H
#define LW_LOOPS_SEARCH_SOLVER_H

#include "loops/shapes/shape_counter.h"
#include "loops/split/splitter.h"
#include "loops/sweep/sweep.h"
#include "loopwright/shape.h"
#include "loopwright/solve.h"

/* A budget is kept only where commands differ in cost: otherwise it is just a tick limit. */
typedef struct lw_limits {
    int64_t ticks, budget; /* either may be LW_NO_LIMIT */
} lw_limits;

lw_limits lw_limits_of(const lw_model *model, int64_t ticks, int64_t budget);
bool lw_costs_differ(const lw_model *model);

/* Fewer words than this are searched lazily on the calling thread alone. */
enum { LW_WORDS_FOR_THREADS = 50000 };

/* What it took to count a turn search by splitting. */
typedef struct lw_split_cost {
    double words, work;
} lw_split_cost;

typedef struct lw_solver {
    const lw_model *model;
    lw_job *job;
    int max_loop, shard, shards;
    lw_limits rules;            /* the model's own */
    const lw_loop_shape *shape; /* the model's, or NULL if it allows every loop */
    double most_words;          /* of one length, by its slots */

    lw_automaton *automaton; /* the calling thread's: `table`, or else lazy[0] */
    lw_automaton table, *lazy;
    lw_automaton rough;  /* if not empty, words that lose in this are not played in `table` */
    double effort;       /* of searching a word lazily, where 1 is usual */
    size_t states_tried; /* the model is known to have more */
    bool keeps_cells;
    lw_loop_method method;         /* the most prepared so far */
    lw_sweep_kernel *sweep_kernel; /* or NULL */
    bool always_sweeps;            /* wherever it can, even if splitting looks quicker */
    lw_byte_automaton byte_automaton;
    lw_split_cost last_split[4]; /* by net turn */
    lw_splitter *splitters;      /* one for each thread, and then as many for `rough` */
    int threads;

    /* Set by lw_solver_plan. */
    lw_limits limits;
    lw_alphabet_options alphabet_options;
    lw_alphabet alphabet;
    lw_multi_step_table multi_step, rough_multi_step;
    lw_alike_pairs rough_pairs;
    lw_halves halves[LW_MAX_LOOP / 2 + 1];
    int half_lengths; /* how many of them are made */
    lw_halves slot_halves[2];
    lw_stages stages;
    lw_stage_layers layers;           /* of the turn search in hand */
    lw_shape_counter *shape_counters; /* one for each thread, if there is a shape */
    bool is_planned, tried_multi_step;
    double work, work_done; /* in words, for the progress shown */
} lw_solver;

/* Close it whether or not this succeeds. */
bool lw_solver_open(lw_solver *solver, const lw_model *model, int max_loop, bool has_cells,
                    lw_job *job);
void lw_solver_close(lw_solver *solver);

/* Tabulates the model if that is cheaper than searching loops of this length lazily, and it has
 * at most `most_states`. */
bool lw_solver_tabulate(lw_solver *solver, int length, size_t most_states);

/* Call after searching up to this length: long runs make a larger table worth its cost. */
void lw_solver_learn_effort(lw_solver *solver, int length);

/* Begins a pass over the lengths up to `last`, within limits no looser than the model's. Returns
 * the last length to search: in a longer loop, the rest is never played. But a shape may bear on
 * that rest, so with one no length is left out. */
int lw_solver_plan(lw_solver *solver, lw_limits limits, lw_alphabet_options options, int last);

/* Longer words more often act alike, so splitting costs about their number to the power 3/4. */
double lw_work_growth(double words);

/* How many words of this length the planned alphabet has. */
double lw_solver_words(const lw_solver *solver, int length);

/* The first or last `length` letters of the loops. NULL if the job has stopped. */
lw_halves *lw_solver_halves(lw_solver *solver, int side, int length);

/* Whether the planned halves' own spellings ignore some of the shape, so that a shape counter must
 * count the loops. */
static inline bool lw_needs_shape_counter(const lw_solver *solver) {
    return solver->shape && (solver->shape->has_stock || solver->alphabet.has_pauses);
}

/* The multi-step table, if this many words are worth it; otherwise NULL. */
const lw_multi_step_table *lw_solver_multi_step(lw_solver *solver, double words);

/* To be called on that thread. NULL if the job has stopped. */
lw_splitter *lw_solver_splitter(lw_solver *solver, int thread);
lw_splitter *lw_solver_rough_splitter(lw_solver *solver, int thread);

#endif

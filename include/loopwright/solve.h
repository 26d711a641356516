/* Every win with a loop. All of it works on any model (for a level, lw_level_model), and
 * gives the same answers on any number of threads and with any vector instructions.
 *
 * Every command sequence is a loop of its own: `up` and `up up` are two. Loops are put in order,
 * "simplest" first, by length and then as words, by the commands' places in the palette. Loops that
 * lack the model's shape are never counted or listed. */
#ifndef LOOPWRIGHT_SOLVE_H
#define LOOPWRIGHT_SOLVE_H

#include "model.h"

#define LW_DEFAULT_ROUTES 1000 /* the cap that the program uses */
#define LW_MAX_SHARDS 65536

typedef struct lw_win {
    lw_loop loop;  /* of length 0 when there is none */
    int64_t ticks; /* the winning one included */
    int64_t cost;  /* charged before the winning tick, which is free */
} lw_win;

/* The cells that the hero stands on, at the start and after each tick, repeats dropped. */
typedef struct lw_route {
    const lw_cell *cells;
    size_t cell_count;
    lw_win simplest;
    uint64_t loops; /* how many winning loops take it; not all of them if `more_routes` */
} lw_route;

/* Ask only for what you need: each part costs time, and at least one must be asked for. */
typedef struct lw_solve_options {
    int max_loop; /* 1 to LW_MAX_LOOP */

    bool count; /* `by_length` and `wins` */
    bool best;  /* `shortest`, `cheapest` and `fastest` */

    /* Lists routes, and gives up on them as soon as there are more than this many: 1 asks "is there
     * exactly one?". 0 lists none. Needs the model's `cell`. */
    size_t max_routes;

    /* Without `best`: searches part `shard`, from 1, of `shards`. The parts' counts add up to the
     * whole, and so do their routes. Leave both 0 for the whole. */
    int shard, shards;
    LW_ROOM_TO_GROW;
} lw_solve_options;

/* How a solve played its loops, from the plainest to the most prepared. docs/solver.md explains
 * each. */
typedef enum lw_loop_method {
    LW_LOOP_LAZY,       /* states were found as loops reached them */
    LW_LOOP_TABLE,      /* all states were tabulated first */
    LW_LOOP_MULTI_STEP, /* and several commands were played in one look-up */
    LW_LOOP_SWEEP,      /* or a state was a byte, and 64 were looked up at once */
} lw_loop_method;

/* "lazy", "table", "multi_step" or "sweep". */
LW_API const char *lw_loop_method_name(lw_loop_method method);

typedef struct lw_solution {
    lw_solve_options asked;

    /* Lengths 1 to `lengths` are counted: max_loop of them, or fewer after LW_STOPPED. Routes that
     * were all listed give the counts for nothing, so they are then filled in unasked. */
    int lengths;
    uint64_t by_length[LW_MAX_LOOP]; /* [0] is length 1 */
    uint64_t wins;
    uint64_t loops[LW_MAX_LOOP]; /* of each length up to max_loop: all that the shape allows */

    lw_win shortest; /* the simplest loop; also filled in with routes */
    lw_win cheapest; /* the simplest of those with the least cost */
    lw_win fastest;  /* the simplest of those with the fewest ticks */

    /* In the order of their simplest loops. With `more_routes`, there are more than max_routes and
     * max_routes are listed. The search then broke off in the last length listed, so other loops of
     * that length may be simpler than those given, and than `shortest` unless `best` was asked. */
    lw_route *routes;
    size_t route_count;
    bool more_routes;

    /* False after LW_STOPPED. The counts, routes and `shortest` are then those of the lengths that
     * were finished; a route's `loops` is not final, and `cheapest` and `fastest` are empty. */
    bool finished;

    /* The most prepared method that any length used, and the instructions that it ran on. Unlike
     * the answers, these depend on the machine. */
    lw_loop_method method;
    lw_vector vector;
} lw_solution;

/* LW_OK if some loop wins and LW_NO if none does. A length with more than 2^63 loops is refused.
 * Whatever the answer, release the solution. Small solves start no threads. */
LW_API lw_status lw_solve(const lw_model *model, const lw_solve_options *options, lw_job *job,
                          lw_solution *solution, lw_error *error);
LW_API void lw_solution_release(lw_solution *solution);

/* How many loops of this length a palette has; 0 if more than 2^63. */
LW_API uint64_t lw_loops_of_length(int palette_size, int length);

typedef struct lw_win_filter {
    int min_loop, max_loop; /* 0 for min_loop is 1 */
    lw_loop prefix;         /* only loops that begin with these commands, or are just these */
} lw_win_filter;

/* Calls `visit` with every winning loop, simplest first, on the calling thread, until it returns
 * false. Memory does not grow with their number. LW_OK if it was called, LW_NO if no loop wins. */
LW_API lw_status lw_each_win(const lw_model *model, const lw_win_filter *filter, lw_job *job,
                             bool (*visit)(void *user, const lw_win *win), void *user,
                             lw_error *error);

/* The simplest winning loop that passes the filter, or LW_NO. */
LW_API lw_status lw_first_win(const lw_model *model, const lw_win_filter *filter, lw_job *job,
                              lw_win *win, lw_error *error);

#endif

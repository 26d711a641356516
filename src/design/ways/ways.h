/* The ways a level is won, in either mode. Whatever these fill in can be released after any
 * answer. To run many at once, give each a one-thread part of the job (lw_job_begin_part). */
#ifndef LW_DESIGN_WAYS_WAYS_H
#define LW_DESIGN_WAYS_WAYS_H

#include "loopwright/design.h"
#include "model/runner.h"

/* Fills in `shortest`, `wins` and `by_length` alone: the cheapest way to reject a candidate.
 * LW_NO when the level cannot be won. */
lw_status lw_ways_count(const lw_level *level, lw_job *job, lw_ways *ways, lw_error *error);

/* After lw_ways_count: lists at most `cap` (1 or more) ways, and sets `capped` if there are more.
 */
lw_status lw_ways_list(const lw_level *level, size_t cap, lw_job *job, lw_ways *ways,
                       lw_error *error);

/* The same, but if memory runs out once a shortest walk is known, that walk is listed and the job
 * can go on. The answer is still LW_STOPPED, with `uncounted` set. */
lw_status lw_ways_list_what_fits(const lw_level *level, size_t cap, lw_job *job, lw_ways *ways,
                                 lw_error *error);

/* As lw_ways_find on a loop level, with no search: only these loops, simplest first, are played.
 * The counts are partial if `capped`. */
lw_status lw_ways_among(const lw_level *level, const lw_loop *loops, size_t count, size_t cap,
                        lw_job *job, lw_ways *ways, lw_error *error);

/* Fills in `first` and `at_least` alone, even if it is stopped, and reports each early win. */
lw_status lw_ways_find_first(const lw_level *level, lw_job *job, lw_ways *ways, lw_error *error);

/* lw_ways_count and lw_ways_list in one. */
lw_status lw_ways_find(const lw_level *level, size_t cap, lw_job *job, lw_ways *ways,
                       lw_error *error);
void lw_ways_release(lw_ways *ways);

/* Plays a loop until it ends or repeats, or a walk once through: LW_OK for a win, else LW_NO.
 * `way`, which may be NULL, gets the run in both cases. */
lw_status lw_way_play(const lw_level *level, lw_commands commands, lw_job *job, lw_way *way,
                      lw_error *error);
lw_status lw_way_copy(const lw_way *way, lw_way *copy, lw_error *error);
lw_status lw_way_of(const lw_runner *runner, lw_way *way, lw_error *error);
void lw_way_release(lw_way *way);

/* How many of a walk's commands come before the waiting, if any, that it ends with. */
size_t lw_active_steps(const lw_level *level, lw_commands walk);

/* Whether all of the level's `solution` lines win: LW_OK or LW_NO. */
lw_status lw_solutions_win(const lw_level *level, lw_job *job, lw_error *error);

/* How short a walk has to be. A loop is always a shortest. */
typedef enum lw_brevity {
    LW_ANY_WIN,
    LW_SHORT_WIN, /* a shortest, unless that is far harder to find */
    LW_SHORTEST_WIN,
} lw_brevity;

/* Commands that win on a model, in the level's mode and loop length, or LW_NO. */
lw_status lw_find_win(const lw_model *model, const lw_level_info *info, lw_brevity brevity,
                      lw_job *job, lw_commands *commands, lw_error *error);

#endif

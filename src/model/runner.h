/* Plays commands on a model. Nothing else that plays knows the budget, the tick limit, or when a
 * loop is stuck. */
#ifndef LW_MODEL_RUNNER_H
#define LW_MODEL_RUNNER_H

#include "loopwright/model.h"
#include "model/story_table.h"

/* How a run that has used this much, and is neither won nor lost, stands. */
static inline lw_outcome lw_limit_outcome(const lw_model *model, lw_tally tally) {
    if (model->has_budget && tally.spent >= model->budget) {
        return LW_BUDGET_EXHAUSTED;
    }
    return model->has_tick_limit && tally.ticks >= model->ticks ? LW_TIMED_OUT : LW_UNFINISHED;
}

typedef struct lw_runner {
    const lw_model *model;
    lw_job *job;
    void *context;

    /* Settings, which may be changed between runs. */
    bool repeats; /* the commands are a loop */
    /* It is for showing: states keep their looks, events can be had, and a loop that cannot win
     * still ends as the rules say. Otherwise such a loop is LW_STUCK as soon as that is known. */
    bool shows;
    bool narrates;      /* fills in `story` and `beats`; not with `shows` */
    bool without_route; /* leaves the run's route empty */
    lw_cell *trail;     /* if set, gets the hero's cell at the start and after every tick */

    /* The run so far. It borrows its commands, and its route is the runner's. */
    lw_commands commands;
    lw_run run;
    void *state;
    uint32_t story; /* in `stories`, if runs are told apart by it */
    int beats;      /* in the story */

    size_t route_capacity;
    lw_story_table stories;
    lw_table laps; /* the state in which each lap began */
    /* Once it is seen to circle: the ticks played by then, and those that a circle takes. */
    int64_t circles_from, circle_ticks;
} lw_runner;

/* Close the runner whatever this answers. */
lw_status lw_runner_open(lw_runner *runner, const lw_model *model, bool repeats, lw_job *job,
                         lw_error *error);
void lw_runner_close(lw_runner *runner);

/* Goes to the start of a run. */
void lw_runner_start(lw_runner *runner, lw_commands commands);

/* Goes back to a moment that this run has passed through. The route is not taken back. */
void lw_runner_rewind(lw_runner *runner, const void *state, lw_tally tally);

/* Plays the next command, appending its events unless they are NULL. LW_NO, having played nothing,
 * when the run has ended or a walk has no more commands. */
lw_status lw_runner_tick(lw_runner *runner, lw_events *events, lw_error *error);

/* Plays a whole run: LW_OK for a win, and LW_NO for any other end. */
lw_status lw_runner_play(lw_runner *runner, lw_commands commands, lw_events *events,
                         lw_error *error);

/* The same for runs with the same route or, for a walk that was narrated, the same story. */
uint64_t lw_runner_key(const lw_runner *runner);

/* One tick of a run that the caller keeps, as lw_tick. */
lw_outcome lw_runner_step(lw_runner *runner, void *state, lw_tally *tally, int command,
                          lw_events *events);

#endif

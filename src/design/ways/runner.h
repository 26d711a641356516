/* Plays commands on a subject's model, one run after another, and records each. */
#ifndef LW_DESIGN_WAYS_RUNNER_H
#define LW_DESIGN_WAYS_RUNNER_H

#include "design/ways/subject.h"

typedef struct lw_runner {
    const lw_model *model;
    lw_job *job;
    bool repeats;   /* the commands are a loop; it starts as the level's mode says */
    bool narrates;  /* counts beats, and keys a walk by its story; it starts true */
    lw_way run;     /* the last one; it borrows the commands and the runner's cells */
    lw_cell *trail; /* if set, gets the cell at the start and after every tick of a walk */
    size_t cell_capacity;
    void *context, *state, *landmark;
} lw_runner;

/* Close the runner whatever this answers. */
lw_status lw_runner_open(lw_runner *runner, const lw_subject *subject, lw_job *job,
                         lw_error *error);
void lw_runner_close(lw_runner *runner);

/* LW_OK for a win and LW_NO for any other end. */
lw_status lw_runner_play(lw_runner *runner, lw_commands commands, lw_error *error);

#endif

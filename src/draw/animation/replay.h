/* Plays a run one tick at a time, so that a long one never has all of its events in memory. */
#ifndef LW_DRAW_ANIMATION_REPLAY_H
#define LW_DRAW_ANIMATION_REPLAY_H

#include "loopwright/play.h"

typedef struct lw_replay {
    const lw_commands *commands;
    lw_job *job;
    lw_context *context;
    void *state;
    lw_tally tally;
    lw_events events; /* of the latest tick */
    /* How the whole run ends. */
    lw_outcome outcome;
    int64_t ticks;
} lw_replay;

/* Release the replay whatever this answers. */
lw_status lw_replay_begin(lw_replay *replay, const lw_level *level, const lw_commands *commands,
                          lw_job *job, lw_error *error);

/* Plays the next tick. LW_NO when the run is over. */
lw_status lw_replay_next(lw_replay *replay, lw_error *error);

void lw_replay_release(lw_replay *replay);

#endif

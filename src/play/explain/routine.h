/* Telling the events of a level's routine from all others. */
#ifndef LW_PLAY_EXPLAIN_ROUTINE_H
#define LW_PLAY_EXPLAIN_ROUTINE_H

#include "loopwright/explain.h"
#include "model/state_table.h"

typedef struct lw_routine {
    lw_events *events;
    lw_table known;
} lw_routine;

/* As lw_routine_find. Release it whatever the answer; `events` stays the caller's. */
lw_status lw_routine_learn(lw_routine *routine, const lw_level *level, const void *state,
                           lw_job *job, lw_events *events, lw_error *error);
void lw_routine_release(lw_routine *routine);

bool lw_routine_has(const lw_routine *routine, const lw_event *event);

#endif

#ifndef LW_DESIGN_INTENT_REPLAY_H
#define LW_DESIGN_INTENT_REPLAY_H

#include "design/ways/ways.h"

/* Plays commands that win, and shows `visit` the events of each tick, with switches credited. */
lw_status lw_replay_events(const lw_level *level, lw_commands win,
                           void (*visit)(void *user, const lw_events *events), void *user,
                           lw_job *job, lw_error *error);

#endif

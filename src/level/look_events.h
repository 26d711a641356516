/* Events for rules that send none, from the difference between two states' looks. */
#ifndef LW_LEVEL_LOOK_EVENTS_H
#define LW_LEVEL_LOOK_EVENTS_H

#include "loopwright/model.h"

/* A `play` for the model that a level's ruleset built. `user` is the level. */
lw_step lw_play_by_looks(const void *user, void *context, void *state, int command,
                         lw_events *events);

#endif

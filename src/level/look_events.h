/* Events for rules that send none, from the difference between two states' looks. */
#ifndef LW_LEVEL_LOOK_EVENTS_H
#define LW_LEVEL_LOOK_EVENTS_H

#include "loopwright/model.h"

/* A `play` for the model that a level's ruleset built. `user` is the level. */
lw_step lw_play_by_looks(const void *user, void *context, void *state, int command,
                         lw_events *events);

/* Makes an event about a piece into its move. Where a hero walks is its route; whatever else
 * changes place is part of the story. */
void lw_make_move(lw_event *event, lw_cell to);

/* If event `gone` is an actor vanishing, the nearest from `first` on in which one of this kind
 * appears. Otherwise `gone`. Events that do not matter are passed over. */
size_t lw_arrival_of(const lw_events *events, size_t first, size_t gone, const lw_kind *kind);

/* From `first` on, an actor that vanished has moved if one of its kind appeared. */
void lw_pair_moves(lw_events *events, size_t first);

#endif

/* Proves a loop stuck: it starts a lap in a state in which it has started one before. */
#ifndef LW_PLAY_LAPS_H
#define LW_PLAY_LAPS_H

#include "loopwright/tick.h"
#include "model/state_table.h"

/* Call it once for each moment of a loop's run, from the start, before the next tick is played.
 * Answers LW_STUCK, LW_CUT_SHORT or LW_UNFINISHED. */
lw_outcome lw_watch_laps(lw_table *laps, const lw_level *level, const void *state, lw_tally tally,
                         size_t loop_length);

#endif

/* How hard a level is, computed by letting a modelled player loose on it. docs/difficulty.md gives
 * the method. */
#ifndef LW_DESIGN_DIFFICULTY_DIFFICULTY_H
#define LW_DESIGN_DIFFICULTY_DIFFICULTY_H

#include "loopwright/design.h"

/* `ways` are the level's own, listed, and not empty. The work is bounded and on one thread, and the
 * figures are the same on every platform. A player that gives up is not a failure: only a job that
 * stops, or rules that fail, answer anything but LW_OK. */
lw_status lw_rate_difficulty(const lw_level *level, const lw_ways *ways, lw_job *job,
                             lw_difficulty *difficulty, lw_error *error);

/* How good a puzzle that makes, up to 10: much to work out, and little to guess. */
double lw_puzzle_worth(const lw_difficulty *difficulty);

#endif

/* An errand is a cell that the hero must still go to before the level can be won: a gem's, or that
 * of an enemy that stays put. */
#ifndef LW_RULES_SHORTCUTS_ERRANDS_H
#define LW_RULES_SHORTCUTS_ERRANDS_H

#include "rules/scratch.h"

/* At most the ticks that the errands take, or LW_NEVER; `dead_end`, unless NULL, then says why. */
uint32_t lw_bound_errands(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end);

/* What to add to that bound, once it has been asked, in a search for any win. Where there are more
 * errands than it covers, this makes the nearest of them all come first. */
uint32_t lw_guess_errands(const lw_scratch *scratch, const uint32_t *state);

#endif

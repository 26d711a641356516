/* What it takes to get crates onto targets, among any tiles that keep their promises. */
#ifndef LW_RULES_SHORTCUTS_STOWING_H
#define LW_RULES_SHORTCUTS_STOWING_H

#include "rules/scratch.h"

/* At most the ticks that it takes, or LW_NEVER; `dead_end`, unless NULL, then says why. */
uint32_t lw_bound_stowing(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end);

#endif

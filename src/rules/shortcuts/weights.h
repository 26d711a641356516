/* What it takes to leave past platforms that only crates can keep open. After the last change on
 * any hold plate the hero still has to walk out, so each channel that lies between all the plates
 * and the exits is then held, each by a crate of its own. */
#ifndef LW_RULES_SHORTCUTS_WEIGHTS_H
#define LW_RULES_SHORTCUTS_WEIGHTS_H

#include "rules/scratch.h"

/* At most the ticks that it takes, or LW_NEVER; `dead_end`, unless NULL, then says why. */
uint32_t lw_bound_weighting(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end);

#endif

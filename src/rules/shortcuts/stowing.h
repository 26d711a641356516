/* What it takes to get crates onto targets, among any tiles that keep their promises. */
#ifndef LW_RULES_SHORTCUTS_STOWING_H
#define LW_RULES_SHORTCUTS_STOWING_H

#include "rules/scratch.h"

/* At most the ticks that it takes, or LW_NEVER; `dead_end`, unless NULL, then says why. */
uint32_t lw_bound_stowing(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end);

/* What lw_push_bounds gives, or NULL if the goals or the kinds' promises make it no bound. */
const uint32_t *lw_pushes_to_targets(lw_scratch *scratch);

static inline bool lw_is_crate(const lw_layout *layout, int actor) {
    const lw_kind *kind = layout->actors[actor].part.kind;
    return kind->role == LW_OBJECT && kind->push;
}

#endif

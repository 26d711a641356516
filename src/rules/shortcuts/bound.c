#include "rules/shortcuts/bound.h"

#include "rules/navigation/distance_bound.h"
#include "rules/shortcuts/errands.h"
#include "rules/shortcuts/queueing.h"
#include "rules/shortcuts/stowing.h"
#include "rules/shortcuts/weights.h"

#include <stdio.h>

static uint32_t bound_leaving(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end) {
    const lw_layout *layout = scratch->layout;
    uint32_t ticks = lw_estimate_win(scratch, state);
    for (int actor = layout->role_start[LW_VILLAGER];
         dead_end && ticks == LW_NEVER && actor < layout->actor_count; actor++) {
        const lw_kind *kind = layout->actors[actor].part.kind;
        lw_cell at = lw_unpack_cell(lw_place_of(layout, state, actor));
        if (lw_has_goal(layout, LW_WAY_OUT, kind->role) && lw_in_map(layout, at) &&
            lw_estimate_exit(scratch, state, actor) == LW_NEVER) {
            dead_end->at = at;
            snprintf(dead_end->reason, sizeof dead_end->reason,
                     "the %s at %d,%d can never reach an exit",
                     kind->role == LW_PLAYER ? "hero" : kind->name, at.x, at.y);
        }
    }
    return ticks;
}

static uint32_t bound(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end) {
    static uint32_t (*const parts[])(lw_scratch *, const uint32_t *, lw_dead_end *) = {
        bound_leaving, lw_bound_queueing, lw_bound_stowing, lw_bound_weighting, lw_bound_errands};
    uint32_t most = 0;
    for (size_t i = 0; i < LW_COUNT_OF(parts) && most != LW_NEVER; i++) {
        uint32_t ticks = parts[i](scratch, state, dead_end);
        most = LW_MAX(most, ticks);
    }
    return most;
}

uint32_t lw_bound_win(void *scratch, const void *state) {
    return bound(scratch, state, NULL);
}

void lw_explain_dead_end(void *scratch, const void *state, lw_dead_end *dead_end) {
    bound(scratch, state, dead_end);
}

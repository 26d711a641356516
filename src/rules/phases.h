/* The parts of a tick, which a villager's forecast runs too. */
#ifndef LW_RULES_PHASES_H
#define LW_RULES_PHASES_H

#include "rules/world_data.h"

void lw_tiles_act(lw_world *world);
void lw_enemies_act(lw_world *world);
void lw_advance_clocks(lw_world *world);

/* The turns of the villagers numbered below `end`. */
void lw_villagers_act(lw_world *world, int end);

/* LW_PLAYER_DIED or LW_VILLAGER_DIED, or else LW_UNFINISHED. */
lw_outcome lw_casualty(const lw_world *world);

static inline bool lw_goal_is_met(const lw_world *world, const lw_kind *goal) {
    return goal->met && goal->met(world);
}

/* A tick, but for the budget and the tick limit, is an opening that is the same for every command,
 * and then the rest. */
lw_outcome lw_open_tick(lw_world *world);
lw_outcome lw_finish_tick(lw_world *world, lw_outcome opening, const lw_action *action);

static inline lw_outcome lw_play_phases(lw_world *world, const lw_action *action) {
    return lw_finish_tick(world, lw_open_tick(world), action);
}

#endif

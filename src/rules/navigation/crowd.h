/* In many levels, the hero and the other villagers can only be in a villager's way. A plan that
 * passes none of them is then the same wherever they stand, so it is made without them, and made
 * again with each one that it runs into. That leaves far fewer forecasts to make and remember. */
#ifndef LW_RULES_NAVIGATION_CROWD_H
#define LW_RULES_NAVIGATION_CROWD_H

#include "rules/world_data.h"

enum { LW_LARGEST_CROWD = 64 };

/* Where everyone stands, as packed cells. */
typedef struct lw_crowd {
    uint32_t planner;
    uint32_t heeded[LW_LARGEST_CROWD], unheeded[LW_LARGEST_CROWD];
    int heeded_count, unheeded_count;
    bool holds_plate;
} lw_crowd;

bool lw_crowd_only_obstructs(const lw_layout *layout);

/* Heeds at first only those who hold a plate or may be harmed. */
void lw_crowd_around(const lw_world *world, int villager, lw_crowd *crowd);

/* Heeds whoever is one step this way from a place. False if nobody is, or they already were. */
bool lw_crowd_heed(lw_crowd *crowd, uint32_t place, int direction);

/* Makes the planner the first villager of a state, with only those that it heeds after it. */
void lw_crowd_arrange(const lw_crowd *crowd, const lw_layout *layout, uint32_t *state);

/* Takes everyone but the planner out of a state that was so arranged. */
void lw_crowd_clear(const lw_layout *layout, uint32_t *state);

#endif

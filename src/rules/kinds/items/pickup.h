/* What all items that the player picks up have in common. `own` says that the item is taken, and
 * `shared` is its counter. */
#ifndef LW_RULES_KINDS_ITEMS_PICKUP_H
#define LW_RULES_KINDS_ITEMS_PICKUP_H

#include "loopwright/world.h"

static inline void lw_pick_up(lw_world *world, const lw_part *item, int actor, int change) {
    if (actor == lw_world_player(world) && !lw_world_get(world, item->own)) {
        lw_world_set(world, item->own, 1);
        lw_world_count(world, LW_EVENT_PICKUP, actor, item->shared, change);
    }
}

static inline const char *lw_pickup_variant(const lw_world *world, const lw_part *item) {
    return lw_world_get(world, item->own) ? "taken" : NULL;
}

#endif

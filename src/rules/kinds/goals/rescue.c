#include "rules/builtin.h"

static bool met(const lw_world *world) {
    return lw_world_all_left(world, LW_VILLAGER);
}

static bool applies(const lw_level *level) {
    return lw_level_count_role(level, LW_VILLAGER) > 0;
}

const lw_kind lw_rescue_kind = {
    .name = "rescue",
    .category = LW_GOAL,
    .summary = "Get every villager out.",
    .companion = "villager",
    .flags = LW_PLAIN | LW_IGNORES_HERO | LW_WAY_OUT,
    .role = LW_VILLAGER,
    .met = met,
    .applies = applies,
};

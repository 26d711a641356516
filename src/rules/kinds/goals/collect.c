#include "rules/builtin.h"

static bool met(const lw_world *world) {
    return lw_world_counter(world, LW_GEMS_LEFT) == 0;
}

static bool applies(const lw_level *level) {
    return lw_level_has_counter(level, LW_GEMS_LEFT);
}

const lw_kind lw_collect_kind = {
    .name = "collect",
    .category = LW_GOAL,
    .summary = "Pick up every gem.",
    .companion = "gem",
    .flags = LW_PLAIN | LW_IGNORES_HERO,
    .counter = LW_GEMS_LEFT,
    .met = met,
    .applies = applies,
};

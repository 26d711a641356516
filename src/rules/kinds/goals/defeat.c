#include "rules/builtin.h"

static bool met(const lw_world *world) {
    return !lw_world_any(world, LW_ENEMY);
}

static bool applies(const lw_level *level) {
    return lw_level_count_role(level, LW_ENEMY) > 0;
}

const lw_kind lw_defeat_kind = {
    .name = "defeat",
    .category = LW_GOAL,
    .summary = "Defeat every enemy.",
    .companion = "enemy",
    .flags = LW_PLAIN | LW_IGNORES_HERO | LW_LEAVES_NONE,
    .role = LW_ENEMY,
    .met = met,
    .applies = applies,
};

#include "rules/builtin.h"

static bool met(const lw_world *world) {
    const lw_level *level = lw_world_level(world);
    for (int actor = lw_world_player(world); actor--;) {
        const lw_kind *kind = lw_level_actor(level, actor)->kind;
        if (kind->role == LW_OBJECT && kind->push) {
            const lw_part *tile = lw_world_tile(world, lw_world_place(world, actor));
            if (!tile || !(tile->kind->flags & LW_TARGET)) {
                return false;
            }
        }
    }
    return true;
}

static bool applies(const lw_level *level) {
    return lw_level_has_flags(level, LW_TARGET) && lw_level_count_role(level, LW_OBJECT) > 0;
}

const lw_kind lw_stow_kind = {
    .name = "stow",
    .category = LW_GOAL,
    .summary = "Push every crate onto a target.",
    .companion = "target",
    .flags = LW_PLAIN | LW_IGNORES_HERO | LW_TARGET,
    .role = LW_OBJECT,
    .met = met,
    .applies = applies,
};

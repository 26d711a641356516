#include "rules/builtin.h"

static bool met(const lw_world *world) {
    lw_cell cell = lw_world_place(world, lw_world_player(world));
    const lw_part *tile = lw_world_tile(world, cell);
    return tile && tile->kind->flags & LW_WAY_OUT;
}

static bool applies(const lw_level *level) {
    return lw_level_has_flags(level, LW_WAY_OUT) && !lw_level_count_role(level, LW_VILLAGER);
}

const lw_kind lw_escape_kind = {
    .name = "escape",
    .category = LW_GOAL,
    .summary = "Stand on an exit.",
    .companion = "exit",
    .flags = LW_PLAIN | LW_WAY_OUT,
    .role = LW_PLAYER,
    .met = met,
    .applies = applies,
};

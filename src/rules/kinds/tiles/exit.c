#include "rules/builtin.h"

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    if (lw_world_role(world, actor) == LW_VILLAGER) {
        lw_world_dismiss(world, actor);
    }
}

const lw_kind lw_exit_kind = {
    .name = "exit",
    .category = LW_TILE,
    .summary = "The way out.",
    .glyphs = (const lw_glyph[]){{'X', NULL}, {0}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_WAY_OUT,
    .enter = enter,
};

#include "rules/builtin.h"

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    lw_world_slide(world);
}

const lw_kind lw_ice_kind = {
    .name = "ice",
    .category = LW_TILE,
    .summary = "Whoever steps on slides the same way until blocked or off the ice.",
    .glyphs = (const lw_glyph[]){{'_', NULL}, {0}},
    .flags = LW_IGNORES_ROTATION | LW_MOVES_NO_OTHERS | LW_GOES_STRAIGHT | LW_SPARES_ENEMIES,
    .enter = enter,
};

#include "rules/builtin.h"

static lw_cell leads_to(const lw_part *self, int direction) {
    return self->partner;
}

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    lw_world_teleport(world, actor, self->partner);
}

static const lw_glyph glyphs[] = {
    {'1', "pair=1"}, {'2', "pair=2"}, {'3', "pair=3"}, {'4', "pair=4"}, {'5', "pair=5"},
    {'6', "pair=6"}, {'7', "pair=7"}, {'8', "pair=8"}, {'9', "pair=9"}, {0},
};

const lw_kind lw_portal_kind = {
    .name = "portal",
    .category = LW_TILE,
    .summary = "Teleports whoever steps in to its twin, unless someone stands there.",
    .glyphs = glyphs,
    .options = {{.name = "pair", .type = LW_OPTION_PAIR}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .enter = enter,
    .leads_to = leads_to,
};

#include "rules/builtin.h"

#include "rules/kinds/items/pickup.h"

static void setup(lw_setup *setup, lw_part *self) {
    self->own = lw_setup_bits(setup, 1);
    self->shared = lw_setup_counter(setup, LW_GEMS_LEFT, 1);
}

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    lw_pick_up(world, self, actor, -1);
}

static bool awaits(const lw_world *world, const lw_part *self) {
    return !lw_world_get(world, self->own);
}

const lw_kind lw_gem_kind = {
    .name = "gem",
    .category = LW_ITEM,
    .summary = "The hero picks it up; the goal is to leave none.",
    .glyphs = (const lw_glyph[]){{'$', NULL}, {0}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .setup = setup,
    .variant = lw_pickup_variant,
    .enter = enter,
    .awaits = awaits,
};

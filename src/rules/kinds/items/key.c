#include "rules/builtin.h"

#include "rules/kinds/items/pickup.h"

static void setup(lw_setup *setup, lw_part *self) {
    self->own = lw_setup_bits(setup, 1);
    self->shared = lw_setup_counter(setup, LW_KEYS_HELD, 0);
}

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    lw_pick_up(world, self, actor, 1);
}

const lw_kind lw_key_kind = {
    .name = "key",
    .category = LW_ITEM,
    .summary = "The hero picks it up, and spends it on any one door.",
    .glyphs = (const lw_glyph[]){{'k', NULL}, {0}},
    .companion = "door",
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .setup = setup,
    .variant = lw_pickup_variant,
    .enter = enter,
};

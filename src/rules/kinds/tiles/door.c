#include "rules/builtin.h"

static void setup(lw_setup *setup, lw_part *self) {
    self->own = lw_setup_bits(setup, 1);
    self->shared = lw_setup_counter(setup, LW_KEYS_HELD, 0);
}

static bool blocks(const lw_world *world, const lw_part *self, int mover, int direction) {
    bool can_unlock = mover == lw_world_player(world) && lw_world_get(world, self->shared);
    return !lw_world_get(world, self->own) && !can_unlock;
}

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    if (!lw_world_get(world, self->own)) {
        lw_world_set(world, self->own, 1);
        lw_world_count(world, LW_EVENT_SPEND, actor, self->shared, -1);
    }
}

static const char *variant(const lw_world *world, const lw_part *self) {
    return lw_world_get(world, self->own) ? "open" : NULL;
}

const lw_kind lw_door_kind = {
    .name = "door",
    .category = LW_TILE,
    .summary = "Blocks until the hero walks in with a key, which opens it for good.",
    .glyphs = (const lw_glyph[]){{'K', NULL}, {0}},
    .companion = "key",
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .setup = setup,
    .variant = variant,
    .blocks = blocks,
    .enter = enter,
};

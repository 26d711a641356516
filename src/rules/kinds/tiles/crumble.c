#include "rules/builtin.h"

static void setup(lw_setup *setup, lw_part *self) {
    self->own = lw_setup_bits(setup, 1);
}

static bool blocks(const lw_world *world, const lw_part *self, int mover, int direction) {
    return lw_world_get(world, self->own);
}

static void leave(lw_world *world, const lw_part *self, int actor, int direction) {
    lw_world_set(world, self->own, 1);
    lw_event event = lw_event_of(LW_EVENT_COLLAPSE);
    event.actor = actor;
    event.from = self->cell;
    lw_world_emit(world, &event);
}

static const char *variant(const lw_world *world, const lw_part *self) {
    return lw_world_get(world, self->own) ? "gone" : NULL;
}

const lw_kind lw_crumble_kind = {
    .name = "crumble",
    .category = LW_TILE,
    .summary = "Collapses behind whoever steps off it.",
    .glyphs = (const lw_glyph[]){{'~', NULL}, {0}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_LOW,
    .setup = setup,
    .variant = variant,
    .blocks = blocks,
    .leave = leave,
};

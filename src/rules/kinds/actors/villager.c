#include "rules/builtin.h"

static const char *variant(const lw_world *world, const lw_part *self) {
    return lw_world_is_stuck(world, lw_world_actor_of(world, self)) ? "stuck" : NULL;
}

const lw_kind lw_villager_kind = {
    .name = "villager",
    .category = LW_ACTOR,
    .summary = "Heads for an exit, but only once it can really get there.",
    .glyphs = (const lw_glyph[]){{'&', NULL}, {0}},
    .companion = "exit",
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .variant = variant,
    .role = LW_VILLAGER,
};

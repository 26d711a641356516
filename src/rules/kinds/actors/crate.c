#include "rules/builtin.h"

static bool push(const lw_world *world, const lw_part *self, int pusher) {
    return lw_world_role(world, pusher) == LW_PLAYER;
}

static const char *variant(const lw_world *world, const lw_part *self) {
    lw_cell cell = lw_world_place(world, lw_world_actor_of(world, self));
    const lw_part *tile = lw_world_tile(world, cell);
    return tile && tile->kind->flags & LW_TARGET ? "stowed" : NULL;
}

const lw_kind lw_crate_kind = {
    .name = "crate",
    .category = LW_ACTOR,
    .summary = "The hero can push it, one at a time. It holds plates down and stops shots.",
    .glyphs = (const lw_glyph[]){{'o', NULL}, {0}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_INTERCHANGEABLE | LW_PUSHED_BY_HERO,
    .variant = variant,
    .role = LW_OBJECT,
    .push = push,
};

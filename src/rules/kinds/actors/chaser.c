#include "rules/builtin.h"

#include <string.h>

enum { PATTERN };

static void act(lw_world *world, const lw_part *self, int actor) {
    if (!lw_world_pattern(world, self->option[PATTERN], 0)) {
        return;
    }
    int way = lw_world_way_to(world, actor, lw_world_place(world, lw_world_player(world)));
    if (way != LW_NO_DIRECTION) {
        lw_world_move(world, actor, way);
    }
}

static const char *describe(const char *const *option) {
    if (!strchr(option[PATTERN], '1')) {
        return "Never gives chase.";
    }
    return strchr(option[PATTERN], '0')
               ? "Steps toward the hero on each lit beat, blind to what the tiles will do."
               : "Steps toward the hero on every tick, blind to what the tiles will do.";
}

const lw_kind lw_chaser_kind = {
    .name = "chaser",
    .category = LW_ACTOR,
    .summary = "Takes a shortest step toward the hero, blind to what the tiles will do.",
    .glyphs = (const lw_glyph[]){{'H', NULL}, {0}},
    .options = {[PATTERN] = {.name = "pattern", .type = LW_OPTION_PATTERN, .fallback = "1"}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .role = LW_ENEMY,
    .act = act,
    .describe = describe,
};

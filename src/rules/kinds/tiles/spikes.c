#include "rules/builtin.h"

#include <string.h>

enum { PATTERN };

static void harm(lw_world *world, const lw_part *self, int actor) {
    if (lw_world_pattern(world, self->option[PATTERN], 0)) {
        lw_world_kill(world, actor, LW_NOBODY);
    }
}

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    harm(world, self, actor);
}

static const char *variant(const lw_world *world, const lw_part *self) {
    int pattern = self->option[PATTERN];
    if (lw_world_pattern(world, pattern, 0)) {
        return lw_world_pattern_length(world, pattern) == 1 ? "pit" : "up";
    }
    return lw_world_pattern(world, pattern, 1) ? "rising" : "down";
}

static const char *describe(const char *const *option) {
    if (!strchr(option[PATTERN], '1')) {
        return "These never rise.";
    }
    return strchr(option[PATTERN], '0')
               ? "Up on each lit beat, when they kill whoever steps or stands on them."
               : "A pit, which always kills.";
}

const lw_kind lw_spikes_kind = {
    .name = "spikes",
    .category = LW_TILE,
    .summary = "Rise and fall on a rhythm, and kill while they are up.",
    .glyphs = (const lw_glyph[]){{'!', NULL}, {0}},
    .options = {[PATTERN] = {.name = "pattern", .type = LW_OPTION_PATTERN, .fallback = "0011"}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .variant = variant,
    .enter = enter,
    .harm = harm,
    .describe = describe,
};

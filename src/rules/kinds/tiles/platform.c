#include "rules/builtin.h"

enum { CHANNEL, START };
enum { RAISED, LOWERED };

static bool is_raised(const lw_world *world, const lw_part *self) {
    return (self->option[START] == RAISED) != lw_world_channel(world, self->option[CHANNEL]);
}

static bool blocks(const lw_world *world, const lw_part *self, int mover, int direction) {
    return is_raised(world, self);
}

static const char *const positions[] = {"raised", "lowered", NULL};

static const char *variant(const lw_world *world, const lw_part *self) {
    return positions[is_raised(world, self) ? RAISED : LOWERED];
}

static const lw_glyph glyphs[] = {
    {'A', "channel=a"}, {'B', "channel=b"}, {'C', "channel=c"}, {'D', "channel=d"}, {0}};

static const char *describe(const char *const *option) {
    return "Blocks while raised. It starts {start}, and the plates with its mark switch it.";
}

const lw_kind lw_platform_kind = {
    .name = "platform",
    .category = LW_TILE,
    .summary = "Blocks while raised, and is the other way while its channel is active.",
    .glyphs = glyphs,
    .options = {[CHANNEL] = {.name = "channel", .type = LW_OPTION_CHANNEL},
                [START] = {.name = "start", .fallback = "raised", .choices = positions}},
    .companion = "plate",
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_BLOCKS_BY_CHANNEL,
    .variant = variant,
    .blocks = blocks,
    .describe = describe,
};

#include "rules/builtin.h"

enum { TO };

static void carry(lw_world *world, const lw_part *self, int actor) {
    lw_world_move(world, actor, self->option[TO]);
}

static const lw_glyph glyphs[] = {
    {'^', "to=up"}, {'>', "to=right"}, {'v', "to=down"}, {'<', "to=left"}, {0}};

static const char *describe(const char *const *option) {
    return "Moves whoever stands on it one cell {to} at the start of each tick.";
}

const lw_kind lw_conveyor_kind = {
    .name = "conveyor",
    .category = LW_TILE,
    .summary = "Moves whoever stands on it one cell at the start of each tick.",
    .glyphs = glyphs,
    .options = {[TO] = {.name = "to", .type = LW_OPTION_DIRECTION}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .carry = carry,
    .describe = describe,
};

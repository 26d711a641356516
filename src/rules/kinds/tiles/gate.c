#include "rules/builtin.h"

enum { TO };

static bool blocks(const lw_world *world, const lw_part *self, int mover, int direction) {
    return direction != self->option[TO];
}

static const char *describe(const char *const *option) {
    return "Can be entered only by going {to}.";
}

const lw_kind lw_gate_kind = {
    .name = "gate",
    .category = LW_TILE,
    .summary = "Can be entered only in the direction of its arrow.",
    .options = {[TO] = {.name = "to", .type = LW_OPTION_DIRECTION}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_BLOCKS_BY_DIRECTION,
    .blocks = blocks,
    .describe = describe,
};

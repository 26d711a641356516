#include "rules/builtin.h"

const lw_kind lw_wall_kind = {
    .name = "wall",
    .category = LW_TILE,
    .summary = "Blocks moves, leaps and shots.",
    .glyphs = (const lw_glyph[]){{'#', NULL}, {0}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_SOLID,
};

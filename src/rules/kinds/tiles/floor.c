#include "rules/builtin.h"

const lw_kind lw_floor_kind = {
    .name = "floor",
    .category = LW_TILE,
    .summary = "Plain ground.",
    .glyphs = (const lw_glyph[]){{'.', NULL}, {0}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
};

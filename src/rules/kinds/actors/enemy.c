#include "rules/builtin.h"

const lw_kind lw_enemy_kind = {
    .name = "enemy",
    .category = LW_ACTOR,
    .summary = "Stands still; walk into it to defeat it.",
    .glyphs = (const lw_glyph[]){{'e', NULL}, {0}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .role = LW_ENEMY,
};

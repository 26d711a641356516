#include "rules/builtin.h"

const lw_kind lw_player_kind = {
    .name = "player",
    .category = LW_ACTOR,
    .summary = "The hero, who runs the player's commands.",
    .glyphs = (const lw_glyph[]){{'@', NULL}, {0}},
    .options = {{.name = "facing", .type = LW_OPTION_DIRECTION, .fallback = "up"}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .role = LW_PLAYER,
};

#include "rules/builtin.h"

#define TURN(word, quarters, amount)                                                               \
    {                                                                                              \
        .name = (word), .category = LW_COMMAND, .flags = LW_PLAIN | LW_SPARES_ENEMIES,             \
        .direction = LW_NO_DIRECTION,                                                              \
        .summary = "Turns the hero, and every later move, " amount ".", .turn = (quarters),        \
    }

const lw_kind lw_cw_kind = TURN("cw", 1, "a quarter clockwise");
const lw_kind lw_ccw_kind = TURN("ccw", 3, "a quarter counter-clockwise");
const lw_kind lw_flip_kind = TURN("flip", 2, "half way round");

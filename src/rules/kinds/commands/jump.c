#include "rules/builtin.h"

static void jump(lw_world *world, int actor, int direction) {
    lw_world_leap(world, actor, direction, 2);
}

const lw_kind lw_jump_kind = {
    .name = "jump",
    .category = LW_COMMAND,
    .summary = "Leaps two cells ahead, over gaps, spikes and heads, but not walls.",
    .flags = LW_IGNORES_ROTATION | LW_MOVES_NO_OTHERS | LW_GOES_STRAIGHT | LW_SPARES_ENEMIES,
    .direction = LW_AHEAD,
    .run = jump,
};

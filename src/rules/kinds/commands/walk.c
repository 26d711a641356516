#include "rules/builtin.h"

static void walk(lw_world *world, int actor, int direction) {
    lw_world_move(world, actor, direction);
}

#define WALK(word, way)                                                                            \
    {                                                                                              \
        .name = (word), .category = LW_COMMAND, .flags = LW_PLAIN | LW_SPARES_ENEMIES,             \
        .direction = (way), .summary = "Moves one cell " word ", as the hero is turned.",          \
        .run = walk,                                                                               \
    }

const lw_kind lw_up_kind = WALK("up", LW_UP);
const lw_kind lw_right_kind = WALK("right", LW_RIGHT);
const lw_kind lw_down_kind = WALK("down", LW_DOWN);
const lw_kind lw_left_kind = WALK("left", LW_LEFT);

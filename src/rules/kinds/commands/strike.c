#include "rules/builtin.h"

static void strike(lw_world *world, int actor, int direction) {
    lw_world_attack(world, actor, lw_neighbour(lw_world_place(world, actor), direction), direction);
}

const lw_kind lw_strike_kind = {
    .name = "strike",
    .category = LW_COMMAND,
    .summary = "Hits whoever stands one cell ahead, without moving.",
    .companion = "enemy",
    .flags = LW_PLAIN,
    .direction = LW_AHEAD,
    .run = strike,
};

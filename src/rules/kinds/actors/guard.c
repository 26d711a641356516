#include "rules/builtin.h"

enum { FACING, LOOP };

static void act(lw_world *world, const lw_part *self, int actor) {
    lw_world_run_loop(world, actor, self->option[LOOP], LW_UP);
}

static bool hit(lw_world *world, const lw_part *self, int actor, int attacker, int direction) {
    return lw_world_facing(world, actor) != (direction + 2) % 4;
}

static const char *describe(const char *const *option) {
    return *option[LOOP] ? "Its shield stops any blow from the side it faces. It repeats: {loop}."
                         : NULL;
}

const lw_kind lw_guard_kind = {
    .name = "guard",
    .category = LW_ACTOR,
    .summary = "Its shield stops any blow from the side it faces.",
    .options = {[FACING] = {.name = "facing", .type = LW_OPTION_DIRECTION, .fallback = "up"},
                [LOOP] = {.name = "loop", .type = LW_OPTION_LOOP, .fallback = ""}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_MOVES_BY_LOOP,
    .role = LW_ENEMY,
    .act = act,
    .hit = hit,
    .describe = describe,
};

#include "rules/builtin.h"

#include <string.h>

enum { FACING, PATTERN };

static void act(lw_world *world, const lw_part *self, int actor) {
    if (!lw_world_pattern(world, self->option[PATTERN], 0)) {
        return;
    }
    int direction = lw_world_facing(world, actor);
    lw_cell end = lw_neighbour(lw_world_place(world, actor), direction);
    while (lw_world_is_clear(world, end, direction) && lw_world_actor_at(world, end) == LW_NOBODY) {
        end = lw_neighbour(end, direction);
    }
    lw_world_attack(world, actor, end, direction);
}

static const char *variant(const lw_world *world, const lw_part *self) {
    return lw_world_pattern(world, self->option[PATTERN], 1) ? "aiming" : NULL;
}

static const char *describe(const char *const *option) {
    if (!strchr(option[PATTERN], '1')) {
        return "Stands still, and never shoots.";
    }
    return strchr(option[PATTERN], '0')
               ? "Shoots {facing} along its line on each lit beat, before the hero moves."
               : "Shoots {facing} along its line on every tick, before the hero moves.";
}

const lw_kind lw_sentry_kind = {
    .name = "sentry",
    .category = LW_ACTOR,
    .summary = "Stands still, and shoots along the line it faces on a rhythm.",
    .options = {[FACING] = {.name = "facing", .type = LW_OPTION_DIRECTION, .fallback = "up"},
                [PATTERN] = {.name = "pattern", .type = LW_OPTION_PATTERN, .fallback = "0001"}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_MOVES_BY_LOOP,
    .variant = variant,
    .role = LW_ENEMY,
    .act = act,
    .describe = describe,
};

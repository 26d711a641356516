#include "rules/builtin.h"

enum { LOOP };

static void act(lw_world *world, const lw_part *self, int actor) {
    lw_world_run_loop(world, actor, self->option[LOOP], LW_UP);
}

static const char *describe(const char *const *option) {
    return "Kills whoever it walks into. It repeats: {loop}.";
}

const lw_kind lw_patrol_kind = {
    .name = "patrol",
    .category = LW_ACTOR,
    .summary = "Runs a loop of its own, and kills whoever it walks into.",
    .options = {[LOOP] = {.name = "loop", .type = LW_OPTION_LOOP}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .role = LW_ENEMY,
    .act = act,
    .describe = describe,
};

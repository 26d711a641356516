#include "rules/builtin.h"

enum { LOOP };

static void act(lw_world *world, const lw_part *self, int actor) {
    int frame = lw_world_facing(world, lw_world_player(world));
    lw_world_run_loop(world, actor, self->option[LOOP], frame);
}

static const char *describe(const char *const *option) {
    return "Its moves are turned as the hero is turned. It repeats: {loop}.";
}

const lw_kind lw_echo_kind = {
    .name = "echo",
    .category = LW_ACTOR,
    .summary = "Runs a loop of its own, turned as the hero is turned.",
    .options = {[LOOP] = {.name = "loop", .type = LW_OPTION_LOOP}},
    .flags = LW_TURNS_ONLY_LOOPS | LW_MOVES_NO_OTHERS | LW_SHORT_RANGE | LW_OWN_CHANNELS |
             LW_SPARES_ENEMIES,
    .role = LW_ENEMY,
    .act = act,
    .describe = describe,
};

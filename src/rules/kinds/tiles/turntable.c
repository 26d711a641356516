#include "rules/builtin.h"

#include <string.h>

enum { TURN };

/* In order of quarters clockwise. */
static const char *const turns[] = {"cw", "flip", "ccw", NULL};

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    if (lw_world_role(world, actor) == LW_PLAYER) {
        lw_world_turn(world, actor, self->option[TURN] + 1);
    }
}

static const char *variant(const lw_world *world, const lw_part *self) {
    return turns[self->option[TURN]];
}

static const char *describe(const char *const *option) {
    if (strcmp(option[TURN], "flip") == 0) {
        return "Turns the hero half way round as it steps on.";
    }
    return strcmp(option[TURN], "cw") == 0
               ? "Turns the hero a quarter clockwise as it steps on."
               : "Turns the hero a quarter anticlockwise as it steps on.";
}

const lw_kind lw_turntable_kind = {
    .name = "turntable",
    .category = LW_TILE,
    .summary = "Turns the hero as it steps on.",
    .glyphs = (const lw_glyph[]){{')', "turn=cw"}, {'(', "turn=ccw"}, {0}},
    .options = {[TURN] = {.name = "turn", .choices = turns}},
    .flags = LW_TURNS_PLAYER | LW_PLAIN | LW_SPARES_ENEMIES,
    .variant = variant,
    .enter = enter,
    .describe = describe,
};

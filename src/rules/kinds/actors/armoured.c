#include "rules/builtin.h"

enum { LOOP };

static void setup(lw_setup *setup, lw_part *self) {
    self->own = lw_setup_bits(setup, 1);
}

static void act(lw_world *world, const lw_part *self, int actor) {
    lw_world_run_loop(world, actor, self->option[LOOP], LW_UP);
}

static bool hit(lw_world *world, const lw_part *self, int actor, int attacker, int direction) {
    if (lw_world_get(world, self->own)) {
        return true;
    }
    lw_world_set(world, self->own, 1);
    lw_event event = lw_event_of(LW_EVENT_WOUND);
    event.actor = actor;
    event.other = attacker;
    event.from = lw_world_place(world, actor);
    event.matters = true;
    lw_world_emit(world, &event);
    return false;
}

static const char *variant(const lw_world *world, const lw_part *self) {
    return lw_world_get(world, self->own) ? "cracked" : NULL;
}

static const char *describe(const char *const *option) {
    return *option[LOOP] ? "Takes two hits: the first only cracks its armour. It repeats: {loop}."
                         : NULL;
}

const lw_kind lw_armoured_kind = {
    .name = "armoured",
    .category = LW_ACTOR,
    .summary = "Takes two hits: the first only cracks its armour.",
    .glyphs = (const lw_glyph[]){{'E', NULL}, {0}},
    .options = {[LOOP] = {.name = "loop", .type = LW_OPTION_LOOP, .fallback = ""}},
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_MOVES_BY_LOOP,
    .setup = setup,
    .variant = variant,
    .role = LW_ENEMY,
    .act = act,
    .hit = hit,
    .describe = describe,
};

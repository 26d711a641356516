#include "rules/builtin.h"

#include <string.h>

enum { CHANNEL, ACTION };
enum { TOGGLE, LATCH, HOLD };

static void setup(lw_setup *setup, lw_part *self) {
    if (self->option[ACTION] == HOLD) {
        lw_setup_hold(setup, self, self->option[CHANNEL]);
    }
}

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    int channel = self->option[CHANNEL];
    if (self->option[ACTION] != HOLD) {
        bool on = self->option[ACTION] == LATCH || !lw_world_channel_bit(world, channel);
        lw_world_set_channel_bit(world, channel, on, self->cell);
    }
}

static const char *variant(const lw_world *world, const lw_part *self) {
    static const char *const names[][2] = {
        {"toggle", "toggle-on"}, {"latch", "latch-on"}, {"hold", "hold-on"}};
    return names[self->option[ACTION]][lw_world_channel(world, self->option[CHANNEL])];
}

static const lw_glyph glyphs[] = {
    {'a', "channel=a"}, {'b', "channel=b"}, {'c', "channel=c"}, {'d', "channel=d"}, {0}};
static const char *const actions[] = {"toggle", "latch", "hold", NULL};

static const char *describe(const char *const *option) {
    if (strcmp(option[ACTION], actions[HOLD]) == 0) {
        return "Switches its platforms for as long as someone or something stands on it.";
    }
    return strcmp(option[ACTION], actions[LATCH]) == 0
               ? "Switches its platforms on the first step onto it, and more steps do not undo "
                 "that."
               : "Switches its platforms back and forth, at every step onto it.";
}

const lw_kind lw_plate_kind = {
    .name = "plate",
    .category = LW_TILE,
    .summary = "Works the platforms of its channel: at each step, for good, or while held down.",
    .glyphs = glyphs,
    .options = {[CHANNEL] = {.name = "channel", .type = LW_OPTION_CHANNEL},
                [ACTION] = {.name = "action", .fallback = "toggle", .choices = actions}},
    .companion = "platform",
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_ONLY_HOLDS,
    .setup = setup,
    .variant = variant,
    .enter = enter,
    .describe = describe,
};

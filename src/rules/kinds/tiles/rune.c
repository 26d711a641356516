#include "rules/builtin.h"

static void setup(lw_setup *setup, lw_part *self) {
    const lw_level *level = lw_setup_level(setup);
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        self->link[direction] = LW_NOWHERE;
        for (lw_cell cell = lw_neighbour(self->cell, direction); lw_level_contains(level, cell);
             cell = lw_neighbour(cell, direction)) {
            const lw_part *tile = lw_level_tile(level, cell);
            if (tile && tile->kind == self->kind) {
                self->link[direction] = cell;
                break;
            }
        }
    }
}

static lw_cell leads_to(const lw_part *self, int direction) {
    return self->link[direction];
}

static void enter(lw_world *world, const lw_part *self, int actor, int direction) {
    lw_world_teleport(world, actor, self->link[direction]);
}

const lw_kind lw_rune_kind = {
    .name = "rune",
    .category = LW_TILE,
    .summary = "Teleports whoever steps in to the next rune straight ahead, across walls.",
    .glyphs = (const lw_glyph[]){{'*', NULL}, {0}},
    .companion = "rune",
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .setup = setup,
    .enter = enter,
    .leads_to = leads_to,
};

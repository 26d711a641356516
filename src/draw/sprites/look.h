/* Turns looks into sprites, by the hints on their symbols. */
#ifndef LW_DRAW_SPRITES_LOOK_H
#define LW_DRAW_SPRITES_LOOK_H

#include "draw/sprites/sheet.h"

static inline int lw_look_sprite(const lw_sheet *sheet, lw_look look) {
    return lw_sheet_find(sheet, look.kind->name, look.variant);
}

/* The sprite that a hint of the look's own sprite names, or LW_NO_SPRITE. */
static inline int lw_look_link(const lw_sheet *sheet, lw_look look, int link) {
    return look.kind ? sheet->symbols[lw_look_sprite(sheet, look)].links[link] : LW_NO_SPRITE;
}

/* The sprite that stands in for `sprite` at this cell, for variety or to save ink. */
int lw_sprite_in_place(const lw_sheet *sheet, int sprite, lw_cell cell, bool on_paper);

/* `sprite`, unless that is LW_NO_SPRITE, with the direction and mark of `look`. */
void lw_sprites_add_as(lw_sprites *sprites, const lw_sheet *sheet, int sprite, lw_look look,
                       lw_pose pose);

/* What goes beneath the lowest piece of a cell, if anything. */
void lw_sprites_add_underlay(lw_sprites *sprites, const lw_sheet *sheet, int sprite, lw_cell cell,
                             bool on_paper, lw_pose pose);

#endif

/* Draws one piece by the hints on its sprite. */
#ifndef LW_DRAW_LOOK_H
#define LW_DRAW_LOOK_H

#include "draw/picture.h"

int lw_look_sprite(const lw_picture *picture, lw_look look);

/* `sprite` with the direction and mark of `look`, turned a further `degrees` if it is directed. */
void lw_add_piece(lw_picture *picture, int sprite, lw_look look, lw_box box, double degrees);

/* The piece alone, with nothing beneath it. */
void lw_add_look(lw_picture *picture, lw_look look, lw_box box);

/* The sprite that stands in for `sprite` at this cell, for variety or to save ink. */
int lw_sprite_in_place(const lw_picture *picture, int sprite, lw_cell cell);

/* What goes beneath a tile's sprite, if anything. */
void lw_add_underlay(lw_picture *picture, int sprite, lw_cell cell, lw_box box);

#endif

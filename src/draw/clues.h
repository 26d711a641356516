/* What a player reasons from that the pieces' sprites do not show. */
#ifndef LW_DRAW_CLUES_H
#define LW_DRAW_CLUES_H

#include "draw/frame.h"

/* A bar for each beat, on each tile that keeps a rhythm. */
void lw_add_rhythms(lw_picture *picture, const lw_board *board);

/* For a level with slots or stock, extends the picture with its loop, and then its palette and
 * what the fixed slots leave of the stock. */
void lw_add_loop_shape(lw_picture *picture, const lw_level *level);

#endif

/* A level's map, placed in a picture. */
#ifndef LW_DRAW_BOARD_H
#define LW_DRAW_BOARD_H

#include "draw/look.h"

typedef struct lw_board {
    const lw_level *level;
    int columns, rows;
    lw_point origin; /* the corner of cell (0, 0) */
    double cell;     /* below 1 for a map with more cells than there are pixels */
    bool crowded;    /* an overview with too many tiles to enlarge; lw_add_tiles finds out */
} lw_board;

/* At (0, 0), with cells as large as fit a square of `side` pixels, up to `largest`. */
lw_board lw_board_fitting(const lw_level *level, int side, int largest);

/* Whether it is drawn in flat colours, with sprites only for the pieces that stand out. */
bool lw_board_is_overview(const lw_board *board);

lw_box lw_board_bounds(const lw_board *board);
lw_box lw_cell_box(const lw_board *board, lw_cell cell);
lw_point lw_cell_centre(const lw_board *board, lw_cell cell);

/* How large to draw a piece: a cell or, in an overview, enough to be seen. */
double lw_piece_side(const lw_board *board);

/* One tile with its floor, covering whatever was drawn there before. */
void lw_add_tile(lw_picture *picture, const lw_board *board, lw_look tile);

/* Both as they are at the level's start. */
void lw_add_tiles(lw_picture *picture, lw_board *board);
void lw_add_actors(lw_picture *picture, const lw_board *board);

/* Cells in reading order. */
static inline lw_cell lw_nth_cell(const lw_board *board, int index) {
    return lw_cell_at(index % board->columns, index / board->columns);
}

static inline lw_look lw_start_tile(const lw_board *board, lw_cell cell) {
    return lw_state_tile(board->level, lw_level_start(board->level), cell);
}

static inline lw_look lw_start_actor(const lw_board *board, int actor) {
    return lw_state_actor(board->level, lw_level_start(board->level), actor);
}

#endif

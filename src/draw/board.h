/* A level's map, placed in a picture. */
#ifndef LW_DRAW_BOARD_H
#define LW_DRAW_BOARD_H

#include "draw/picture.h"

typedef struct lw_board {
    const lw_level *level;
    lw_scene *scene;
    int columns, rows;
    lw_point origin; /* the corner of cell (0, 0) */
    double cell;     /* below 1 for a map with more cells than there are pixels */
    bool crowded;    /* an overview with too many tiles to enlarge; lw_add_ground finds out */
} lw_board;

/* At (0, 0), with cells as large as fit a square of `side` pixels, up to `largest`. Destroy its
 * scene whatever this answers. */
lw_status lw_board_open(lw_board *board, const lw_picture *picture, const lw_level *level, int side,
                        int largest, lw_error *error);

static inline const lw_registry *lw_level_registry(const lw_level *level) {
    return lw_draft_registry(lw_level_draft(level));
}

/* Whether it is drawn in flat colours, with sprites only for the pieces that stand out. */
bool lw_board_is_overview(const lw_board *board);

lw_box lw_board_bounds(const lw_board *board);
lw_box lw_cell_box(const lw_board *board, lw_cell cell);
lw_point lw_cell_centre(const lw_board *board, lw_cell cell);

/* How large to draw a piece: a cell or, in an overview, enough to be seen. */
double lw_piece_side(const lw_board *board);

/* The sheet's own background, if it has one. */
void lw_add_background(lw_picture *picture, lw_box box);

/* The ground of one cell, and of all of them at rest. */
void lw_add_cell(lw_picture *picture, const lw_board *board, lw_cell cell, double beat);
void lw_add_ground(lw_picture *picture, lw_board *board);

/* The scene's figures; none when out of memory, which the picture remembers. */
const lw_figure *lw_board_figures(lw_picture *picture, const lw_board *board, double beat,
                                  size_t *count);
void lw_add_figures(lw_picture *picture, const lw_board *board, double beat);

/* Cells in reading order. */
static inline lw_cell lw_nth_cell(const lw_board *board, int index) {
    return lw_cell_at(index % board->columns, index / board->columns);
}

#endif

/* What every importer paints on, and what every exporter compares with the draft to be saved. */
#ifndef LW_FORMATS_MAPPING_CANVAS_H
#define LW_FORMATS_MAPPING_CANVAS_H

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "loopwright/formats.h"

/* The tile that cuts a cell out of the map. It has no kind. */
extern const lw_piece lw_void_piece;

/* What one of the other tool's things puts on a cell. NULL leaves that half of the cell alone. */
typedef struct lw_stamp {
    const lw_piece *tile, *actor;
} lw_stamp;

/* Start from {.error = ...}. */
typedef struct lw_canvas {
    lw_error *error;
    lw_draft *draft; /* owns the pieces; holds the map after lw_canvas_finish */
    const lw_piece *floor, *fill;
    int width, height;
    lw_stamp *cells;
    bool has_player;
    bool probing; /* only asking whether this is a level, so unknown kinds are passed over */
} lw_canvas;

/* `remembered` is the .level text that the file was made from, or NULL. It gives comments, glyphs
 * and keys that the file has no place for; whatever is set or painted later wins over it. */
lw_status lw_canvas_start(lw_canvas *canvas, const lw_registry *registry, const char *remembered);
void lw_canvas_release(lw_canvas *canvas);

/* Makes the canvas blank. */
lw_status lw_canvas_size(lw_canvas *canvas, int64_t width, int64_t height);
lw_status lw_canvas_paint(lw_canvas *canvas, int64_t x, int64_t y, lw_stamp stamp);
lw_status lw_canvas_finish(lw_canvas *canvas);
lw_draft *lw_canvas_take(lw_canvas *canvas);

/* Reads a piece, or "void", into its half of the stamp. */
lw_status lw_canvas_piece(lw_canvas *canvas, const char *text, lw_stamp *stamp);

/* Applied in this order. */
enum { LW_FLIP_DIAGONAL = 1, LW_FLIP_ACROSS = 4, LW_FLIP_DOWN = 2 };
/* Flips a stamp's pieces as their picture was flipped, and then turns them clockwise. */
lw_status lw_canvas_turn(lw_canvas *canvas, unsigned flips, int quarters, lw_stamp *stamp);

bool lw_same_piece(const lw_piece *a, const lw_piece *b);
bool lw_same_stamp(lw_stamp a, lw_stamp b);
lw_stamp lw_stamp_at(const lw_draft *draft, lw_cell cell);

/* For saving `target` over a finished canvas: whether what put this stamp on the cell may stay. */
bool lw_canvas_keeps(const lw_canvas *canvas, const lw_draft *target, lw_cell cell, lw_stamp stamp);
/* What must still be painted on a cell to make it as in `target`. */
lw_stamp lw_canvas_lacks(const lw_canvas *canvas, const lw_draft *target, lw_cell cell);

#endif

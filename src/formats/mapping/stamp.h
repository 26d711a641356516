/* A stamp is what one of another tool's tiles or objects puts on a cell. */
#ifndef LW_FORMATS_MAPPING_STAMP_H
#define LW_FORMATS_MAPPING_STAMP_H

#include "base/text.h"
#include "loopwright/draft.h"

/* The piece that cuts a cell out of the map. It has no kind, and lies on the bottom layer. */
extern const lw_piece lw_void_piece;

enum { LW_STAMP_PIECES = 3 };

/* At most one piece from each layer, bottom first. Decoration has none. */
typedef struct lw_stamp {
    const lw_piece *pieces[LW_STAMP_PIECES];
    int count;
} lw_stamp;

lw_stamp lw_stamp_of(const lw_piece *piece);
/* The stamp must have room, and nothing on the piece's layer. */
void lw_stamp_add(lw_stamp *stamp, const lw_piece *piece);
/* Adds a piece as in a legend, or "void". */
lw_status lw_stamp_parse(lw_draft *draft, const char *text, lw_stamp *stamp, lw_error *error);

/* Each gives NULL when there is none. A NULL kind finds void. */
const lw_piece *lw_stamp_top(lw_stamp stamp);
const lw_piece *lw_stamp_on(lw_stamp stamp, int layer);
const lw_piece *lw_stamp_find(lw_stamp stamp, const lw_kind *kind);

/* Pieces may be of different drafts, or NULL. */
bool lw_same_piece(const lw_piece *a, const lw_piece *b);
bool lw_same_stamp(lw_stamp a, lw_stamp b);
/* False for NULL. */
bool lw_kind_is_hero(const lw_kind *kind);
/* Void is a tile. */
bool lw_piece_is(const lw_piece *piece, lw_category category);

/* Our tile, item or actor of this name, or NULL. */
const lw_kind *lw_piece_kind(const lw_registry *registry, lw_span name);

/* As lw_draft_stack and lw_draft_piece_on, but a void cell holds lw_void_piece. */
lw_stack lw_stack_or_void(const lw_draft *draft, lw_cell cell);
const lw_piece *lw_piece_or_void(const lw_draft *draft, lw_cell cell, int layer);

/* How a picture is turned: mirrored left to right if asked, and then turned clockwise. */
typedef struct lw_turn {
    int quarters;
    bool mirror;
} lw_turn;

/* Applied in this order. */
enum { LW_FLIP_DIAGONAL = 1, LW_FLIP_ACROSS = 4, LW_FLIP_DOWN = 2, LW_FLIP_COMBINATIONS = 8 };
lw_turn lw_turn_of(unsigned flips, int quarters);
lw_turn lw_turn_undone(lw_turn turn);
/* Turns a stamp's pieces with their picture. */
lw_status lw_stamp_turn(lw_draft *draft, lw_turn turn, lw_stamp *stamp, lw_error *error);

#endif

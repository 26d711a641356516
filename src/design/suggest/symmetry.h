/* The mirror symmetries of a map, apart from its heroes and exits. */
#ifndef LW_DESIGN_SUGGEST_SYMMETRY_H
#define LW_DESIGN_SUGGEST_SYMMETRY_H

#include "design/materials.h"

/* 1 flips left to right, 2 top to bottom, and 3 both. */
enum { LW_FLIPS = 3 };

typedef struct lw_symmetry {
    lw_cell sum; /* of any cell and its image under both flips */
    /* A bit, 1 << flip, for each flip that a change to walls, or to other pieces, should keep one
     * of. A bare rectangle has none, since nobody drew it for its symmetry. */
    unsigned of_walls, of_pieces;
} lw_symmetry;

lw_symmetry lw_find_symmetry(const lw_materials *materials, const lw_draft *draft);

/* LW_NOWHERE is its own image. */
lw_cell lw_flip_cell(const lw_symmetry *symmetry, int flip, lw_cell cell);

#endif

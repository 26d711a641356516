/* How a script's states look: as drafted, but for the kinds that its `_pieces` places. */
#ifndef GD_OWN_RULES_LOOKS_H
#define GD_OWN_RULES_LOOKS_H

#include "loopwright/level.h"
#include "own_rules/machine/machine.h"

/* A state's piece on each layer of each cell. */
typedef struct gd_board {
    uint32_t state;
    const lw_kind **kinds;
} gd_board;

typedef struct gd_looks {
    gd_machine *machine;
    const lw_level *level;
    gd_board boards[2]; /* a tick's events come from comparing two */
    int latest;
} gd_looks;

/* It lasts as long as the level. NULL when out of memory. */
gd_looks *gd_looks_create(gd_machine *machine, lw_level *level);

/* For when states may have got new numbers. */
void gd_looks_forget(gd_looks *looks);

lw_look gd_looks_piece(gd_looks *looks, uint32_t state, lw_cell cell, int layer);

#endif

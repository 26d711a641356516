/* A chase on a small map, as a flood of bits from the target. */
#ifndef LW_RULES_NAVIGATION_CHASE_BITS_H
#define LW_RULES_NAVIGATION_CHASE_BITS_H

#include "rules/world_data.h"

enum { LW_CHASE_WORDS = 16, LW_MOST_CHANGING_TILES = 32 };

/* A bit for each cell, with one to spare after each row, and a word before and after them all. */
typedef struct lw_cell_bits {
    uint64_t words[LW_CHASE_WORDS + 2];
} lw_cell_bits;

typedef struct lw_chase_bits {
    int words; /* 0 if the map is too large, or too many of its tiles change */
    lw_cell_bits open;
    const lw_tile *changing[LW_MOST_CHANGING_TILES]; /* those that only sometimes block */
    int changing_count;
} lw_chase_bits;

void lw_chase_bits_of(const lw_layout *layout, lw_chase_bits *map);

/* Finds what lw_world_way_to does. False if it cannot, as where a tile blocks only one way. */
bool lw_chase_by_bits(const lw_chase_bits *map, const lw_world *world, int actor, lw_cell target,
                      int *way);

#endif

/* For every few crates and every cell of the hero, the exact moves to each end of the puzzle if the
 * other crates were gone. In a plain puzzle a crate is never a help, so these are lower bounds. */
#ifndef LW_RULES_CRATES_TABLES_H
#define LW_RULES_CRATES_TABLES_H

#include "rules/crates/board.h"

enum { LW_LARGEST_GROUP = 4 };

typedef struct lw_crate_tables {
    const lw_crate_board *board;
    lw_job *job;
    int group; /* crates in an entry; 0 with no tables yet */

    /* The floor is numbered afresh, with the live cells first. */
    int floor_count, live_count;
    uint16_t numbers[LW_BOARD_CELLS];
    uint16_t neighbours[LW_BOARD_CELLS][4]; /* itself, where there is a wall */
    /* A group's number is the sum of these, for its crates in rising order. */
    uint32_t terms[LW_LARGEST_GROUP][LW_BOARD_CELLS];

    /* For each end, by group and then by hero: one more than the moves, or 0 if there is no way. */
    uint8_t *moves[2];
    void *memory;
    uint16_t (*groups)[LW_LARGEST_GROUP]; /* each one's crates, while the tables are being made */
} lw_crate_tables;

/* `tables` is zeroed. */
void lw_crate_tables_begin(lw_crate_tables *tables, const lw_crate_board *board, lw_job *job);
void lw_crate_tables_release(lw_crate_tables *tables);

/* Makes tables for larger groups, if a search this long would have paid for them. */
bool lw_crate_tables_grow(lw_crate_tables *tables, uint64_t expanded);

/* Raises bounds to what the tables say. `crates` are floor numbers, in rising order. */
lw_bounds lw_crate_tables_look_up(const lw_crate_tables *tables, const uint16_t *crates, int hero,
                                  lw_bounds bounds);

#endif

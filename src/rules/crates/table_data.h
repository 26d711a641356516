#ifndef LW_RULES_CRATES_TABLE_DATA_H
#define LW_RULES_CRATES_TABLE_DATA_H

#include "rules/crates/board.h"

enum { LW_LARGEST_GROUP = 4 };

/* For each end, one more than the moves; 0 if no win passes through here. */
typedef struct lw_table_entry {
    uint8_t moves[2];
} lw_table_entry;

typedef struct lw_crate_tables {
    const lw_crate_board *board;
    lw_job *job;
    int group; /* crates in an entry; 0 with no tables yet */

    /* The floor is numbered afresh, with the live cells first. */
    int floor_count, live_count;
    uint16_t numbers[LW_BOARD_CELLS];
    /* A group's number is the sum of these, for its crates in rising order. */
    uint32_t terms[LW_LARGEST_GROUP][LW_BOARD_CELLS];
    uint32_t offsets[LW_LARGEST_GROUP][LW_BOARD_CELLS]; /* the same, for its row in `entries` */

    /* A row for each group. A push leaves the hero on a live cell, so only those have a column; one
     * more is written for all other cells, and never read. */
    lw_table_entry *entries;
    size_t columns;
    void *memory;
} lw_crate_tables;

#endif

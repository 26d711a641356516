/* For every few crates and every cell of the hero, the moves to each end of a puzzle if the other
 * crates were gone. Where a crate is never a help, these are lower bounds. */
#ifndef LW_RULES_CRATES_TABLES_H
#define LW_RULES_CRATES_TABLES_H

#include "base/job.h"
#include "loopwright/model.h"
#include "rules/crates/bitboard.h"

enum { LW_MOST_CRATES = 64, LW_LARGEST_GROUP = 4 };

/* The two ends of a search: the crates on targets, and where they start. */
enum { LW_TO_TARGETS, LW_FROM_START };

/* For each end, one more than the moves; 0 if no win passes through here. */
typedef struct lw_table_entry {
    uint8_t moves[2];
} lw_table_entry;

/* Fill in the first group, leave the rest zero, and begin. */
typedef struct lw_crate_tables {
    lw_job *job;
    const void *puzzle;
    /* Fills in zeroed entries. False when the job has stopped. */
    bool (*sweep)(const struct lw_crate_tables *tables);
    int crate_count, largest_group;
    int entries_an_expansion; /* that take as long to work out as it is worth spending */
    /* The floor is numbered with the live cells first, which are those that a crate can be on. The
     * first `hero_count` have a column each; one more may be written, and is never read. */
    int floor_count, live_count, hero_count;

    int group; /* crates in an entry; 0 with no tables yet */
    /* A group's number is the sum of these, for its crates in rising order. */
    uint32_t terms[LW_LARGEST_GROUP][LW_BOARD_CELLS];
    uint32_t offsets[LW_LARGEST_GROUP][LW_BOARD_CELLS]; /* the same, for its row in `entries` */
    lw_table_entry *entries;
    size_t columns;
    void *memory;
} lw_crate_tables;

/* While tables are swept: a group's number, and then the hero's cell in LW_CELL_BITS. */
typedef uint32_t lw_table_node;

enum { LW_CELL_BITS = 10, LW_CELL_MASK = LW_BOARD_CELLS - 1 };
_Static_assert(LW_BOARD_CELLS == 1 << LW_CELL_BITS, "a node has room for any cell");

/* The nodes at one distance. */
typedef struct lw_table_layer {
    lw_table_node *nodes;
    size_t count, capacity;
} lw_table_layer;

void lw_crate_tables_begin(lw_crate_tables *tables);
void lw_crate_tables_release(lw_crate_tables *tables);

/* Makes tables for larger groups, if a search this long would have paid for them. */
bool lw_crate_tables_grow(lw_crate_tables *tables, uint64_t expanded);

/* Raises bounds to what the tables say. `crates` are floor numbers, in rising order. */
lw_bounds lw_crate_tables_look_up(const lw_crate_tables *tables, const uint16_t *crates, int hero,
                                  lw_bounds bounds);

#endif

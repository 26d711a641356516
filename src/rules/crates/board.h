/* A plain crate puzzle: the hero, like crates, walls, floor and targets, and nothing else. */
#ifndef LW_RULES_CRATES_BOARD_H
#define LW_RULES_CRATES_BOARD_H

#include "rules/crates/tables.h"
#include "rules/layout.h"

enum { LW_MOST_SYMMETRIES = 8 };

typedef struct lw_crate_board {
    const lw_layout *layout;
    int left, top, height; /* of the room, in the level's map */
    int words, stride, steps[4];
    lw_bitboard floor; /* that the hero could reach if there were no crates */
    lw_bitboard live;  /* where a crate can come from the start, and go on to a target */
    lw_bitboard targets, start;
    int crate_count, target_count;
    uint16_t hero;
    uint16_t pushes[2]
                   [LW_BOARD_CELLS]; /* the fewest for a crate alone, between a cell and each end */

    int floor_count, live_count;
    uint16_t numbers[LW_BOARD_CELLS]; /* of the floor, for tables */

    /* The turns and mirrorings that keep the floor and the targets; the first changes nothing. */
    int symmetry_count;
    uint16_t images[LW_MOST_SYMMETRIES][LW_BOARD_CELLS];
} lw_crate_board;

/* Fills in a zeroed board. False if, from this state on, the level is not such a puzzle, or is too
 * large. The caller has seen that time does nothing in it. */
bool lw_crate_board_read(lw_crate_board *board, const lw_layout *layout, const uint32_t *state,
                         bool seeks_symmetry);

/* Adds the crates of one of the level's states to a set, and returns the hero's cell. */
uint32_t lw_crate_board_locate(const lw_crate_board *board, const uint32_t *state,
                               lw_bitboard *crates);

/* Calls a function with the board's words as a constant, for the sizes that most boards have. */
#define LW_WITH_WORDS(board, function, ...)                                                        \
    ((board).words == 1   ? function(__VA_ARGS__, 1)                                               \
     : (board).words == 2 ? function(__VA_ARGS__, 2)                                               \
     : (board).words == 3 ? function(__VA_ARGS__, 3)                                               \
                          : function(__VA_ARGS__, (board).words))

static inline bool lw_is_floor(const lw_crate_board *board, int cell) {
    return cell >= 0 && cell < 64 * board->words && lw_has_cell(&board->floor, (uint64_t)cell);
}

#endif

/* Sets of cells, row by row, with a spare column between rows. Each function takes the number of
 * words in use, and is inlined so that a constant there unrolls its loops. */
#ifndef LW_RULES_CRATES_BITBOARD_H
#define LW_RULES_CRATES_BITBOARD_H

#include "base/unroll.h"

#include <stdbool.h>
#include <stdint.h>

enum { LW_BOARD_WORDS = 16, LW_BOARD_CELLS = 64 * LW_BOARD_WORDS };

typedef struct lw_bitboard {
    uint64_t words[LW_BOARD_WORDS];
} lw_bitboard;

/* Runs the statement for each `cell` of a set. */
#define LW_EACH_CELL(cell, set, word_count)                                                        \
    for (int word_ = 0; word_ < (word_count); word_++)                                             \
        for (uint64_t left_ = (set)->words[word_], (cell) = 0;                                     \
             left_ && ((cell) = 64 * (uint64_t)word_ + (uint64_t)__builtin_ctzll(left_), true);    \
             left_ &= left_ - 1)

LW_UNROLLED bool lw_has_cell(const lw_bitboard *set, uint64_t cell) {
    return set->words[cell / 64] >> cell % 64 & 1;
}

LW_UNROLLED void lw_toggle_cell(lw_bitboard *set, uint64_t cell, int words) {
    for (int i = 0; i < words; i++) {
        set->words[i] ^= (uint64_t)(cell / 64 == (uint64_t)i) << cell % 64;
    }
}

/* One word of the cells from which a step of -63 to 63, but not 0, leads into the set. */
LW_UNROLLED uint64_t lw_word_before(const lw_bitboard *set, int i, int step, int words) {
    if (step > 0) {
        return set->words[i] >> step | (i + 1 < words ? set->words[i + 1] << (64 - step) : 0);
    }
    return set->words[i] << -step | (i ? set->words[i - 1] >> (64 + step) : 0);
}

/* One word of the cells that are a step from the set. */
LW_UNROLLED uint64_t lw_word_beside(const lw_bitboard *set, int i, int stride, int words) {
    return lw_word_before(set, i, 1, words) | lw_word_before(set, i, -1, words) |
           lw_word_before(set, i, stride, words) | lw_word_before(set, i, -stride, words);
}

/* Floods `open` from a cell, taking out what it reaches, until it has met every cell that is
 * `wanted`. Notes the steps to those; with NULL, it floods all it can. */
LW_UNROLLED void lw_flood(lw_bitboard *open, uint64_t from, const lw_bitboard *wanted,
                          uint16_t *steps, int stride, int words) {
    lw_bitboard edge;
    lw_bitboard next;
    if (stride < 1 || stride > 63) {
        __builtin_unreachable();
    }
    for (int i = 0; i < words; i++) {
        edge.words[i] = 0;
    }
    lw_toggle_cell(&edge, from, words);
    for (uint16_t distance = 0;; distance++) {
        uint64_t is_growing = 0;
        uint64_t is_wanting = !wanted;
        for (int i = 0; i < words; i++) {
            open->words[i] &= ~edge.words[i];
            next.words[i] = open->words[i] & lw_word_beside(&edge, i, stride, words);
            is_growing |= next.words[i];
            is_wanting |= wanted ? wanted->words[i] & open->words[i] : 0;
            for (uint64_t met = wanted ? wanted->words[i] & edge.words[i] : 0; met;
                 met &= met - 1) {
                steps[64 * i + __builtin_ctzll(met)] = distance;
            }
        }
        if (!is_growing || !is_wanting) {
            return;
        }
        for (int i = 0; i < words; i++) {
            edge.words[i] = next.words[i];
        }
    }
}

#endif

#include "rules/crates/corral.h"

#include <limits.h>

typedef struct scene {
    const lw_crate_board *board;
    const lw_bitboard *crates;
    lw_bitboard reach, beyond; /* the open cells that the hero can walk to, and the others */
} scene;

LW_UNROLLED void take_in_neighbours(const scene *in, lw_bitboard *corral, int words) {
    for (uint64_t grew = 1; grew;) {
        lw_bitboard open;
        grew = 0;
        for (int i = 0; i < words; i++) {
            open.words[i] = corral->words[i] & in->beyond.words[i];
        }
        for (int i = 0; i < words; i++) {
            uint64_t more = lw_word_beside(&open, i, in->board->stride, words) &
                            in->board->floor.words[i] & ~corral->words[i];
            corral->words[i] |= more;
            grew |= more & in->beyond.words[i];
        }
    }
}

typedef enum fence { LEAKS, GREW, HOLDS } fence;

/* Finds the pushes in one direction that could be the first of the corral's. Where other crates or
 * closed areas decide whether one can be made, they join the corral. */
LW_UNROLLED fence test_fence(const scene *in, lw_bitboard *corral, int step, lw_bitboard *from,
                             int words) {
    lw_bitboard outside;
    lw_bitboard room;
    lw_bitboard movable;
    lw_bitboard to;
    for (int i = 0; i < words; i++) {
        outside.words[i] = in->board->floor.words[i] & ~corral->words[i];
        room.words[i] = in->board->live.words[i] & ~(corral->words[i] & in->crates->words[i]);
    }
    for (int i = 0; i < words; i++) {
        movable.words[i] = corral->words[i] & in->crates->words[i] &
                           lw_word_before(&room, i, step, words) &
                           lw_word_before(&outside, i, -step, words);
    }
    uint64_t grew = 0;
    for (int i = 0; i < words; i++) {
        from->words[i] = lw_word_before(&movable, i, step, words);
        grew |= from->words[i] & ~in->reach.words[i];
        corral->words[i] |= from->words[i] & ~in->reach.words[i];
    }
    if (grew) {
        return GREW;
    }
    for (int i = 0; i < words; i++) {
        to.words[i] = lw_word_before(&movable, i, -step, words) & outside.words[i];
        if (to.words[i] & in->reach.words[i]) {
            return LEAKS;
        }
        grew |= to.words[i];
        corral->words[i] |= to.words[i];
    }
    return grew ? GREW : HOLDS;
}

/* Grows a corral from its first cells, and counts its pushes. INT_MAX if it is not such a one. */
LW_UNROLLED int close_corral(const scene *in, lw_bitboard *corral, lw_bitboard from[4], int words) {
    const lw_crate_board *board = in->board;
    for (int direction = LW_UP; direction <= LW_LEFT;) {
        fence found = test_fence(in, corral, board->steps[direction], &from[direction], words);
        if (found == LEAKS) {
            return INT_MAX;
        }
        if (found == GREW) {
            take_in_neighbours(in, corral, words);
        }
        direction = found == GREW ? LW_UP : direction + 1;
    }
    uint64_t unfinished = 0;
    int pushes = 0;
    for (int i = 0; i < words; i++) {
        uint64_t differ = corral->words[i] & (in->crates->words[i] ^ board->targets.words[i]);
        unfinished |=
            board->crate_count == board->target_count ? differ : differ & in->crates->words[i];
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            pushes += __builtin_popcountll(from[direction].words[i]);
        }
    }
    return unfinished ? pushes : INT_MAX;
}

LW_UNROLLED void keep_to_corral(const lw_crate_board *board, const lw_bitboard *crates,
                                uint32_t hero, lw_bitboard from[4], int words) {
    scene in = {.board = board, .crates = crates};
    lw_bitboard untried;
    for (int i = 0; i < words; i++) {
        in.reach.words[i] = in.beyond.words[i] = board->floor.words[i] & ~crates->words[i];
    }
    lw_flood(&in.beyond, hero, NULL, NULL, board->stride, words);
    for (int i = 0; i < words; i++) {
        in.reach.words[i] &= ~in.beyond.words[i];
        untried.words[i] = in.beyond.words[i];
    }
    int fewest = INT_MAX;
    for (int word = 0; word < words; word++) {
        while (untried.words[word]) {
            lw_bitboard corral;
            lw_bitboard inward[4];
            for (int i = 0; i < words; i++) {
                corral.words[i] = i == word ? untried.words[i] & -untried.words[i] : 0;
            }
            take_in_neighbours(&in, &corral, words);
            for (int i = 0; i < words; i++) {
                untried.words[i] &= ~corral.words[i];
            }
            int pushes = close_corral(&in, &corral, inward, words);
            for (int i = 0; pushes < fewest && i < 4 * words; i++) {
                from[i % 4].words[i / 4] = inward[i % 4].words[i / 4];
            }
            fewest = LW_MIN(fewest, pushes);
        }
    }
}

void lw_keep_to_corral(const lw_crate_board *board, const lw_bitboard *crates, uint32_t hero,
                       lw_bitboard from[4]) {
    LW_WITH_WORDS(*board, keep_to_corral, board, crates, hero, from);
}

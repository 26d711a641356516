/* A game's rules, made over for one level and for speed.
 *
 * Each object that can change has a board: a bit for each cell, column by column. So has each
 * movement on each layer. A pattern's matches are then a few shifts and ANDs for 64 cells at once.
 * Objects that never change are folded into each pattern's `places`, and rules that can never match
 * are left out. */
#ifndef LW_PUZZLESCRIPT_RUN_PROGRAM_H
#define LW_PUZZLESCRIPT_RUN_PROGRAM_H

#include "puzzlescript/game.h"

enum { LW_PS_NO_BOARD = -1, LW_PS_MOST_RIGID_GROUPS = 30 };

/* Boards are matched several words at a time, so this many more follow the last of a row of them.
 */
enum { LW_PS_SPARE_WORDS = 4 };

/* The flags of boards in which bits are set, and of those in which they are cleared. */
typedef struct lw_ps_edits {
    uint64_t sets, clears;
} lw_ps_edits;

/* `bit` counts through all the boards, and is the one meant when the pattern lies on cell 0. */
typedef struct lw_ps_test {
    uint32_t bit;
    int8_t invert; /* -1 if it must be clear, else 0 */
    bool or_next;  /* the next test may pass in its place */
} lw_ps_test;

typedef struct lw_ps_write {
    uint32_t bit;
    bool sets;
} lw_ps_write;

/* A segment. It lies on the cell where its topmost or leftmost cell is. */
typedef struct lw_ps_matcher {
    const uint64_t *places; /* where it fits, and all that never changes is as it wants */
    const lw_ps_test *tests;
    const lw_ps_write *writes;
    int test_count, write_count;
    uint64_t fills, touches; /* the flags of the boards that it sets, and writes */
    const lw_ps_segment *segment;
} lw_ps_matcher;

typedef struct lw_ps_instruction {
    uint64_t needs; /* the flags of boards that must not be empty */
    /* What it writes; and what must be written before a second try can change anything. */
    lw_ps_edits makes, awaits;
    const lw_ps_matcher *matchers;
    int matcher_count;
    int stride; /* from one of its cells to the next, in bits */
    bool is_horizontal, is_backward, has_gap;
    /* At most this matcher writes, and nothing that it writes can undo another's match; or -1. */
    int only_writer;
    bool may_overlap; /* nor one of its own, so that all can be replaced at once */
    bool is_random;   /* it makes an object or a movement by chance */
    uint8_t rigid;    /* its group's number among the rigid ones, from 1, if it is rigid */
    uint8_t commands;
    int source;
} lw_ps_instruction;

typedef struct lw_ps_block {
    uint64_t wakers; /* nothing in it matches unless one of these flags is up, */
    bool is_awake;   /* or this */
    const lw_ps_instruction *instructions;
    int count;
    int loops_to;
    bool is_random;
    uint8_t rigid;
} lw_ps_block;

typedef struct lw_ps_layer {
    int first_board, board_count; /* of its objects that change */
    /* A state holds each cell's object as a number, from 1, with a plane for each of its bits. */
    int first_plane, plane_count;
    int first_movement; /* of LW_PS_INPUTS boards, or LW_PS_NO_BOARD */
    uint64_t flags, movement_flags;
    const uint64_t *fixed; /* the cells of its objects that never change */
} lw_ps_layer;

typedef struct lw_ps_program {
    const lw_ps_game *game;
    int width, height;
    size_t words;          /* in a board */
    const lw_cell *cells;  /* for each bit of one */
    const uint64_t *drawn; /* a board for each of the game's objects, at the start */

    int *board_of;                                   /* for each object, or LW_PS_NO_BOARD */
    int *object_of;                                  /* for each of the first `object_boards` */
    int object_boards, movement_boards, board_count; /* the rest are constants */
    /* For each that can change, a bit that stands for it. Where they are many, several share one,
     * but never an object's with a movement's. */
    uint64_t *flags;
    uint64_t object_flags;
    uint64_t *boards; /* at the start */
    lw_ps_layer *layers;
    int *changing_layers, *moving_layers;
    int changing_count, moving_count, plane_count;

    lw_ps_block *blocks[2]; /* the groups before movement, and the late ones */
    int block_count[2];
    lw_ps_block inputs[LW_PS_INPUTS], any_hero, wanted, forbidden;
    bool can_meet_conditions;
    bool has_rigid, has_random;
    int chance_line; /* of a rule by which chance decides play, or 0 */
} lw_ps_program;

/* The 64 bits from this one on. */
static inline uint64_t lw_ps_bits_at(const uint64_t *boards, size_t bit) {
    const uint64_t *word = boards + bit / 64;
    return word[0] >> bit % 64 | word[1] << 1 << (63 - bit % 64);
}

static inline bool lw_ps_has(const uint64_t *board, size_t bit) {
    return board[bit / 64] >> bit % 64 & 1;
}

static inline size_t lw_ps_words_for(int width, int height) {
    return ((size_t)width * (size_t)height + 63) / 64;
}

#endif

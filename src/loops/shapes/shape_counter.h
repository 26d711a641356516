/* Counts the loops of a shape that spell some words, pauses and all. A first half leads to each
 * stage of the middle layer in so many ways, and from each of those a second half ends the loop in
 * so many. Halves with the same ways are of one kind, which is worked out once, letter by letter.
 */
#ifndef LW_LOOPS_SHAPES_SHAPE_COUNTER_H
#define LW_LOOPS_SHAPES_SHAPE_COUNTER_H

#include "loops/shapes/layers.h"

/* The beginnings of first halves, or the endings of second halves, that have one length. */
typedef struct lw_half_kinds {
    lw_table ways; /* a number for each stage of their layer */
    /* [kind][with a deadline][letter]: the kind that is one letter longer, plus 1; 0 if unknown */
    uint32_t *longer;
    size_t capacity;
} lw_half_kinds;

typedef struct lw_stage_ways {
    uint32_t stage;
    uint64_t ways;
} lw_stage_ways;

/* One thread's. It keeps its memory from one word search to the next. Start from {0}. */
typedef struct lw_shape_counter {
    lw_job *job;
    const lw_stage_layers *layers;
    const lw_word_search *search;                /* NULL between searches */
    lw_half_kinds kinds[2][LW_MAX_LOOP / 2 + 1]; /* [side][letters] */
    size_t remembered[2], most_remembered;       /* numbers, in those of a side */
    uint32_t *kind_of[2]; /* [half], with no deadline in it: plus 1, and 0 if unknown */

    /* The ways of whole first halves again, without the zeros, which are most of them. */
    lw_stage_ways *reached;
    size_t *reached_ends; /* [kind] */
    size_t reached_kinds, reached_capacity, ends_capacity;

    uint64_t *scratch[2], *sums; /* as wide as any layer; the sums are zero between counts */
    lw_stage_ways *summed;
    char apart[64]; /* from the next thread's, in the cache */
} lw_shape_counter;

/* Letter `move` of the word, unless that is -1, must come no later than `place` in the loop. */
typedef struct lw_deadline {
    int move, place;
} lw_deadline;

/* The layers must not be empty. False if the job has stopped. End it either way. */
bool lw_shape_counter_begin(lw_shape_counter *counter, const lw_stage_layers *layers,
                            const lw_word_search *search, lw_job *job);
void lw_shape_counter_end(lw_shape_counter *counter);
void lw_shape_counter_release(lw_shape_counter *counter);

/* Drops the halves of each side that are in no loop of the shape. */
void lw_shape_counter_sift(lw_shape_counter *counter, lw_batches *sides);

/* In one word search, each move must always have the same deadline. Meaningless once the job has
 * stopped. */
uint64_t lw_shape_counter_count(lw_shape_counter *counter, const lw_wins *wins,
                                lw_deadline deadline);

#endif

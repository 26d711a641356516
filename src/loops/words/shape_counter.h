/* Counts the loops of a shape that spell some words, pauses and all. A first half leads to some
 * stages, each in so many ways, and from each of those a second half ends the loop in so many. Both
 * are worked out once, and only for halves that win. */
#ifndef LW_LOOPS_WORDS_SHAPE_COUNTER_H
#define LW_LOOPS_WORDS_SHAPE_COUNTER_H

#include "loops/words/stages.h"
#include "loops/words/word_search.h"

typedef struct lw_stage_ways {
    uint32_t stage;
    uint64_t ways;
} lw_stage_ways;

/* Stages, each once, with their ways. */
typedef struct lw_spread {
    lw_stage_ways *items;
    uint32_t count;
    uint32_t *index_of; /* [stage]: its place in `items`, if the item there agrees */
} lw_spread;

/* Where what is known of a half is kept: in `reached` for a first half, and `endings` for a second.
 */
typedef struct lw_half_record {
    bool is_made;
    uint32_t count;
    size_t at;
} lw_half_record;

/* One thread's, for one word search. Start from {0}. */
typedef struct lw_shape_counter {
    lw_job *job;
    const lw_stages *stages;
    const lw_word_search *search;
    int pauses;                    /* in each loop */
    uint32_t middle, middle_count; /* the stages that may lie between the halves */
    lw_spread now, paused, moved, sum;
    uint64_t *before, *after; /* [stage]: the ways to the end, on either side of a letter */

    lw_half_record *records[2][LW_MAX_LOOP + 1]; /* [side][deadline's move + 1][half] */
    lw_stage_ways *reached;
    uint64_t *endings; /* a number for each middle stage */
    size_t counts[2], capacities[2];
    char apart[64]; /* from the next thread's, in the cache */
} lw_shape_counter;

/* Letter `move` of the word, unless that is -1, must come no later than `place` in the loop. */
typedef struct lw_deadline {
    int move, place;
} lw_deadline;

/* False if the job has stopped. Release it either way. */
bool lw_shape_counter_open(lw_shape_counter *counter, const lw_stages *stages,
                           const lw_word_search *search, lw_job *job);
void lw_shape_counter_release(lw_shape_counter *counter);

/* Drops the halves of each side that are in no loop of the shape. */
void lw_shape_counter_sift(lw_shape_counter *counter, lw_batches *sides);

/* In one word search, each move must always have the same deadline. Meaningless once the job has
 * stopped. */
uint64_t lw_shape_counter_count(lw_shape_counter *counter, const lw_wins *wins,
                                lw_deadline deadline);

#endif

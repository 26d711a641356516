/* Counts, within a budget, the spellings of words that were searched at their lowest price.
 * Commands that do the same at different costs are then one letter, which makes far fewer words. */
#ifndef LW_LOOPS_WORDS_PRICING_H
#define LW_LOOPS_WORDS_PRICING_H

#include "loops/words/word_search.h"

typedef struct lw_price {
    int64_t cost;     /* of one side, over the whole run */
    uint64_t ways[4]; /* by the frame between the halves */
} lw_price;

/* One thread's. Start from {job, model}. */
typedef struct lw_pricer {
    lw_job *job;
    const lw_model *model;
    lw_price *prices[2];
    size_t counts[2], capacities[2];
    size_t work; /* since the job was last polled */
} lw_pricer;

/* Whether a win in this many steps is within the budget whatever its commands. */
bool lw_surely_affordable(const lw_model *model, int64_t steps, int64_t budget);

/* Meaningless once the job has stopped. */
uint64_t lw_affordable_spellings(lw_pricer *pricer, const lw_wins *wins, int64_t budget);
void lw_pricer_release(lw_pricer *pricer);

#endif

/* The search itself. It holds a set of first halves and a set of second halves, splits one by the
 * state that each leads to, then the other, and so on lap after lap, so that words are played
 * together for as long as they act alike. Bundles that get small are played in lanes instead. */
#ifndef LW_LOOPS_SPLIT_SPLITTER_H
#define LW_LOOPS_SPLIT_SPLITTER_H

#include "loops/kernels/kernel.h"

/* Bundles that get small later than this are split to the end. */
enum { LW_LANE_DEPTHS = 32 };

/* One thread's. Start from {job, automaton, kernel, thread}. */
typedef struct lw_splitter {
    lw_job *job;
    lw_automaton *automaton;
    const lw_kernel *kernel;
    int thread;

    /* The search in hand. */
    lw_word_search *search;
    int64_t costs[2], most_steps;
    uint64_t work, polled; /* in all, and when the job was last polled */

    lw_bundle *stack;
    size_t stack_size, stack_capacity;
    uint32_t *lists; /* of the halves in the bundles on the stack */
    size_t list_capacity;

    /* The result of a step: `kept` halves are in `states`, then grouped. */
    uint32_t *kept, *states;
    lw_group *groups;
    size_t step_capacity;
    uint32_t *group_of; /* [state]: its group's size, then place; all zero between steps */
    size_t group_of_capacity;

    lw_lanes *lanes[LW_LANE_DEPTHS];
    void *lane_memory[LW_LANE_DEPTHS];
    lw_winners *winners;

    char apart[64]; /* from the next thread's, in the cache */
} lw_splitter;

/* Searches among every pair of a first and a second half. False if the word search or the job has
 * ended. */
bool lw_split(lw_splitter *splitter, lw_word_search *search, const lw_batch *first,
              const lw_batch *second);
void lw_splitter_release(lw_splitter *splitter);

/* The rest is shared by the splitter's own files, and by the one that cuts a word search into
 * tasks. */

/* Makes room to step this many halves. */
bool lw_splitter_reserve(lw_splitter *splitter, size_t count);

/* Plays a bundle's next halves, and sorts those that can still win into `sorted` and
 * `splitter->groups`. Returns the number of groups, which is 0 if the job has stopped. */
uint32_t lw_splitter_step(lw_splitter *splitter, const lw_bundle *bundle, const uint32_t *halves,
                          uint32_t *sorted);

static inline uint32_t lw_play_half(lw_splitter *splitter, int side, const uint8_t *letters,
                                    int frame, uint32_t state) {
    const lw_letter *alphabet = splitter->search->alphabet->letters;
    for (int left = splitter->search->sides[side]->length; left > 0; left--) {
        state = lw_automaton_step(splitter->automaton, state, alphabet[*letters++].column[frame]);
    }
    return state;
}

static inline lw_cutoffs lw_cutoffs_after(const lw_splitter *splitter, int64_t steps) {
    int64_t late = steps > splitter->most_steps ? steps - splitter->most_steps : 0;
    return (lw_cutoffs){.least = LW_ID_WON + (uint32_t)late,
                        .bound =
                            lw_automaton_bound(splitter->automaton, splitter->most_steps - steps),
                        .merged = steps - late <= splitter->search->sure_steps ? LW_ID_FIRST : 0};
}

#endif

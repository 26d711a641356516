/* The search itself. It holds a set of first halves and a set of second halves, splits one by the
 * state that each leads to, then the other, and so on lap after lap, so that words are played
 * together for as long as they act alike. Bundles that get small are played in lanes instead. */
#ifndef LW_LOOPS_SPLIT_SPLITTER_H
#define LW_LOOPS_SPLIT_SPLITTER_H

#include "loops/kernels/kernel.h"
#include "loops/words/alike_halves.h"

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

    lw_half_lap lap; /* the last step */
    size_t step_capacity, tally_capacity;
    lw_bundle
        *aside; /* the bundles of that step, and then those of its parts that leave the stack */
    size_t aside_capacity;

    lw_lanes *lanes[LW_LANE_DEPTHS];
    void *lane_memory[LW_LANE_DEPTHS];
    lw_winners *winners;
    uint32_t *affordable; /* of the halves that have just won */
    size_t affordable_capacity;

    char apart[64]; /* from the next thread's, in the cache */
} lw_splitter;

/* Searches among every pair of a first and a second half. False if the word search or the job has
 * ended. */
bool lw_split(lw_splitter *splitter, lw_word_search *search, const lw_batch *first,
              const lw_batch *second);

/* The same among only some of those words, in three parts. The first is false if none can win, and
 * there is then no more to do. The second takes on the words that some leaders play for. The last
 * plays what is left, if the search is still `going`. */
bool lw_split_begin(lw_splitter *splitter, lw_word_search *search, const lw_batch *first,
                    const lw_batch *second);
bool lw_split_followers(lw_splitter *splitter, const lw_wins *leaders,
                        const lw_alike_halves *alike);
bool lw_split_end(lw_splitter *splitter, bool going);

void lw_splitter_release(lw_splitter *splitter);

/* The rest is shared by the splitter's own files, and by the one that cuts a word search into
 * tasks. */

/* Makes room for this many halves in all lists, and in one step. */
bool lw_splitter_reserve(lw_splitter *splitter, size_t listed, size_t stepped);

/* Plays the next halves of some bundles, `halves` in all, and leaves their parts in
 * `splitter->lap`, listed after the last bundle's `top`. False if the job has stopped. */
bool lw_splitter_step(lw_splitter *splitter, const lw_bundle *bundles, uint32_t count,
                      uint32_t halves);

/* Where a part of the last step is listed. */
static inline size_t lw_part_at(const lw_half_lap *lap, const lw_bundle_part *part) {
    const lw_bundle *whole = &lap->bundles[part->bundle];
    size_t own = (size_t)(lap->sorted - lap->lists) + part->at, old = whole->at[lap->side];
    return part->count == whole->counts[lap->side] ? old : own;
}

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

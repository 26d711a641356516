/* Where on the boards a matcher matches. */
#ifndef LW_PUZZLESCRIPT_RUN_MATCH_H
#define LW_PUZZLESCRIPT_RUN_MATCH_H

#include "puzzlescript/run/machine.h"

/* Two words of a board, which every processor that we build for shifts at once. */
typedef uint64_t lw_ps_pair __attribute__((vector_size(16), aligned(8), may_alias));

static inline lw_ps_pair lw_ps_pair_at(const uint64_t *boards, uint32_t bit) {
    const uint64_t *word = boards + bit / 64;
    return *(const lw_ps_pair *)word >> bit % 64 | *(const lw_ps_pair *)(word + 1)
                                                       << 1 << (63 - bit % 64);
}

/* Keeps, of one or two pairs of `places`, those where the matcher matches. Returns whether any are
 * left. */
static inline __attribute__((always_inline)) bool lw_ps_match_pairs(const lw_ps_matcher *matcher,
                                                                    const uint64_t *boards,
                                                                    lw_ps_pair *places, int pairs) {
    const lw_ps_test *test = matcher->tests;
    for (const lw_ps_test *end = test + matcher->test_count; test < end; test++) {
        lw_ps_pair passes[2] = {{0, 0}, {0, 0}};
        uint64_t invert = (uint64_t)(int64_t)test->invert;
        do {
            for (int i = 0; i < pairs; i++) {
                passes[i] |= lw_ps_pair_at(boards + 2 * i, test->bit);
            }
        } while (test->or_next && test++);
        lw_ps_pair left = {0, 0};
        for (int i = 0; i < pairs; i++) {
            left |= places[i] &= passes[i] ^ invert;
        }
        if (!(left[0] | left[1])) {
            return false;
        }
    }
    return true;
}

/* Of `places`, in one word of a board, those where it matches. */
static inline uint64_t lw_ps_match_word(const lw_ps_matcher *matcher, const uint64_t *boards,
                                        uint64_t places) {
    lw_ps_pair pair = {places, 0};
    lw_ps_match_pairs(matcher, boards, &pair, 1);
    return pair[0];
}

/* Puts the matches in a board, and may clear the spare words after it. Returns whether there are
 * any. */
static inline bool lw_ps_find(const lw_ps_machine *machine, const lw_ps_matcher *matcher,
                              uint64_t *found) {
    size_t words = machine->program->words;
    const lw_ps_pair *places = (const lw_ps_pair *)matcher->places;
    lw_ps_pair *out = (lw_ps_pair *)found;
    bool any = false;
    if (words <= 2) {
        lw_ps_pair left = *places;
        any = lw_ps_match_pairs(matcher, machine->boards, &left, 1);
        *out = left;
        return any;
    }
    for (size_t pair = 0; 2 * pair < words; pair += 2) {
        lw_ps_pair left[2] = {places[pair], places[pair + 1]};
        any |= lw_ps_match_pairs(matcher, machine->boards + 2 * pair, left, 2);
        out[pair] = left[0];
        out[pair + 1] = left[1];
    }
    return any;
}

#endif

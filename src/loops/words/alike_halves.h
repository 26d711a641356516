/* In a rough table many halves act alike from every state: it no longer matters when a word waits,
 * or whether it turns before or after a move. One of them, the leader, can play for all. */
#ifndef LW_LOOPS_WORDS_ALIKE_HALVES_H
#define LW_LOOPS_WORDS_ALIKE_HALVES_H

#include "loops/words/halves.h"

/* For each pair of letters, the first pair that leads every state where it does, in every frame.
 * Wins are alike whichever letter won. A pair is numbered first * letters + second. */
typedef struct lw_alike_pairs {
    uint32_t letters; /* 0 if there are too many to compare */
    uint8_t first_like[LW_MAX_DIGITS * LW_MAX_DIGITS];
} lw_alike_pairs;

/* False if the job has stopped. */
bool lw_find_alike_pairs(const lw_automaton *table, const lw_alphabet *alphabet,
                         lw_alike_pairs *pairs);

typedef struct lw_following {
    uint32_t at, count;
} lw_following;

typedef struct lw_alike_halves {
    uint32_t *halves;        /* each leader, and then those that it plays for */
    lw_following *following; /* [a leader's index]: where they are */
} lw_alike_halves;

/* Leaves only leaders in the batches. Their followers act alike up to letter `cut` as well as to
 * the end. False if the job has stopped; release `alike` either way. */
bool lw_keep_leaders(const lw_alike_pairs *pairs, const lw_halves *halves, int cut,
                     lw_batches *batches, lw_job *job, lw_alike_halves *alike);
void lw_alike_halves_release(lw_alike_halves *alike, lw_job *job);

#endif

/* Every word of one length that some commands spell: the first or second halves of loops. */
#ifndef LW_SOLVE_HALVES_H
#define LW_SOLVE_HALVES_H

#include "solve/strides.h"

/* What is known of a word besides its letters. Few words differ in this, so they share it. */
typedef struct lw_spellings {
    uint64_t ways[4][4]; /* [before][after]: how many there are, between these frames */
    int64_t cost;
} lw_spellings;

typedef struct lw_halves {
    int length;
    uint32_t count;
    uint8_t *letters;               /* [half * length + place], in dictionary order */
    uint32_t *kinds;                /* each half's number in `spellings` */
    lw_table spellings;             /* of lw_spellings */
    uint32_t *codes[LW_MAX_PIECES]; /* once encoded for strides */
} lw_halves;

static inline const uint8_t *lw_half_letters(const lw_halves *halves, uint32_t half) {
    return halves->letters + (size_t)half * (size_t)halves->length;
}

static inline const lw_spellings *lw_half_spellings(const lw_halves *halves, uint32_t half) {
    return (const lw_spellings *)halves->spellings.keys + halves->kinds[half];
}

/* Each of these is false if the job has stopped. Release the halves either way. */

/* Makes the words that are one letter longer than `shorter`, or the empty word if that is NULL. */
bool lw_halves_extend(lw_halves *halves, const lw_halves *shorter, const lw_alphabet *alphabet,
                      lw_job *job);
bool lw_halves_encode(lw_halves *halves, const lw_strides *strides, lw_job *job);
void lw_halves_release(lw_halves *halves, lw_job *job);

/* Writes the code of one word, a number for each piece. */
void lw_encode_word(const lw_strides *strides, const uint8_t *letters, int length,
                    uint32_t *pieces);

/* Halves of one cost that fit together with the same halves of the other side. */
typedef struct lw_batch {
    const uint32_t *halves;
    uint32_t count;
    unsigned frames; /* a bit for each frame that the loop may be in between its halves */
    int64_t cost;
} lw_batch;

typedef struct lw_batches {
    uint32_t *halves;
    lw_batch *items;
    size_t count;
} lw_batches;

enum { LW_FIRST_HALF = -1 };

/* Sorts into batches the halves that can end a loop with this net turn, or with LW_FIRST_HALF,
 * those that can begin one. */
bool lw_batches_of(const lw_halves *halves, int net, lw_job *job, lw_batches *batches);
void lw_batches_release(lw_batches *batches, lw_job *job);

/* In how many ways a half is spelt, by the frame between the halves. */
static inline uint64_t lw_ways_through(const lw_spellings *spellings, int net, int frame) {
    return net == LW_FIRST_HALF ? spellings->ways[0][frame] : spellings->ways[frame][net];
}

#endif

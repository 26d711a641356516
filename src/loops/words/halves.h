/* Every word of one length that some commands spell: the first or second halves of loops. */
#ifndef LW_LOOPS_WORDS_HALVES_H
#define LW_LOOPS_WORDS_HALVES_H

#include "loops/words/multi_step_table.h"

/* Any array that a kernel is given must have this many spare items at its end. */
enum { LW_SLACK = 32 };

/* What is known of a word besides its letters. Few words differ in this, so they share it. */
typedef struct lw_spellings {
    uint64_t ways[4][4];    /* [after][before]: how many there are, between these frames */
    uint64_t from_start[4]; /* ways[after][0], side by side */
    int64_t cost;
} lw_spellings;

typedef struct lw_halves {
    int length;
    uint32_t count;
    uint8_t *letters;   /* [index * length + place], in dictionary order */
    uint32_t *classes;  /* [index]: its number in `spellings` */
    lw_table spellings; /* of lw_spellings */

    /* A half goes by its index, and once encoded for a multi-step table has its code here. But
     * where every word is a half, in one piece, it goes by its code instead, which saves the
     * searches a look-up. */
    uint32_t *codes[LW_MAX_PIECES];
    uint32_t base, first_code; /* the alphabet's size and the first half's code; or 0 */
} lw_halves;

static inline uint32_t lw_half_index(const lw_halves *halves, uint32_t half) {
    uint32_t base = halves->base, digits = half - halves->first_code;
    if (!base) {
        return half;
    }
    uint32_t pairs = (digits & 0x0f0f0f0f) + (digits >> 4 & 0x0f0f0f0f) * base;
    uint32_t fours = (pairs & 0x00ff00ff) + (pairs >> 8 & 0x00ff00ff) * (base * base);
    return (fours & 0xffff) + (fours >> 16) * (base * base * base * base);
}

/* The half after this one, in dictionary order. The first is `first_code`. */
static inline uint32_t lw_next_half(const lw_halves *halves, uint32_t half) {
    int shift = 0;
    for (; halves->base && shift < 28 && (half >> shift & 15) == halves->base; shift += 4) {
        half -= (halves->base - 1) << shift;
    }
    return half + (1U << shift);
}

static inline const uint8_t *lw_half_letters(const lw_halves *halves, uint32_t half) {
    return halves->letters + (size_t)lw_half_index(halves, half) * (size_t)halves->length;
}

static inline const lw_spellings *lw_spellings_at(const lw_halves *halves, uint32_t index) {
    return (const lw_spellings *)halves->spellings.keys + halves->classes[index];
}

static inline const lw_spellings *lw_half_spellings(const lw_halves *halves, uint32_t half) {
    return lw_spellings_at(halves, lw_half_index(halves, half));
}

/* Each of these is false if the job has stopped. Release the halves either way. */

/* Makes the words that are one letter longer than `shorter`, or the empty word if that is NULL. */
bool lw_halves_extend(lw_halves *halves, const lw_halves *shorter, const lw_alphabet *alphabet,
                      lw_job *job);
/* Makes the words that can fill the slots from `first` up to `end`. The alphabet has no pauses. */
bool lw_halves_for_slots(lw_halves *halves, const lw_loop_shape *shape, int first, int end,
                         const lw_alphabet *alphabet, lw_job *job);
bool lw_halves_encode(lw_halves *halves, const lw_multi_step_table *multi_step, lw_job *job);
void lw_halves_release(lw_halves *halves, lw_job *job);

/* Writes the code of one word, a number for each piece. */
void lw_encode_word(const lw_multi_step_table *multi_step, const uint8_t *letters, int length,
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

/* The halves of one of these batches, or of a part of one, to be changed. */
static inline uint32_t *lw_batch_list(const lw_batches *batches, const lw_batch *batch) {
    return batches->halves + (batch->halves - batches->halves);
}

enum { LW_FIRST_HALF = -1 };

/* Sorts into batches the halves that can end a loop with this net turn, or with LW_FIRST_HALF,
 * those that can begin one. `by_class` gives each spelling class a batch of its own. */
bool lw_batches_of(const lw_halves *halves, int net, bool by_class, lw_job *job,
                   lw_batches *batches);
void lw_batches_release(lw_batches *batches, lw_job *job);

/* In how many ways a half is spelt, by the frame between the halves. */
static inline const uint64_t *lw_ways_through(const lw_spellings *spellings, int net) {
    return net == LW_FIRST_HALF ? spellings->from_start : spellings->ways[net];
}

#endif

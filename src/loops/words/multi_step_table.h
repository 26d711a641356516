/* Tables that take a state through as many as four letters in one look-up. */
#ifndef LW_LOOPS_WORDS_MULTI_STEP_TABLE_H
#define LW_LOOPS_WORDS_MULTI_STEP_TABLE_H

#include "loops/words/alphabet.h"

/* A word's code has four bits for each letter, the last one lowest, in one or two pieces. They hold
 * the letter's digit plus one, so that the zeros above a short word stand for nothing. */
enum { LW_MAX_LOOKUP_LETTERS = 4, LW_MAX_DIGITS = 15, LW_PIECE_LETTERS = 8, LW_MAX_PIECES = 2 };

typedef struct lw_multi_step_table {
    int longest; /* 0: there are no tables, so step letter by letter */
    int digits;
    bool digits_are_letters;
    bool wide; /* the tables hold uint32_t, not uint16_t */
    uint8_t code_of[LW_MAX_LETTERS];
    uint8_t turned[4][16];                   /* [frame][a letter's code]: the digit that it plays */
    uint16_t *places[4];                     /* [frame][code]: where a word is in a state's row */
    void *tables[LW_MAX_LOOKUP_LETTERS + 1]; /* [letters][state * digits^letters + place] */
    void *memory;                            /* of them all */
} lw_multi_step_table;

/* One look-up of a word: its code is (high << rise | low >> shift) & mask, of two pieces. */
typedef struct lw_lookup {
    const void *table;
    uint32_t row_size, mask;
    uint8_t low, shift, high, rise;
} lw_lookup;

typedef struct lw_program {
    int count;
    lw_lookup lookups[LW_MAX_LOOP];
} lw_program;

/* Builds the longest look-ups that pay for themselves over this many words. False if the job has
 * stopped; release them either way. */
bool lw_multi_step_build(lw_multi_step_table *multi_step, const lw_automaton *table,
                         const lw_alphabet *alphabet, double words);
void lw_multi_step_release(lw_multi_step_table *multi_step, lw_job *job);

static inline int lw_pieces_in(int letters) {
    return letters > LW_PIECE_LETTERS ? 2 : 1;
}

static inline int lw_piece_length(int letters, int piece) {
    return lw_pieces_in(letters) == 1 ? letters : (letters + !piece) / 2;
}

/* The look-ups that play pieces `first` up to `end`, which have these lengths. */
void lw_multi_step_program(const lw_multi_step_table *multi_step, const int *lengths, int first,
                           int end, lw_program *program);

static inline uint32_t lw_entry_of(const lw_lookup *lookup, const uint16_t *places, uint32_t state,
                                   uint32_t high, uint32_t low) {
    uint32_t code = (high << lookup->rise | low >> lookup->shift) & lookup->mask;
    return state * lookup->row_size + places[code];
}

/* Reads these entries into `to`, which may be the same list. Plain loads do it faster than gathers.
 */
void lw_read_entries(const void *table, bool wide, const uint32_t *entries, uint32_t *to,
                     uint32_t count);

#endif

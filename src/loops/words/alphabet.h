/* The search is over words of letters, not of commands. A letter is what a command does on the map,
 * whatever the frame, so many loops share one word: with the default palette, the 7^n loops are
 * 5^n words, each with 4 net turns. */
#ifndef LW_LOOPS_WORDS_ALPHABET_H
#define LW_LOOPS_WORDS_ALPHABET_H

#include "loops/automaton/automaton.h"

enum { LW_MAX_LETTERS = 4 * LW_MAX_PALETTE, LW_PAUSE = LW_MAX_LETTERS };

typedef struct lw_letter {
    uint8_t column[4];    /* the automaton's, in a lap that starts in each frame */
    uint8_t ways[4][4];   /* [before][after]: commands that spell it, between these frames */
    uint16_t commands[4]; /* a bit for each that spells it, in each frame */
    int cost;
} lw_letter;

typedef enum lw_pricing {
    LW_UNPRICED,     /* letters cost nothing */
    LW_LOWEST_PRICE, /* a letter costs what its cheapest command does */
    LW_EXACT_PRICE,  /* commands that differ in cost are different letters */
} lw_pricing;

typedef struct lw_alphabet {
    int count, palette_size;
    lw_letter letters[LW_MAX_LETTERS];
    uint8_t letter_of[LW_MAX_PALETTE][4]; /* of each command in each frame, or LW_PAUSE */
    uint8_t turn_of[LW_MAX_PALETTE];
    bool turns;
    lw_pricing pricing;

    /* A pause is a command that never changes the state. Where pauses can go anywhere in any word,
     * they are left out of the alphabet and put back by arithmetic. */
    bool has_pauses;
    uint64_t pause_ways[LW_MAX_LOOP + 1][4]; /* [n][turn]: rows of n pauses that turn so far */
} lw_alphabet;

typedef struct lw_alphabet_options {
    lw_pricing pricing;
    bool drop_pauses;
} lw_alphabet_options;

void lw_alphabet_of(const lw_model *model, const lw_automaton *automaton,
                    lw_alphabet_options options, lw_alphabet *alphabet);

/* Leaves its letters only the spellings that use this command, as in a fixed slot. */
void lw_alphabet_keep_command(lw_alphabet *alphabet, int command);

#endif

/* From a word of letters back to the loops of commands that spell it. */
#ifndef LW_LOOPS_WORDS_SPELLING_H
#define LW_LOOPS_WORDS_SPELLING_H

#include "loops/words/alphabet.h"
#include "loopwright/solve.h"

typedef struct lw_speller {
    const lw_alphabet *alphabet;
    const lw_loop_shape *shape; /* NULL if any loop will do */
    const lw_loop *rival;       /* unless NULL, one as long, past which it need not look */
    uint8_t word[LW_MAX_LOOP];
    int moves, net;           /* the word's length, and the loop's turn */
    int winning_move, latest; /* that letter must not come after this place in the loop */

    /* Called with each spelling, simplest first. If NULL, the simplest is left in `loop`. */
    void (*visit)(void *user, const lw_loop *loop);
    void *user;

    lw_loop loop; /* set its length; what the word does not fill is pauses */
    int winning_place;
    uint64_t stock_refusals;
    uint8_t dead_ends[LW_MAX_LOOP][LW_MAX_LOOP + 1]; /* [pauses][moves]: a bit for each frame */
} lw_speller;

/* Spells the word after its first `given` letters, which `loop` holds and which end in this frame.
 * False if nothing spells it. */
bool lw_spell(lw_speller *speller, int given, int frame);

/* Below zero if `a` is simpler. */
int lw_compare_loops(const lw_loop *a, const lw_loop *b);

lw_win lw_win_of(const lw_model *model, const lw_loop *loop, int64_t ticks);

#endif

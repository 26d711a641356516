/* Loops that some revision newly let win. The same change made on top of another mostly lets the
 * same loop win, and like changes often do, so playing these saves most searches. They only speed
 * up a refusal, and cannot change one. */
#ifndef LW_DESIGN_SUGGEST_SUSPECTS_H
#define LW_DESIGN_SUGGEST_SUSPECTS_H

#include "loopwright/model.h"

enum { LW_LATEST_SUSPECTS = 48, LW_SUSPECT_PLACES = 8192 };

/* Start from {0}. A loop of length 0 is an empty place. */
typedef struct lw_suspects {
    lw_loop latest[LW_LATEST_SUSPECTS];
    lw_loop by_change[LW_SUSPECT_PLACES];
} lw_suspects;

/* `change` is a hash. Passes over a loop of length 0. */
void lw_suspect(lw_suspects *suspects, uint64_t change, const lw_loop *loop);

/* The likeliest first, from 0; NULL past the last. */
const lw_loop *lw_nth_suspect(const lw_suspects *suspects, uint64_t change, int index);

#endif

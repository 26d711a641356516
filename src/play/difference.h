#ifndef LW_PLAY_DIFFERENCE_H
#define LW_PLAY_DIFFERENCE_H

#include "loopwright/draft.h"

/* What tells a draft from an older one, such as "budget: 5, no hint, 2 cells". For free(); NULL
 * when out of memory. */
char *lw_difference_text(const lw_draft *old, const lw_draft *draft);

#endif

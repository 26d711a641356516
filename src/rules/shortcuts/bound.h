/* A level's `bound` and `explain`: the most that any of its goals is known to take. */
#ifndef LW_RULES_SHORTCUTS_BOUND_H
#define LW_RULES_SHORTCUTS_BOUND_H

#include "rules/scratch.h"

uint32_t lw_bound_win(void *scratch, const void *state);
void lw_explain_dead_end(void *scratch, const void *state, lw_dead_end *dead_end);

#endif

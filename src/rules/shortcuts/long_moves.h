#ifndef LW_RULES_SHORTCUTS_LONG_MOVES_H
#define LW_RULES_SHORTCUTS_LONG_MOVES_H

#include "rules/scratch.h"

/* The model's `abridge`, for a level in which nothing happens but by the hero's moves. */
bool lw_abridge_level(void *scratch, const void *state, bool for_any_win,
                      lw_abridgement *abridgement);

#endif

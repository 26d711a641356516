#ifndef LW_RULES_CRATES_PUSHES_H
#define LW_RULES_CRATES_PUSHES_H

#include "rules/scratch.h"

/* Abridges a plain crate puzzle, if that is what the level is, from push to push and from pull to
 * pull. It spells with the directions LW_UP to LW_LEFT. */
bool lw_abridge_to_pushes(lw_scratch *scratch, const uint32_t *state, bool for_any_win,
                          lw_abridgement *abridgement);

#endif

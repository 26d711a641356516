/* Cells that every win must enter, seen from one flood of the map and no search. */
#ifndef LW_RULES_SHORTCUTS_LANDMARKS_H
#define LW_RULES_SHORTCUTS_LANDMARKS_H

#include "rules/scratch.h"

/* The model's `must_enter`. */
bool lw_must_enter(void *scratch, const lw_kind *who, const uint8_t *cells);

#endif

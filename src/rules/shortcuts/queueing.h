#ifndef LW_RULES_SHORTCUTS_QUEUEING_H
#define LW_RULES_SHORTCUTS_QUEUEING_H

#include "rules/scratch.h"

/* At most the ticks that the villagers take to file out, when every one of them can reach an exit.
 */
uint32_t lw_bound_queueing(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end);

#endif

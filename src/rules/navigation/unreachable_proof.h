/* A quick proof that an actor is shut in: by walls, and by tiles whose channel nobody who can move
 * can get to work. It takes one look at each cell, however many channels there are. */
#ifndef LW_RULES_NAVIGATION_UNREACHABLE_PROOF_H
#define LW_RULES_NAVIGATION_UNREACHABLE_PROOF_H

#include "rules/scratch.h"

/* True only if the actor can never stand on `target`, or on a way out for LW_NOWHERE. For a
 * villager that is within its forecast. False when unsure, or when the job has stopped. */
bool lw_proves_unreachable(lw_scratch *scratch, const uint32_t *state, int actor, lw_cell target);

#endif

/* Strain: the effort of foreseeing a tick, which is 1 for a plain step. */
#ifndef LW_DESIGN_DIFFICULTY_STRAIN_H
#define LW_DESIGN_DIFFICULTY_STRAIN_H

#include "loopwright/tick.h"

/* The strain of a loop's run that a player can follow in its head. */
enum { LW_LOOP_FORESIGHT = 32 };

/* `is_turned` if the command points elsewhere on the map than it does at the start. */
int lw_strain_of(const lw_events *tick, bool is_turned);

/* The strain of a run so far, the part that can be foreseen, and the surprises after that. */
typedef struct lw_foresight {
    int strain, foreseen, surprises;
} lw_foresight;

void lw_foresee(lw_foresight *run, int strain);
double lw_unforeseen_share(const lw_foresight *run);

#endif

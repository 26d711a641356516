/* How far a state seems to be from its win conditions. */
#ifndef LW_PUZZLESCRIPT_RUN_GUESS_H
#define LW_PUZZLESCRIPT_RUN_GUESS_H

#include "puzzlescript/run/program.h"

/* In ticks. Rules can do anything, so it may well be too high. */
uint32_t lw_ps_guess(const lw_ps_program *program, const uint64_t *state);

#endif

/* Many games are tours: the player's moves depend on its cell alone, and it wins once it has been
 * to certain cells. A state is then two bytes, a place and a bit for each target, and AVX-512 looks
 * up 64 bytes in one instruction: playing every word that way beats any search for words that act
 * alike. Whether a game is a tour is read from its automaton, and checked on every step of it. */
#ifndef LW_SOLVE_TOUR_H
#define LW_SOLVE_TOUR_H

#include "solve/kernel.h"

enum { LW_MAX_PLACES = 128, LW_MAX_TARGETS = 8, LW_TOUR_LETTERS = 4, LW_TOUR_COLUMNS = 8 };

/* Place 0 is where lost runs stay. */
typedef struct lw_tour {
    int places; /* 0 if the game is no tour */
    uint8_t start, all_marks;
    uint8_t marks[LW_MAX_PLACES];                 /* the bit of a target, or 0 */
    uint8_t next[LW_TOUR_COLUMNS][LW_MAX_PLACES]; /* by the automaton's columns */
} lw_tour;

/* Reads a lazy automaton that has cells, and has taken every step that a run has time for. */
void lw_tour_of(const lw_automaton *lazy, lw_tour *tour);

typedef struct lw_sweep {
    const lw_tour *tour;
    const lw_hunt *hunt; /* of LW_TOUR_LETTERS letters, with second halves of at least four */
    lw_job *job;
} lw_sweep;

/* Counts the words that begin with these halves. False if it was stopped. */
typedef bool lw_sweep_tour(const lw_sweep *sweep, const lw_batch *first, int thread);

/* NULL unless these instructions can do it. */
lw_sweep_tour *lw_tour_sweeper(lw_vector vector);

#endif

/* Many games are tours: what happens next depends on a small part of the state, the place, and the
 * rest only marks what is done, such as which still enemies are dead. A run is then two bytes, and
 * AVX-512 looks up 64 bytes in one instruction: playing every word that way beats any search for
 * words that act alike. Whether a game is a tour is read from its automaton, and checked on every
 * step of it. */
#ifndef LW_LOOPS_SWEEP_BYTE_AUTOMATON_H
#define LW_LOOPS_SWEEP_BYTE_AUTOMATON_H

#include "loops/kernels/kernel.h"

enum { LW_PAGE = 64, LW_MAX_PLACES = 4 * LW_PAGE, LW_MAX_MARKS = 8, LW_LONGEST_TOUR_RHYTHM = 12 };

/* Places are numbered anew for each tick of the rhythm. Runs that have ended stay in place 0, and a
 * run has won once it has all marks. A map is `span` bytes that give the place that each place
 * leads to, and as many that give the marks gained on the way. */
typedef struct lw_tour {
    size_t span; /* one, two or four pages; 0 if the game is no tour */
    int rhythm, width;
    uint8_t start, all_marks;
    uint8_t *maps; /* [tick of the rhythm][the automaton's column] */
    void *memory;
} lw_tour;

static inline uint8_t *lw_tour_map(const lw_tour *tour, int tick, int column) {
    return tour->maps + (size_t)(tick * tour->width + column) * 2 * tour->span;
}

/* Reads a lazy automaton that has taken every step that a run of `ticks` has time for. */
void lw_tour_of(const lw_automaton *lazy, int64_t ticks, lw_tour *tour);
void lw_tour_release(lw_tour *tour, lw_job *job);

/* For lw_tour_of alone: the automaton without its marks, whose `arrivals` are the marks that each
 * step gains, out of `all_marks`. One more column leads to a win from either end of a step that may
 * win. Release it whether or not this succeeds. */
bool lw_drop_marks(const lw_automaton *lazy, lw_automaton *core, uint32_t *all_marks);

/* A sweep takes at most this many first halves at a time. */
enum { LW_SWEPT_HALVES = 8 * LW_PAGE };

typedef struct lw_sweep {
    const lw_tour *tour;
    const lw_hunt *hunt;
    const lw_batches *seconds; /* each of one kind */
    lw_job *job;
} lw_sweep;

/* Counts the words that begin with these halves, all of one kind. False if it was stopped. */
typedef bool lw_sweep_tour(const lw_sweep *sweep, const lw_batch *first, int thread);

/* NULL unless these instructions can do it. */
lw_sweep_tour *lw_tour_sweeper(lw_vector vector);

#endif

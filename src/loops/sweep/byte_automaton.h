/* In many games, what happens next depends on a small part of the state, its core, and the rest
 * only records progress, such as which still enemies are dead. A run is then two bytes: a state of
 * the core, and its progress bits. Whether a game is like that is read from its automaton, and
 * checked on every step of it. */
#ifndef LW_LOOPS_SWEEP_BYTE_AUTOMATON_H
#define LW_LOOPS_SWEEP_BYTE_AUTOMATON_H

#include "loops/kernels/kernel.h"

enum {
    LW_BLOCK = 16,
    LW_PAGE = 64,
    LW_MAX_BYTE_STATES = 4 * LW_PAGE,
    LW_MAX_PROGRESS_BITS = 8,
    LW_LONGEST_SWEPT_RHYTHM = 12
};

/* States are numbered anew for each tick of the rhythm. Runs that have ended stay in state 0, and a
 * run has won once it has all progress bits. A map is `span` bytes that give the state that each
 * state leads to, and as many that give the bits gained by that step. */
typedef struct lw_byte_automaton {
    size_t span; /* one, two or four pages; 0 if the game has none */
    int blocks;  /* those of a span that hold any state */
    int rhythm, width;
    uint8_t start, all_progress;
    uint8_t *maps; /* [tick of the rhythm][the automaton's column] */
    void *memory;
} lw_byte_automaton;

static inline uint8_t *lw_byte_automaton_map(const lw_byte_automaton *automaton, int tick,
                                             int column) {
    return automaton->maps + (size_t)(tick * automaton->width + column) * 2 * automaton->span;
}

/* Reads a lazy automaton that has taken every step that a run of `ticks` has time for.
 * `rhythm` is that of its table. */
void lw_byte_automaton_of(const lw_automaton *lazy, int64_t ticks, uint32_t rhythm,
                          lw_byte_automaton *automaton);
void lw_byte_automaton_release(lw_byte_automaton *automaton, lw_job *job);

/* For lw_byte_automaton_of alone: the automaton without its progress bits, whose `arrivals` are the
 * progress bits that each step gains, out of `all_progress`. One more column leads to a win from
 * either end of a step that may win. Gives up if it must have over `most_states`. Release it
 * whether or not this succeeds. */
bool lw_drop_progress_bits(const lw_automaton *lazy, size_t most_states, lw_automaton *core,
                           uint32_t *all_progress);

#endif

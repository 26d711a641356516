/* The search of the loops of one length and one net turn. Where pauses are left out, its words are
 * the moves alone, and it stands for every longer loop that has those moves and that turn, too.
 * With a shape it stands for its own length alone, and each number of moves has its search. */
#ifndef LW_LOOPS_SEARCH_TURN_SEARCH_H
#define LW_LOOPS_SEARCH_TURN_SEARCH_H

#include "loops/search/solver.h"

typedef struct lw_turn_search {
    lw_solver *solver;
    int length, moves, net;
    int64_t sure_steps; /* a word that wins this soon is in time wherever its pauses go */
} lw_turn_search;

enum { LW_MAX_TURN_SEARCHES = 4 * LW_MAX_LOOP };

/* Returns how many there are. */
int lw_turn_searches_of(lw_solver *solver, int length, lw_turn_search *turn_searches);

/* How many threads the turn searches of this length are worth. */
int lw_threads_for(const lw_solver *solver, int length);

/* By all threads so far. */
uint64_t lw_splitting_work(const lw_solver *solver);

/* Whether the turn search can be counted by a sweep, and that looks quicker than splitting. */
bool lw_suits_sweep(const lw_turn_search *turn_search, const lw_word_search *search);

/* False if the job stopped or the listener ended it. On one thread, the order of wins is fixed. */
bool lw_turn_search_run(const lw_turn_search *turn_search, int threads, lw_listener listener);

/* How many spellings these words have: with a shape, those that have it and win in time, pauses and
 * all. Meaningless once the job has stopped. */
uint64_t lw_turn_search_spellings(const lw_turn_search *turn_search, const lw_wins *wins);

/* How many winning loops of this length come of one spelling of a word that wins in `steps`. */
uint64_t lw_turn_search_loops(const lw_turn_search *turn_search, int64_t steps, int length);

/* The fewest ticks in which such a loop, of the turn search's own length, wins if its shape
 * lets all pauses come last. */
int64_t lw_turn_search_soonest(const lw_turn_search *turn_search, int64_t steps);

/* Replaces `win` with the simplest loop behind these words that takes at most `ticks`, if it has
 * none or that one is simpler. False if the job has stopped. */
bool lw_turn_search_simplest(const lw_turn_search *turn_search, const lw_wins *wins, int64_t ticks,
                             lw_win *win);

#endif

/* Wins other than a candidate's solution: shorter ones, those with another route or story, and
 * those that break a requirement. A search is dear, so each that is found is kept and replayed. */
#ifndef LW_GENERATE_UNWANTED_WINS_H
#define LW_GENERATE_UNWANTED_WINS_H

#include "design/generate/candidate.h"

enum { LW_MOST_UNWANTED_WINS = 256 };

typedef struct lw_unwanted_win {
    lw_sequence commands;
    const lw_requirement *broken; /* or NULL */
} lw_unwanted_win;

/* Only the newest are kept. Start from {0}. */
typedef struct lw_unwanted_wins {
    lw_unwanted_win items[LW_MOST_UNWANTED_WINS];
    int added;
} lw_unwanted_wins;

typedef struct lw_win_query {
    int enough;              /* it ends when this many are found */
    const lw_kind *excused;  /* requirements that name this kind are passed over */
    lw_unwanted_wins *found; /* if set, gets them */
} lw_win_query;

/* Sets the candidate's `unwanted_count` and `crossings` from those of `known` that it still has.
 * LW_NO if its solution does not win. */
lw_status lw_replay_unwanted_wins(lw_attempt *attempt, lw_candidate *candidate,
                                  const lw_unwanted_wins *known, lw_win_query query);

/* The same, but if it has none of those a search adds to them, short loops first. A count of 0 is
 * then a proof. LW_NO also if the search cannot be afforded. */
lw_status lw_find_unwanted_wins(lw_attempt *attempt, lw_candidate *candidate,
                                lw_unwanted_wins *known, lw_win_query query);

/* A short win that breaks the requirement, or none. In loop mode the solution's must be the only
 * route. LW_NO if the search cannot be afforded. */
lw_status lw_find_breaking_win(lw_attempt *attempt, lw_candidate *candidate,
                               const lw_requirement *requirement, lw_sequence *win);

/* Whether such a win is unwanted: a command may be needed only as the quicker walk. */
bool lw_breaking_win_counts(const lw_recipe *recipe, const lw_candidate *candidate,
                            const lw_requirement *requirement, int steps);

/* obstruct.c: changes a ready candidate until it has none, or gives up with LW_NO. */
lw_status lw_shut_out_unwanted_wins(lw_attempt *attempt, lw_candidate *candidate,
                                    lw_unwanted_wins *known);

#endif

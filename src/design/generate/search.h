/* The search for one level. */
#ifndef LW_GENERATE_SEARCH_H
#define LW_GENERATE_SEARCH_H

#include "design/generate/board.h"
#include "design/ways/ways.h"

/* Why an attempt failed, from the earliest stage to the latest. */
typedef enum lw_lack {
    LW_LACKS_RUN,       /* no winning run of the right length */
    LW_LACKS_PART,      /* none in which a wanted kind plays a part */
    LW_LACKS_ONE_WAY,   /* other wins remained */
    LW_LACKS_NEED,      /* a wanted kind could be taken away */
    LW_LACKS_SUBSTANCE, /* it was trivial */
    LW_LACKS_DIFFICULTY,
    LW_LACKS_NOVELTY, /* it repeated an earlier level */
} lw_lack;

typedef struct lw_failure {
    lw_lack lack;
    const lw_kind *kind; /* for LW_LACKS_PART and LW_LACKS_NEED */
} lw_failure;

/* ---- climb.c ---- */

/* Searches for a board whose plan is its only win. LW_NO, with the failure, when none is found. */
lw_status lw_find_board(lw_attempt *attempt, lw_board *board, lw_failure *failure);

typedef struct lw_climb {
    lw_attempt *attempt;
    lw_board *current, *trial;
} lw_climb;

/* Makes the trial a changed copy of the current board, traced and scored. LW_NO if it has no run.
 */
lw_status lw_try_change(lw_climb *c);

/* ---- rivals.c ---- */

/* Changes the current board until its plan is the only win, or gives up with LW_NO. */
lw_status lw_shut_out_rivals(lw_climb *c);

/* ---- finish.c ---- */

/* Takes the clutter off such a board, and checks that what is left is a level worth keeping. Adds
 * what it finds to the board's score. */
lw_status lw_finish_board(lw_attempt *attempt, lw_board *board, lw_failure *failure);

typedef enum lw_bypass { LW_NO_BYPASS, LW_LONGER_BYPASS, LW_EQUAL_BYPASS } lw_bypass;

/* Whether some win does without a kind that was asked for by name. `ways` are the board's, or
 * NULL if they are not known. */
lw_status lw_judge_bypass(lw_attempt *attempt, const lw_board *board, const lw_ways *ways,
                          const lw_wanted *wanted, lw_bypass *bypass);

/* Gives the board the least budget that its plan wins with. */
lw_status lw_tighten_budget(lw_attempt *attempt, lw_board *board);

/* A level's computed difficulty and its near misses. LW_NO when it cannot be won. */
lw_status lw_measure_level(const lw_level *level, lw_job *job, double *difficulty, int *near_misses,
                           lw_error *error);

/* ---- publish.c ---- */

/* The .level text of a finished board, with a name, its solution and its intent. */
lw_status lw_publish_board(lw_attempt *attempt, lw_board *board, char **text);

#endif

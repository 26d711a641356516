/* One attempt at a level, and the candidates that it goes through. */
#ifndef LW_GENERATE_CANDIDATE_H
#define LW_GENERATE_CANDIDATE_H

#include "base/job.h"
#include "base/random.h"
#include "design/generate/recipe.h"
#include "design/ways/ways.h"

enum { LW_MAX_CELLS = LW_MAX_GENERATED_SIDE * LW_MAX_GENERATED_SIDE };

typedef struct lw_cell_list {
    lw_cell items[LW_MAX_CELLS];
    int count;
} lw_cell_list;

/* They differ from one level to the next, so that the best of each are not all alike. */
typedef struct lw_material_odds {
    int best_bumps, against_wall, against_reversal;
} lw_material_odds;

/* What stays the same for all of an attempt's candidates. */
typedef struct lw_attempt {
    const lw_recipe *recipe;
    lw_random random;
    lw_material_odds weights;
    lw_job *job;
    lw_error *error;
    lw_events events; /* scratch */
    uint64_t tried;

    lw_cell_list room; /* the cells that may be built on */
    bool in_room[LW_MAX_CELLS];
    bool budgeted;             /* the level gets the least budget that its solution needs */
    const lw_kind *prize;      /* if set, what a level with no goal gets in place of an exit */
    int earliest_win, horizon; /* the ticks that the solution should take */
} lw_attempt;

/* What happens when a candidate's solution is played. */
typedef struct lw_trace {
    bool won, died;
    lw_tally tally;
    int moves, bumps;  /* ticks in which the command moved the hero, or did nothing */
    int false_starts;  /* bumps before any command has done anything */
    int closing_waits; /* ticks since the last command that did anything */
    int reversals;     /* steps straight back */
    int idle_commands; /* places in a loop that never do anything */
    int lap_shifts;    /* different offsets by which a lap moves the hero */
    int beats;         /* events that matter */
    int uses;          /* ticks in which a wanted piece does something */
    uint32_t event_types;
    uint32_t shown;     /* a bit for each wanted kind that plays a part */
    lw_cell_list trail; /* the cells that heroes enter or, with none, that change; each once */
    bool touched[LW_MAX_CELLS]; /* entered by anyone, or the start of an actor that plays a part */
} lw_trace;

typedef struct lw_candidate {
    lw_draft *draft;
    lw_level *level; /* NULL until loaded, and when the draft cannot be played */
    lw_sequence solution;
    lw_trace trace;
    lw_cell_list unwanted_cells; /* that other wins cross and the solution does not */
    int score;
    /* Once it is finished. */
    uint32_t required; /* a bit for each wanted kind that every win uses */
    double difficulty;
} lw_candidate;

/* Why an attempt failed, from the earliest stage to the latest. */
typedef enum lw_lack {
    LW_LACKS_RUN,       /* no winning run of the right length */
    LW_LACKS_PART,      /* none in which a wanted kind plays a part */
    LW_LACKS_ONE_ROUTE, /* other wins remained */
    LW_LACKS_NEED,      /* a wanted kind could be taken away */
    LW_LACKS_SUBSTANCE, /* it was trivial */
    LW_LACKS_DIFFICULTY,
    LW_LACKS_NOVELTY, /* it repeated an earlier level */
} lw_lack;

typedef struct lw_failure {
    lw_lack lack;
    const lw_kind *kind; /* for LW_LACKS_PART and LW_LACKS_NEED */
} lw_failure;

static inline int lw_cell_number(lw_cell cell) {
    return cell.y * LW_MAX_GENERATED_SIDE + cell.x;
}

static inline int lw_count_bits(uint32_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) {
        count++;
    }
    return count;
}

static inline lw_commands lw_sequence_commands(lw_sequence *sequence) {
    return (lw_commands){sequence->items, (size_t)sequence->count};
}

/* ---- room.c ---- */

/* Starts the candidate as the sketch, or as a new room with its outer walls, and lists the room. */
lw_status lw_lay_out_room(lw_attempt *attempt, lw_candidate *candidate);

/* ---- pieces.c ---- */

enum { LW_PIECE_TEXT = 300 };

/* A piece with random options, apart from those pinned. `link` names its channel or pair. */
void lw_invent_piece(const lw_recipe *recipe, lw_random *random, const lw_kind *kind,
                     const char *link, char text[LW_PIECE_TEXT]);

/* Its pieces work only in twos, as portals do. */
bool lw_works_in_twos(const lw_recipe *recipe, const lw_kind *kind);

/* ---- mutate.c. Each answers LW_NO when it finds nothing to do. ---- */

/* NULL for a cell that has only the ground. */
const lw_piece *lw_top_piece(const lw_recipe *recipe, const lw_draft *draft, lw_cell cell);

/* Puts the hero, a goal and the wanted pieces in an empty room. */
lw_status lw_furnish(lw_attempt *attempt, lw_candidate *candidate);

/* Makes one random change to a copy of `old`, guided by what was found out about `old`. */
lw_status lw_mutate(lw_attempt *attempt, const lw_candidate *old, lw_candidate *candidate);

/* ---- loops.c ---- */

void lw_invent_loop(lw_attempt *attempt, lw_sequence *loop);
void lw_change_loop(lw_attempt *attempt, lw_sequence *loop);

/* ---- trace.c ---- */

/* Plays the solution on the candidate's level, and fills in its trace. */
lw_status lw_trace_candidate(lw_attempt *attempt, lw_candidate *candidate);

/* A wanted kind that must play a part and does not, or NULL. */
const lw_kind *lw_trace_lacks(const lw_recipe *recipe, const lw_trace *trace);

/* Whether it wins at about the right time and, if it is a walk, keeps the player busy. */
bool lw_trace_wins_well(const lw_attempt *attempt, const lw_trace *trace);

/* ---- quality.c ---- */

lw_material_odds lw_choose_weights(lw_random *random);

/* How good a level a traced candidate would make, were its solution the only win. */
int lw_quality(const lw_attempt *attempt, const lw_candidate *candidate);

/* ---- anneal.c ---- */

/* Loads the draft afresh. LW_NO when it cannot be played. */
lw_status lw_candidate_load(lw_attempt *attempt, lw_candidate *candidate);
void lw_candidate_swap(lw_candidate *a, lw_candidate *b);
void lw_candidate_release(lw_candidate *candidate);

/* Searches for a candidate whose solution is its only win. LW_NO, with the failure, if none is. */
lw_status lw_find_candidate(lw_attempt *attempt, lw_candidate *candidate, lw_failure *failure);

typedef struct lw_annealer {
    lw_attempt *attempt;
    lw_candidate *current, *trial;
} lw_annealer;

/* Makes the trial a changed copy of the current one, traced and scored. LW_NO if it has no run. */
lw_status lw_try_change(lw_annealer *annealer);

/* It wins well, with a part for every kind that needs one. */
bool lw_is_ready(const lw_attempt *attempt, const lw_candidate *candidate);

/* ---- unwanted_wins.c ---- */

/* Changes the current candidate until its solution is the only win, or gives up with LW_NO. */
lw_status lw_shut_out_unwanted_wins(lw_annealer *annealer);

/* ---- finish.c ---- */

/* Takes the clutter off such a candidate, and checks that what is left is a level worth keeping.
 * Adds what it finds to the score. */
lw_status lw_finish_candidate(lw_attempt *attempt, lw_candidate *candidate, lw_failure *failure);

typedef enum lw_bypass { LW_NO_BYPASS, LW_LONGER_BYPASS, LW_EQUAL_BYPASS } lw_bypass;

/* Whether some win does without a kind that was asked for by name. `ways` are the candidate's, or
 * NULL if they are not known. */
lw_status lw_judge_bypass(lw_attempt *attempt, const lw_candidate *candidate, const lw_ways *ways,
                          const lw_wanted *wanted, lw_bypass *bypass);

/* Gives the candidate the least budget that its solution wins with. */
lw_status lw_tighten_budget(lw_attempt *attempt, lw_candidate *candidate);

/* ---- publish.c ---- */

/* The draft of a finished candidate, with a name, its solution and its intent. */
lw_status lw_publish_candidate(lw_attempt *attempt, const lw_candidate *candidate,
                               lw_draft **draft);

#endif

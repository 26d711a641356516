/* One attempt at a level, and the boards that it goes through. */
#ifndef LW_GENERATE_BOARD_H
#define LW_GENERATE_BOARD_H

#include "base/job.h"
#include "base/random.h"
#include "design/generate/recipe.h"
#include "loopwright/tick.h"

enum { LW_MAX_CELLS = LW_MAX_GENERATED_SIDE * LW_MAX_GENERATED_SIDE };

typedef struct lw_cell_list {
    lw_cell items[LW_MAX_CELLS];
    int count;
} lw_cell_list;

/* Weights that differ from one level to the next, so that the best of each are not all alike. */
typedef struct lw_taste {
    int best_bumps, against_wall, against_reversal;
} lw_taste;

/* What stays the same for all of an attempt's boards. */
typedef struct lw_attempt {
    const lw_recipe *recipe;
    lw_random random;
    lw_taste taste;
    lw_job *job;
    lw_error *error;
    lw_events events; /* scratch */
    uint64_t tried;

    lw_cell_list room; /* the cells that may be built on */
    bool in_room[LW_MAX_CELLS];
    bool budgeted;             /* the board gets the least budget that its plan needs */
    bool hunts;                /* plain enemies may be added */
    int earliest_win, horizon; /* the ticks that the solution should take */
} lw_attempt;

/* What happens when a board's plan is played. */
typedef struct lw_trace {
    bool won, died;
    lw_tally tally;
    int moves, bumps;  /* ticks in which the player's command moved it, or did nothing */
    int false_starts;  /* bumps before any command has done anything */
    int reversals;     /* steps straight back */
    int idle_commands; /* places in a loop that never do anything */
    int gaits;         /* different ways that a lap takes the player */
    int beats;         /* events that matter */
    int uses;          /* ticks in which a wanted piece does something */
    uint32_t event_types;
    uint32_t shown;             /* a bit for each wanted kind that plays a part */
    lw_cell_list trail;         /* the cells that the player enters, each once, in order */
    bool touched[LW_MAX_CELLS]; /* entered by anyone, or the start of an actor that plays a part */
} lw_trace;

typedef struct lw_board {
    lw_draft *draft;
    lw_level *level; /* NULL until loaded, and when the draft cannot be played */
    lw_plan plan;
    lw_trace trace;
    lw_cell_list rivals; /* cells that other wins cross and the plan does not */
    uint32_t required;   /* once finished, a bit for each wanted kind that every win uses */
    int score;
} lw_board;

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

/* Such a piece can be needed only as something to keep away from. */
static inline bool lw_is_threat(const lw_kind *kind) {
    return kind->act || kind->harm;
}

static inline lw_commands lw_plan_commands(lw_plan *plan) {
    return (lw_commands){plan->items, (size_t)plan->count};
}

/* ---- room.c ---- */

/* Gives the draft its floor and outer walls, unless it is a sketch, and lists the room. */
lw_status lw_lay_out_room(lw_attempt *attempt, lw_draft *draft);

/* ---- pieces.c ---- */

enum { LW_PIECE_TEXT = 300 };

/* A piece with random options, apart from those pinned. `link` names its channel or pair. */
void lw_invent_piece(const lw_recipe *recipe, lw_random *random, const lw_kind *kind,
                     const char *link, char text[LW_PIECE_TEXT]);

/* The index of the kind's option of this type, or -1. */
int lw_option_of_type(const lw_kind *kind, lw_option_type type);

/* ---- change.c. Each answers LW_NO when it finds nothing to do. ---- */

/* The actor on a cell, or else its tile; NULL for empty floor. */
const lw_piece *lw_top_piece(const lw_draft *draft, lw_cell cell);

/* How many of a kind there are on one channel or pair or, with a NULL `link`, in all. */
int lw_count_pieces(const lw_draft *draft, const lw_kind *kind, const char *link);

/* Puts the player, a goal and every wanted piece in an empty room, and makes up a loop. */
lw_status lw_furnish(lw_attempt *attempt, lw_board *board);

/* Makes one random change to `board`, a copy of `old`, guided by what was found out about `old`. */
lw_status lw_change_board(lw_attempt *attempt, const lw_board *old, lw_board *board);

/* Takes away the piece on a cell of the room, with its twin. */
lw_status lw_clear_cell(lw_attempt *attempt, lw_draft *draft, lw_cell cell);

/* ---- loops.c ---- */

void lw_invent_loop(lw_attempt *attempt, lw_plan *loop);
void lw_change_loop(lw_attempt *attempt, lw_plan *loop);

/* ---- trace.c ---- */

/* Plays the plan on the board's level, and fills in its trace. */
lw_status lw_trace_board(lw_attempt *attempt, lw_board *board);

/* Whether the plan wins, at about the right time, with a part for every wanted kind. */
bool lw_trace_is_ready(const lw_attempt *attempt, const lw_trace *trace);

/* ---- appeal.c ---- */

lw_taste lw_choose_taste(lw_random *random);

/* How good a level a traced board would make, were its plan the only win. */
int lw_board_appeal(const lw_attempt *attempt, const lw_board *board);

/* ---- board.c ---- */

/* Copies the draft and the plan. */
lw_status lw_board_copy(lw_attempt *attempt, const lw_board *from, lw_board *to);

/* Loads the draft afresh. LW_NO when it cannot be played. */
lw_status lw_board_load(lw_attempt *attempt, lw_board *board);
void lw_board_swap(lw_board *a, lw_board *b);
void lw_board_release(lw_board *board);

#endif

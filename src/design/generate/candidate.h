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

/* The cells that may be built on. */
typedef struct lw_room {
    lw_cell_list cells;
    bool has[LW_MAX_CELLS];
} lw_room;

/* A rectangle of cells, which is empty while `right` is 0. The last two are just beyond it. */
typedef struct lw_area {
    int left, top, right, bottom;
} lw_area;

/* They differ from one level to the next, so that the best of each are not all alike. */
typedef struct lw_tastes {
    int best_bumps, against_wall, against_reversal;
} lw_tastes;

/* Why an attempt failed, from the earliest stage to the latest. */
typedef enum lw_lack {
    LW_LACKS_RUN,       /* no winning run */
    LW_LACKS_PATIENCE,  /* none within the searches that could be afforded */
    LW_LACKS_LENGTH,    /* no walk that was long enough */
    LW_LACKS_PART,      /* no run in which a wanted kind plays a part */
    LW_LACKS_IDEA,      /* none that keeps a requirement */
    LW_LACKS_ONE_ROUTE, /* other wins remained */
    LW_LACKS_PROOF,     /* a win that breaks a requirement remained */
    LW_LACKS_NEED,      /* a wanted kind could be taken away */
    LW_LACKS_SUBSTANCE, /* it was trivial */
    LW_LACKS_DIFFICULTY,
    LW_LACKS_NOVELTY, /* it repeated an earlier level */
} lw_lack;

typedef struct lw_failure {
    lw_lack lack;
    const char *subject; /* the kind or the requirement, for a lack that has one */
    /* The steps of the walk for LW_LACKS_LENGTH, and the score for LW_LACKS_DIFFICULTY. */
    double reached;
} lw_failure;

/* What stays the same for all of an attempt's candidates. */
typedef struct lw_attempt {
    const lw_recipe *recipe;
    lw_random random;
    lw_tastes tastes;
    lw_job *job;
    lw_error *error;
    lw_events events; /* scratch */
    lw_failure failure;

    /* Of all attempts at this level. See work.c. */
    uint64_t tried, work, last_search_work;
    int outgrown_searches;
    int patience; /* how many times the usual work a search may take */

    lw_room room;
    int shrinkage;        /* cells by which a new room is narrower and lower than the recipe's */
    bool from_sample;     /* it begins with the sample's map, and not an empty room */
    bool budgeted;        /* the level gets the least budget that its solution needs */
    const lw_kind *prize; /* if set, a piece that brings a goal and may be put anywhere */
    int margin;           /* of floor around the run, at least; with 0 the walls show the way */
    int slack; /* rows, and columns, of a map of a stated size that the run may leave out */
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
    int feints;        /* ticks that take the goal further off, to all appearances */
    int blind_steps;   /* ticks of the first lap that bring it no nearer, so that nothing suggests
                          them */
    int luck;       /* the percentage of the run that lies in surprises past anyone's foresight */
    int lap_shifts; /* different offsets by which a lap moves the hero */
    int beats;      /* events that matter */
    int uses;       /* ticks in which a wanted piece does something */
    int idea_ticks; /* ticks in which something happens that the idea asks for */
    int progress;   /* toward the requirements: 100 for each that is kept */
    /* The first requirement that is not kept and the happening that it waits for, or NULL. */
    const lw_requirement *unkept;
    const lw_happening *awaited;
    uint32_t event_types;
    uint32_t shown;       /* a bit for each wanted kind that plays a part */
    lw_area span;         /* of the trail and the start */
    lw_area rooms[2];     /* for a loop that serves two: where the hero goes in each */
    lw_cell_list trail;   /* the cells that heroes enter or, with none, that change; each once */
    lw_cell_list returns; /* those of them that a hero enters again, once for each time */
    bool touched[LW_MAX_CELLS]; /* entered by anyone, or the start of an actor that plays a part */
    uint32_t visitors[LW_MAX_CELLS]; /* a bit for each wanted kind that enters */
} lw_trace;

typedef struct lw_candidate {
    lw_draft *draft;
    lw_level *level; /* NULL until loaded, and when the draft cannot be played */
    lw_sequence solution;
    lw_trace trace;
    int novelty;       /* cells that differ from the sample's, if it began as that */
    int needed_pieces; /* as last counted by lw_reward_needed_pieces */
    /* The unwanted wins that it is known to have, and how many of them cross each cell. */
    int unwanted_count;
    uint8_t crossings[LW_MAX_CELLS];
    int score;
    /* Once it is finished. */
    uint32_t required;    /* a bit for each wanted kind that every win uses */
    const lw_kind *prize; /* its attempt's */
    lw_difficulty difficulty;
} lw_candidate;

static inline int lw_cell_number(lw_cell cell) {
    return cell.y * LW_MAX_GENERATED_SIDE + cell.x;
}

/* A map's cells are numbered from 0 up to its area, row by row. */
static inline int lw_map_area(const lw_draft *draft) {
    return lw_draft_width(draft) * lw_draft_height(draft);
}

static inline lw_cell lw_nth_cell(const lw_draft *draft, int index) {
    return lw_cell_at(index % lw_draft_width(draft), index / lw_draft_width(draft));
}

static inline void lw_room_add(lw_room *room, lw_cell cell) {
    room->cells.items[room->cells.count++] = cell;
    room->has[lw_cell_number(cell)] = true;
}

static inline bool lw_area_has(lw_area area, lw_cell cell) {
    return cell.x >= area.left && cell.x < area.right && cell.y >= area.top && cell.y < area.bottom;
}

static inline lw_area lw_area_widened(lw_area area) {
    return (lw_area){area.left - 1, area.top - 1, area.right + 1, area.bottom + 1};
}

static inline void lw_area_add(lw_area *area, lw_cell cell) {
    lw_area old = area->right ? *area : (lw_area){cell.x, cell.y, 0, 0};
    *area = (lw_area){LW_MIN(old.left, cell.x), LW_MIN(old.top, cell.y),
                      LW_MAX(old.right, cell.x + 1), LW_MAX(old.bottom, cell.y + 1)};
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

/* ---- map/room.c ---- */

bool lw_may_begin_as_sample(const lw_recipe *recipe);

/* Starts the candidate as the sketch, the sample or a new room with its outer walls, and lists the
 * room. */
lw_status lw_lay_out_room(lw_attempt *attempt, lw_candidate *candidate);

/* Makes a cell part of the outer walls or, unless it `borders_floor`, of what lies behind them. */
lw_status lw_close_cell(const lw_recipe *recipe, lw_draft *draft, lw_cell cell, bool borders_floor,
                        lw_error *error);

/* Sets `reached` for the cells that are this near, past no wall, to one where it is set already. */
void lw_flood_floor(const lw_recipe *recipe, const lw_draft *draft, int most_steps,
                    bool reached[LW_MAX_CELLS]);

/* ---- map/outline.c ---- */

/* Brings the outer walls of `fitted`, a copy of `old`, in to `margin` cells from the run and the
 * pieces, and makes the attempt's room match. LW_NO if they are there already. */
lw_status lw_fit_outline(lw_attempt *attempt, const lw_candidate *old, int margin,
                         lw_draft *fitted);

/* ---- map/pieces.c ---- */

enum { LW_PIECE_TEXT = 300 };

/* A piece with random options, apart from those pinned. `link` names its channel or pair. */
void lw_invent_piece(const lw_recipe *recipe, lw_random *random, const lw_kind *kind,
                     const char *link, char text[LW_PIECE_TEXT]);

/* Its pieces work only in twos, as portals do. */
bool lw_works_in_twos(const lw_recipe *recipe, const lw_kind *kind);

/* A tile that works alone, and so can be laid in any number. */
bool lw_is_terrain(const lw_recipe *recipe, const lw_kind *kind);

/* NULL for a cell that has only the ground. */
const lw_piece *lw_top_piece(const lw_recipe *recipe, const lw_draft *draft, lw_cell cell);

/* Whether there are targets, so that the level is about pushing things onto them. */
bool lw_stows(const lw_attempt *attempt);

/* ---- map/furnish.c and map/mutate.c. Each answers LW_NO when it finds nothing to do. ---- */

/* One of the pieces that bring a goal and no other new kind, such as a gem; or NULL. */
const lw_kind *lw_choose_prize(lw_attempt *attempt);

/* Puts the hero, a goal and the wanted pieces in the room, unless they are there. */
lw_status lw_furnish(lw_attempt *attempt, lw_candidate *candidate);

/* Leaves a few pieces of each kind, for a sample that is too much to solve. */
lw_status lw_thin_out(lw_attempt *attempt, lw_candidate *candidate);

/* Makes one random change to a copy of `old`, guided by what was found out about `old`. */
lw_status lw_mutate(lw_attempt *attempt, const lw_candidate *old, lw_candidate *candidate);

/* A kind to put in the way of unwanted wins, or NULL to leave it to lw_mutate. */
const lw_kind *lw_choose_obstacle(lw_attempt *attempt);

/* Adds one where it tells the solution of `old` from many of its unwanted wins. */
lw_status lw_add_obstacle(lw_attempt *attempt, const lw_candidate *old, const lw_kind *kind,
                          lw_candidate *candidate);

/* Walls up all the empty floor that the solution of `old` never touches. */
lw_status lw_wall_in_run(lw_attempt *attempt, const lw_candidate *old, lw_candidate *candidate);

/* ---- loops.c ---- */

void lw_invent_loop(lw_attempt *attempt, lw_sequence *loop);
void lw_change_loop(lw_attempt *attempt, lw_sequence *loop);

/* Gives the draft the slots and stock that come from its solution, if any were asked for. */
lw_status lw_shape_loop(lw_attempt *attempt, lw_candidate *candidate);

/* ---- trace.c ---- */

/* Plays the solution on the candidate's level, and fills in its trace. */
lw_status lw_trace_candidate(lw_attempt *attempt, lw_candidate *candidate);

/* A wanted kind that must play a part and does not, or NULL. */
const lw_kind *lw_trace_lacks(const lw_recipe *recipe, const lw_trace *trace);

/* Whether it wins at about the right time and, if it is a walk, keeps the player busy. */
bool lw_trace_wins_well(const lw_attempt *attempt, const lw_trace *trace);

/* ---- quality.c ---- */

lw_tastes lw_choose_tastes(lw_random *random);

/* How good a level a traced candidate would make, were its solution the only win. */
int lw_quality(const lw_attempt *attempt, const lw_candidate *candidate);

/* The columns and rows of floor that the run leaves out beyond the slack, if the map cannot be
 * cropped to it. */
int lw_shortfall(const lw_attempt *attempt, const lw_trace *trace);

/* It wins well, keeps the requirements, and has a part for every kind that needs one. */
bool lw_is_ready(const lw_attempt *attempt, const lw_candidate *candidate);

/* ---- needed_pieces.c ---- */

/* Whether any of the wanted kinds is one whose pieces are judged. */
bool lw_rewards_needed_pieces(const lw_recipe *recipe);

/* Adds to the score for each wanted piece that decides how the level is won. Stops short once the
 * score cannot reach `score_to_beat`. */
lw_status lw_reward_needed_pieces(lw_attempt *attempt, lw_candidate *candidate, int score_to_beat);

/* Sets the cells of the shorter walks that those pieces are there to stop. */
lw_status lw_mark_shortcuts(lw_attempt *attempt, const lw_candidate *candidate,
                            bool cells[LW_MAX_CELLS]);

/* ---- work.c ---- */

/* The work that may go into finding a level, into each one more that it is compared with, and into
 * one stage of an attempt. */
uint64_t lw_level_allowance(const lw_recipe *recipe);
uint64_t lw_effort_allowance(const lw_recipe *recipe);
uint64_t lw_stage_allowance(const lw_recipe *recipe);

void lw_charge_for_map(lw_attempt *attempt, const lw_level *level, int64_t ticks);
void lw_charge_for_count(lw_attempt *attempt, const lw_level *level, int length);

/* A search for walks runs under `part`, between these two. The second turns its answer into LW_NO,
 * and sets `is_outgrown`, if it could not be afforded. */
void lw_begin_search(lw_attempt *attempt, const lw_level *level, lw_job *part);
lw_status lw_end_search(lw_attempt *attempt, const lw_job *part, lw_status status,
                        bool *is_outgrown);

/* The shortest walk, or LW_NO if it has more than `most_steps` or cannot be afforded. */
lw_status lw_find_walk(lw_attempt *attempt, const lw_level *level, int most_steps,
                       lw_sequence *walk);

/* ---- candidate.c ---- */

/* Loads the draft afresh. LW_NO when it cannot be played. */
lw_status lw_candidate_load(lw_attempt *attempt, lw_candidate *candidate);
void lw_candidate_swap(lw_candidate *a, lw_candidate *b);
void lw_candidate_release(lw_candidate *candidate);

/* Replaces `copy` by the draft and the solution of `old`. */
lw_status lw_candidate_copy(lw_attempt *attempt, const lw_candidate *old, lw_candidate *copy);

/* Replaces `bare` by `old` with a piece and its twin taken away, and loads it. */
lw_status lw_candidate_without(lw_attempt *attempt, const lw_candidate *old, lw_cell cell,
                               const lw_piece *piece, lw_candidate *bare);

/* Loads, traces and scores a candidate, whose solution in walk mode becomes the shortest. LW_NO
 * when there is no run to score. */
lw_status lw_evaluate(lw_attempt *attempt, lw_candidate *candidate);

/* Plays the solution: LW_OK if it wins, with the ticks that it takes and its route's key. */
lw_status lw_play_solution(lw_attempt *attempt, lw_candidate *candidate, int64_t *ticks,
                           uint64_t *key);

/* A runner whose keys tell routes apart or, where there are none, stories. */
lw_status lw_open_runner(lw_attempt *attempt, const lw_level *level, lw_runner *runner);

/* ---- attempts.c ---- */

/* Makes attempts until enough have succeeded, and keeps the best, which it may have after any
 * answer. LW_NO once `first_failure` is below `index`, as the level is then of no use. */
lw_status lw_make_attempts(lw_attempt *attempt, atomic_size_t *first_failure, size_t index,
                           lw_candidate *best);

/* LW_E_GAVE_UP, with what was lacking. */
lw_status lw_give_up(const lw_recipe *recipe, lw_failure failure, lw_error *error);

/* ---- The stages of an attempt. Each answers LW_NO with the attempt's `failure` set. ---- */

/* anneal.c: makes a candidate that is ready. */
lw_status lw_find_run(lw_attempt *attempt, lw_candidate *candidate);

/* finish.c: makes it a level that keeps every promise, and gives it its last score. */
lw_status lw_finish_candidate(lw_attempt *attempt, lw_candidate *candidate);

/* publish.c: the draft of a finished candidate, with a name, its solution and its intent. */
lw_status lw_publish_candidate(lw_attempt *attempt, const lw_candidate *candidate, int number,
                               lw_draft **draft);

#endif

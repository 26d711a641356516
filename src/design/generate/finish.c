/* From a board with one win to a finished level. */
#include "design/generate/search.h"

#include "base/memory.h"
#include "design/judge.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    FOR_NEAR_MISS = 6,
    MOST_NEAR_MISSES = 10,
    AGAINST_SKETCH_CLUTTER = 200,
    /* Walls go first and wanted pieces last, so that of two that do one job the wanted one stays.
     */
    WALLS = 0,
    FILLERS,
    WANTED,
    RANKS,
};

typedef struct finish {
    lw_attempt *attempt;
    lw_board *board;
    lw_subject subject;
    lw_ways ways;
} finish;

lw_status lw_tighten_budget(lw_attempt *attempt, lw_board *board) {
    char budget[24];
    snprintf(budget, sizeof budget, "%" PRId64, board->trace.tally.spent + 1);
    LW_TRY(lw_draft_set(board->draft, "budget", budget, attempt->error));
    return lw_board_load(attempt, board);
}

/* Pieces are judged by the solution that the level will state, and not by another spelling of it.
 */
static lw_status state_solution(lw_attempt *attempt, lw_board *board) {
    char *solution = lw_commands_write(board->level, board->plan.items, (size_t)board->plan.count);
    lw_status status = solution ? lw_draft_set(board->draft, "solution", solution, attempt->error)
                                : lw_fail_memory(attempt->error);
    lw_free(solution);
    LW_TRY(status);
    return lw_board_load(attempt, board);
}

/* LW_NO unless the board has one way to win, of its plan's length. */
static lw_status solve(finish *f) {
    lw_ways_release(&f->ways);
    f->ways = (lw_ways){0};
    f->subject = lw_subject_of(f->board->level);
    LW_TRY(lw_ways_list(&f->subject, 1, f->attempt->job, &f->ways, f->attempt->error));
    return !f->ways.capped && (int)f->ways.shortest == f->board->plan.count ? LW_OK : LW_NO;
}

static lw_status is_clutter(const finish *f, lw_cell cell, bool *clutter) {
    lw_need need = LW_NEED_UNKNOWN;
    bool actor = lw_draft_actor(f->board->draft, cell);
    LW_TRY(lw_judge_need(&f->subject, &f->ways, cell, actor, f->attempt->job, &need,
                         f->attempt->error));
    *clutter = need == LW_NEED_NONE;
    return LW_OK;
}

static int rank_of(const lw_recipe *recipe, const lw_kind *kind) {
    if (lw_recipe_wanted(recipe, kind)) {
        return WANTED;
    }
    return kind == recipe->wall ? WALLS : FILLERS;
}

/* Goes round the room's pieces until all have been found needed since the last was taken away. */
static lw_status remove_clutter(finish *f) {
    lw_attempt *attempt = f->attempt;
    bool changed = false;
    int round = RANKS * attempt->room.count;
    for (int i = 0, left = round; left > 0; i = (i + 1) % round, left--) {
        lw_cell cell = attempt->room.items[i % attempt->room.count];
        const lw_piece *piece = lw_top_piece(f->board->draft, cell);
        bool clutter = false;
        if (piece && piece->kind != attempt->recipe->player &&
            rank_of(attempt->recipe, piece->kind) == i / attempt->room.count) {
            LW_TRY(is_clutter(f, cell, &clutter));
        }
        if (clutter) {
            LW_TRY(lw_clear_cell(attempt, f->board->draft, cell));
            LW_TRY(lw_board_load(attempt, f->board));
            f->subject = lw_subject_of(f->board->level);
            left = round;
            changed = true;
        }
    }
    /* The route is the same, but more loops may spell it. */
    return changed ? solve(f) : LW_OK;
}

/* Marks the wanted kinds that have a needed piece. A sketch's own pieces cannot be taken away, so
 * those that are not needed count against the board. */
static lw_status find_needed(finish *f, bool needed[LW_MAX_WANTED], int *penalty) {
    const lw_recipe *recipe = f->attempt->recipe;
    for (int i = 0; i < recipe->options.width * recipe->options.height; i++) {
        lw_cell cell = lw_cell_at(i % recipe->options.width, i / recipe->options.width);
        const lw_piece *piece = lw_top_piece(f->board->draft, cell);
        bool added = f->attempt->in_room[lw_cell_number(cell)];
        if (!piece || piece->kind == recipe->player || (piece->kind == recipe->wall && !added)) {
            continue;
        }
        bool clutter = false;
        if (!added) {
            LW_TRY(is_clutter(f, cell, &clutter));
        }
        *penalty += AGAINST_SKETCH_CLUTTER * clutter;
        const lw_wanted *wanted = lw_recipe_wanted(recipe, piece->kind);
        if (wanted && !clutter) {
            needed[wanted - recipe->wanted] = true;
        }
    }
    return LW_OK;
}

lw_status lw_judge_bypass(lw_attempt *attempt, const lw_board *board, const lw_ways *ways,
                          const lw_wanted *wanted, lw_bypass *bypass) {
    lw_subject subject = lw_subject_of(board->level);
    lw_requirement required = lw_use_of(&(lw_kind_list){wanted->kind->name, 1, {wanted->kind}});
    lw_way example = {0};
    lw_status status = wanted->asked ? lw_find_bypass(&subject, ways, &required, attempt->job,
                                                      &example, attempt->error)
                                     : LW_NO;
    bool longer =
        subject.info->mode == LW_MODE_WALK && (int)example.commands.count > board->plan.count;
    *bypass = status != LW_OK ? LW_NO_BYPASS : longer ? LW_LONGER_BYPASS : LW_EQUAL_BYPASS;
    lw_way_release(&example);
    return status == LW_NO ? LW_OK : status;
}

static lw_status check_wanted(finish *f, lw_failure *failure, int *penalty) {
    const lw_recipe *recipe = f->attempt->recipe;
    bool needed[LW_MAX_WANTED] = {0};
    LW_TRY(find_needed(f, needed, penalty));
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_kind *kind = recipe->wanted[i].kind;
        *failure = (lw_failure){LW_LACKS_NEED, kind};
        if (kind->category != LW_COMMAND && !needed[i]) {
            return LW_NO;
        }
        lw_bypass bypass = LW_NO_BYPASS;
        LW_TRY(lw_judge_bypass(f->attempt, f->board, &f->ways, &recipe->wanted[i], &bypass));
        /* A command may be needed only as the quicker way. */
        bool quicker = bypass == LW_LONGER_BYPASS && kind->category == LW_COMMAND;
        if (bypass != LW_NO_BYPASS && !lw_is_threat(kind) && !quicker) {
            return LW_NO;
        }
        f->board->required |= (uint32_t)(recipe->wanted[i].asked && bypass == LW_NO_BYPASS) << i;
    }
    return LW_OK;
}

static lw_status measure(const lw_subject *subject, const lw_ways *ways, lw_job *job,
                         double *difficulty, int *near_misses, lw_error *error) {
    lw_near_misses misses = {0};
    lw_status status = lw_find_near_misses(subject, ways, job, &misses, error);
    lw_way_release(&misses.closest);
    *near_misses = misses.count;
    *difficulty = lw_rate_difficulty(subject, ways, misses.count).score;
    return status;
}

lw_status lw_measure_level(const lw_level *level, lw_job *job, double *difficulty, int *near_misses,
                           lw_error *error) {
    lw_subject subject = lw_subject_of(level);
    lw_ways ways = {0};
    lw_status status = lw_ways_list(&subject, LW_MAX_WAYS, job, &ways, error);
    if (status == LW_OK) {
        status = measure(&subject, &ways, job, difficulty, near_misses, error);
    }
    lw_ways_release(&ways);
    return status;
}

static lw_status run_checks(finish *f, lw_failure *failure) {
    lw_attempt *attempt = f->attempt;
    const lw_generate_options *options = &attempt->recipe->options;
    if (attempt->budgeted) {
        LW_TRY(lw_tighten_budget(attempt, f->board));
    }
    LW_TRY(state_solution(attempt, f->board));
    LW_TRY(solve(f));
    LW_TRY(remove_clutter(f));
    LW_TRY(lw_trace_board(attempt, f->board));
    if (!f->board->trace.won) {
        return LW_NO;
    }
    int penalty = 0;
    LW_TRY(check_wanted(f, failure, &penalty));

    *failure = (lw_failure){LW_LACKS_SUBSTANCE, NULL};
    unsigned trivial = 0;
    LW_TRY(lw_judge_trivial(&f->subject, &f->ways, attempt->job, &trivial, attempt->error));
    if (trivial) {
        return LW_NO;
    }

    failure->lack = LW_LACKS_DIFFICULTY;
    double difficulty = 0;
    int near_misses = 0;
    LW_TRY(measure(&f->subject, &f->ways, attempt->job, &difficulty, &near_misses, attempt->error));
    f->board->score = lw_board_appeal(attempt, f->board) - penalty +
                      FOR_NEAR_MISS * LW_MIN(near_misses, MOST_NEAR_MISSES);
    return options->difficulty && fabs(difficulty - options->difficulty) > 1 ? LW_NO : LW_OK;
}

lw_status lw_finish_board(lw_attempt *attempt, lw_board *board, lw_failure *failure) {
    finish f = {.attempt = attempt, .board = board};
    lw_status status = run_checks(&f, failure);
    lw_ways_release(&f.ways);
    return status;
}

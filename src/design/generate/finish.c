/* From a run that is worth finding to a finished level. */
#include "design/generate/unwanted_wins.h"

#include "design/difficulty/difficulty.h"
#include "design/judge.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>

enum {
    AGAINST_SKETCH_CLUTTER = 200,
    FOR_PUZZLE_WORTH = 80,
    WIDEST_MARGIN = 2,
    PATIENCE_TO_FINISH = 4, /* a map with fewer walls has more states */
};

/* Walls go first and wanted pieces last, so that of two that do one job the wanted one stays. */
enum { WALLS, FILLERS, WANTED, RANKS };

typedef struct finisher {
    lw_attempt *attempt;
    lw_candidate *candidate;
    lw_candidate trial;
    lw_unwanted_wins known;
    lw_ways ways;
} finisher;

/* Gives the candidate the least budget that its solution wins with, if it is to have one. */
static lw_status tighten_budget(finisher *f) {
    char budget[24];
    snprintf(budget, sizeof budget, "%" PRId64, f->candidate->trace.tally.spent + 1);
    if (f->attempt->budgeted) {
        LW_TRY(lw_draft_set(f->candidate->draft, "budget", budget, f->attempt->error));
    }
    return lw_candidate_load(f->attempt, f->candidate);
}

/* ---- The outline ---- */

/* Floor that the run never comes near may still be what makes a piece matter. */
static lw_status try_outline(finisher *f, int margin) {
    lw_attempt *attempt = f->attempt;
    LW_TRY(lw_reward_needed_pieces(attempt, f->candidate, INT_MIN));
    LW_TRY(lw_candidate_copy(attempt, f->candidate, &f->trial));
    LW_TRY(lw_fit_outline(attempt, f->candidate, margin, f->trial.draft));
    LW_TRY(lw_evaluate(attempt, &f->trial));
    LW_TRY(lw_is_ready(attempt, &f->trial) ? LW_OK : LW_NO);
    LW_TRY(lw_reward_needed_pieces(attempt, &f->trial, INT_MIN));
    return f->trial.needed_pieces >= f->candidate->needed_pieces ? LW_OK : LW_NO;
}

/* LW_NO if the map stays as it is. */
static lw_status fit_outline(finisher *f) {
    const lw_room room = f->attempt->room;
    lw_status status = LW_NO;
    for (int margin = f->attempt->margin; status == LW_NO && margin <= WIDEST_MARGIN; margin++) {
        status = try_outline(f, margin);
        if (status == LW_OK) {
            lw_candidate_swap(f->candidate, &f->trial);
        } else {
            f->attempt->room = room;
        }
    }
    return status;
}

/* ---- Clutter ---- */

/* As lw_judge_need, but known wins spare most of the searches. The trial is left without the piece.
 * LW_NO if the answer cannot be afforded. */
static lw_status judge_piece(finisher *f, lw_cell cell, const lw_piece *piece, bool *is_clutter) {
    lw_attempt *attempt = f->attempt;
    int64_t ticks[2];
    uint64_t keys[2];
    *is_clutter = false;
    LW_TRY(lw_play_solution(attempt, f->candidate, &ticks[0], &keys[0]));
    lw_status status = lw_candidate_without(attempt, f->candidate, cell, piece, &f->trial);
    status = status == LW_OK ? lw_play_solution(attempt, &f->trial, &ticks[1], &keys[1]) : status;
    if (status != LW_OK) {
        return status == LW_NO ? LW_OK : status;
    }
    /* A story loses the beats of a piece that is gone, so only a walk's length is compared. */
    if (lw_makes_loops(attempt->recipe) ? keys[0] != keys[1] : ticks[0] != ticks[1]) {
        return LW_OK;
    }
    lw_win_query query = {.enough = 1, .excused = piece->kind};
    LW_TRY(lw_find_unwanted_wins(attempt, &f->trial, &f->known, query));
    *is_clutter = !f->trial.unwanted_count;
    return LW_OK;
}

static int rank_of(const lw_recipe *recipe, const lw_kind *kind) {
    const lw_wanted *wanted = lw_recipe_wanted(recipe, kind);
    if (wanted && wanted->demand != LW_WELCOME) {
        return WANTED;
    }
    return lw_is_wall(&recipe->materials, kind) ? WALLS : FILLERS;
}

/* Takes away the first piece of this rank on the cell that is clutter, if any is. */
static lw_status clear_cell(finisher *f, lw_cell cell, int rank, bool *is_changed) {
    const lw_recipe *recipe = f->attempt->recipe;
    const lw_draft *draft = f->candidate->draft;
    lw_stack stack = lw_draft_stack(draft, cell);
    *is_changed = false;
    for (int i = 0; i < stack.count && !*is_changed; i++) {
        if (rank_of(recipe, stack.pieces[i]->kind) == rank &&
            lw_is_removable(&recipe->materials, draft, cell, stack.pieces[i])) {
            LW_TRY(judge_piece(f, cell, stack.pieces[i], is_changed));
        }
    }
    if (*is_changed) {
        lw_candidate_swap(f->candidate, &f->trial);
    }
    return LW_OK;
}

/* Goes round the room's pieces until all have been found needed since the last was taken away. */
static lw_status remove_clutter(finisher *f) {
    lw_attempt *attempt = f->attempt;
    const lw_cell_list *room = &attempt->room.cells;
    uint64_t most_work = attempt->work + PATIENCE_TO_FINISH * lw_stage_allowance(attempt->recipe);
    attempt->failure = (lw_failure){.lack = LW_LACKS_PATIENCE};
    int round = RANKS * room->count;
    for (int i = 0, left = round; left > 0; i = (i + 1) % round, left--) {
        bool is_changed;
        LW_TRY(attempt->work < most_work ? LW_OK : LW_NO);
        LW_TRY(clear_cell(f, room->items[i % room->count], i / room->count, &is_changed));
        left = is_changed ? round + 1 : left;
    }
    return lw_trace_candidate(attempt, f->candidate);
}

/* ---- What is left ---- */

/* Marks the wanted kinds that have a needed piece. A sketch's own pieces cannot be taken away, so
 * those that are not needed count against the candidate. */
static lw_status find_needed(finisher *f, bool needed[LW_MAX_WANTED], int *penalty) {
    const lw_recipe *recipe = f->attempt->recipe;
    const lw_draft *draft = f->candidate->draft;
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        lw_stack stack = lw_draft_stack(draft, cell);
        bool is_added = f->attempt->room.has[lw_cell_number(cell)];
        for (int layer = 0; layer < stack.count; layer++) {
            const lw_piece *piece = stack.pieces[layer];
            if (!lw_is_removable(&recipe->materials, draft, cell, piece) ||
                (!is_added && lw_is_wall(&recipe->materials, piece->kind))) {
                continue;
            }
            bool is_clutter = false;
            LW_TRY(is_added ? LW_OK : judge_piece(f, cell, piece, &is_clutter));
            *penalty += AGAINST_SKETCH_CLUTTER * is_clutter;
            const lw_wanted *wanted = lw_recipe_wanted(recipe, piece->kind);
            if (wanted && !is_clutter) {
                needed[wanted - recipe->wanted] = true;
            }
        }
    }
    return LW_OK;
}

static lw_status check_wanted(finisher *f, int *penalty) {
    const lw_recipe *recipe = f->attempt->recipe;
    bool needed[LW_MAX_WANTED] = {0};
    LW_TRY(find_needed(f, needed, penalty));
    f->candidate->required = 0;
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_wanted *wanted = &recipe->wanted[i];
        f->attempt->failure = (lw_failure){.lack = LW_LACKS_NEED, .subject = wanted->kind->name};
        if (wanted->demand != LW_WELCOME && lw_is_piece_kind(wanted->kind) && !needed[i]) {
            return LW_NO;
        }
        if (wanted->demand == LW_ASKED) {
            lw_kind_list kinds = lw_list_of(wanted->kind);
            lw_requirement use = lw_use_of(&kinds);
            lw_sequence win;
            LW_TRY(lw_find_breaking_win(f->attempt, f->candidate, &use, &win));
            f->candidate->required |= (uint32_t)!win.count << i;
        }
    }
    return LW_OK;
}

/* A piece may have gone that only a requirement which names it had any use for. */
static lw_status check_requirements(finisher *f) {
    const lw_recipe *recipe = f->attempt->recipe;
    for (size_t i = 0; i < recipe->required.count; i++) {
        const lw_requirement *requirement = &recipe->required.items[i];
        lw_sequence win;
        f->attempt->failure = (lw_failure){.lack = LW_LACKS_PROOF, .subject = requirement->text};
        LW_TRY(lw_find_breaking_win(f->attempt, f->candidate, requirement, &win));
        if (lw_breaking_win_counts(recipe, f->candidate, requirement, win.count)) {
            return LW_NO;
        }
    }
    return lw_is_ready(f->attempt, f->candidate) ? LW_OK : LW_NO;
}

/* A level is rated by the solution that it will state, and not by another spelling of it. */
static lw_status state_solution(finisher *f) {
    lw_candidate *candidate = f->candidate;
    lw_error *error = f->attempt->error;
    char *solution = lw_commands_write(candidate->level, candidate->solution.items,
                                       (size_t)candidate->solution.count);
    lw_status status = solution ? lw_draft_set(candidate->draft, "solution", solution, error)
                                : lw_fail_memory(error);
    lw_free(solution);
    LW_TRY(status);
    return lw_candidate_load(f->attempt, candidate);
}

static lw_status rate(finisher *f) {
    lw_attempt *attempt = f->attempt;
    lw_candidate *candidate = f->candidate;
    unsigned trivial = 0;
    attempt->failure = (lw_failure){.lack = LW_LACKS_SUBSTANCE};
    LW_TRY(state_solution(f));
    LW_TRY(lw_ways_list(candidate->level, 1, attempt->job, &f->ways, attempt->error));
    LW_TRY(lw_judge_trivial(candidate->level, &f->ways, attempt->job, &trivial, attempt->error));
    LW_TRY(trivial ? LW_NO : LW_OK);

    attempt->failure.lack = LW_LACKS_DIFFICULTY;
    LW_TRY(lw_rate_difficulty(candidate->level, &f->ways, attempt->job, &candidate->difficulty,
                              attempt->error));
    candidate->score += (int)lround(FOR_PUZZLE_WORTH * lw_puzzle_worth(&candidate->difficulty));
    attempt->failure.reached = candidate->difficulty.score;
    double asked = attempt->recipe->options.difficulty;
    return asked && fabs(candidate->difficulty.score - asked) > 1 ? LW_NO : LW_OK;
}

static lw_status make_tight(finisher *f) {
    LW_TRY(tighten_budget(f));
    LW_TRY(lw_shut_out_unwanted_wins(f->attempt, f->candidate, &f->known));
    LW_TRY(tighten_budget(f));
    return remove_clutter(f);
}

static lw_status finish(finisher *f) {
    lw_attempt *attempt = f->attempt;
    lw_candidate *candidate = f->candidate;
    LW_TRY(lw_shape_loop(attempt, candidate));
    lw_status status = fit_outline(f);
    LW_TRY(status > LW_NO ? status : make_tight(f));
    /* Walls have cut corners off, and pieces have gone that kept others open. */
    status = fit_outline(f);
    LW_TRY(status == LW_OK ? make_tight(f) : status == LW_NO ? LW_OK : status);

    int penalty = 0;
    LW_TRY(check_wanted(f, &penalty));
    LW_TRY(check_requirements(f));
    candidate->score = lw_quality(attempt, candidate) - penalty;
    LW_TRY(lw_reward_needed_pieces(attempt, candidate, INT_MIN));
    return rate(f);
}

lw_status lw_finish_candidate(lw_attempt *attempt, lw_candidate *candidate) {
    finisher f = {.attempt = attempt, .candidate = candidate};
    attempt->patience *= PATIENCE_TO_FINISH;
    lw_status status = finish(&f);
    attempt->patience /= PATIENCE_TO_FINISH;
    lw_candidate_release(&f.trial);
    lw_ways_release(&f.ways);
    return status;
}

/* From a candidate with one win to a finished level. */
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "design/census.h"
#include "design/change.h"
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
    lw_candidate *candidate;
    lw_ways ways;
} finish;

lw_status lw_tighten_budget(lw_attempt *attempt, lw_candidate *candidate) {
    char budget[24];
    snprintf(budget, sizeof budget, "%" PRId64, candidate->trace.tally.spent + 1);
    LW_TRY(lw_draft_set(candidate->draft, "budget", budget, attempt->error));
    return lw_candidate_load(attempt, candidate);
}

/* Pieces are judged by the solution that the level will state, and not by another spelling of it.
 */
static lw_status state_solution(lw_attempt *attempt, lw_candidate *candidate) {
    char *solution = lw_commands_write(candidate->level, candidate->solution.items,
                                       (size_t)candidate->solution.count);
    lw_status status = solution
                           ? lw_draft_set(candidate->draft, "solution", solution, attempt->error)
                           : lw_fail_memory(attempt->error);
    lw_free(solution);
    LW_TRY(status);
    return lw_candidate_load(attempt, candidate);
}

/* LW_NO unless the candidate has one route or story, of its solution's length. */
static lw_status solve(finish *f) {
    lw_ways_release(&f->ways);
    LW_TRY(lw_ways_list(f->candidate->level, 1, f->attempt->job, &f->ways, f->attempt->error));
    return !f->ways.capped && (int)f->ways.shortest == f->candidate->solution.count ? LW_OK : LW_NO;
}

static lw_status is_clutter(const finish *f, lw_cell cell, const lw_piece *piece, bool *clutter) {
    lw_need need = LW_NEED_UNKNOWN;
    LW_TRY(lw_judge_need(f->candidate->level, &f->ways, cell, piece, f->attempt->job, &need,
                         f->attempt->error));
    *clutter = need == LW_NEED_NONE;
    return LW_OK;
}

static int rank_of(const lw_recipe *recipe, const lw_kind *kind) {
    const lw_wanted *wanted = lw_recipe_wanted(recipe, kind);
    if (wanted && wanted->demand != LW_WELCOME) {
        return WANTED;
    }
    return lw_is_wall(&recipe->materials, kind) ? WALLS : FILLERS;
}

/* Takes away the first piece of this rank on the cell that is clutter, or answers LW_NO. */
static lw_status clear_cell(finish *f, lw_cell cell, int rank) {
    const lw_recipe *recipe = f->attempt->recipe;
    lw_stack stack = lw_pieces_at(&recipe->materials, f->candidate->draft, cell);
    for (int i = 0; i < stack.count; i++) {
        const lw_piece *piece = stack.pieces[i];
        bool clutter = false;
        if (!lw_counts_as_hero(&recipe->materials, piece->kind) && !lw_is_decoration(piece->kind) &&
            rank_of(recipe, piece->kind) == rank) {
            LW_TRY(is_clutter(f, cell, piece, &clutter));
        }
        if (clutter) {
            lw_change removal = lw_removal(f->candidate->draft, cell, piece);
            return lw_change_apply(f->candidate->draft, &removal, f->attempt->error);
        }
    }
    return LW_NO;
}

/* Goes round the room's pieces until all have been found needed since the last was taken away. */
static lw_status remove_clutter(finish *f) {
    const lw_cell_list *room = &f->attempt->room;
    bool changed = false;
    int round = RANKS * room->count;
    for (int i = 0, left = round; left > 0; i = (i + 1) % round, left--) {
        lw_status status = clear_cell(f, room->items[i % room->count], i / room->count);
        if (status != LW_NO) {
            LW_TRY(status);
            LW_TRY(lw_candidate_load(f->attempt, f->candidate));
            left = round + 1;
            changed = true;
        }
    }
    /* The route is the same, but more loops may spell it. */
    return changed ? solve(f) : LW_OK;
}

/* Marks the wanted kinds that have a needed piece. A sketch's own pieces cannot be taken away, so
 * those that are not needed count against the candidate. */
static lw_status find_needed(finish *f, bool needed[LW_MAX_WANTED], int *penalty) {
    const lw_recipe *recipe = f->attempt->recipe;
    const lw_materials *materials = &recipe->materials;
    for (int i = 0; i < recipe->options.width * recipe->options.height; i++) {
        lw_cell cell = lw_cell_at(i % recipe->options.width, i / recipe->options.width);
        lw_stack stack = lw_pieces_at(materials, f->candidate->draft, cell);
        bool added = f->attempt->in_room[lw_cell_number(cell)];
        for (int layer = 0; layer < stack.count; layer++) {
            const lw_piece *piece = stack.pieces[layer];
            bool is_frame =
                lw_counts_as_hero(materials, piece->kind) || lw_is_wall(materials, piece->kind);
            bool clutter = false;
            if (!added && !is_frame) {
                LW_TRY(is_clutter(f, cell, piece, &clutter));
            }
            *penalty += AGAINST_SKETCH_CLUTTER * clutter;
            const lw_wanted *wanted = lw_recipe_wanted(recipe, piece->kind);
            if (wanted && !clutter && (added || !is_frame)) {
                needed[wanted - recipe->wanted] = true;
            }
        }
    }
    return LW_OK;
}

lw_status lw_judge_bypass(lw_attempt *attempt, const lw_candidate *candidate, const lw_ways *ways,
                          const lw_wanted *wanted, lw_bypass *bypass) {
    lw_requirement required = lw_use_of(&(lw_kind_list){wanted->kind->name, 1, {wanted->kind}});
    lw_way example = {0};
    lw_status status = wanted->demand == LW_ASKED
                           ? lw_find_bypass(candidate->level, ways, &required, attempt->job,
                                            &example, attempt->error)
                           : LW_NO;
    bool longer = attempt->recipe->options.mode == LW_MODE_WALK &&
                  (int)example.commands.count > candidate->solution.count;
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
        if (recipe->wanted[i].demand != LW_WELCOME && lw_is_piece_kind(kind) && !needed[i]) {
            return LW_NO;
        }
        lw_bypass bypass = LW_NO_BYPASS;
        LW_TRY(lw_judge_bypass(f->attempt, f->candidate, &f->ways, &recipe->wanted[i], &bypass));
        /* A command may be needed only as the quicker way. */
        bool quicker = bypass == LW_LONGER_BYPASS && kind->category == LW_COMMAND;
        if (bypass != LW_NO_BYPASS && !recipe->wanted[i].kills && !quicker) {
            return LW_NO;
        }
        f->candidate->required |=
            (uint32_t)(recipe->wanted[i].demand == LW_ASKED && bypass == LW_NO_BYPASS) << i;
    }
    return LW_OK;
}

static lw_status run_checks(finish *f, lw_failure *failure) {
    lw_attempt *attempt = f->attempt;
    const lw_generate_options *options = &attempt->recipe->options;
    if (attempt->budgeted) {
        LW_TRY(lw_tighten_budget(attempt, f->candidate));
    }
    LW_TRY(state_solution(attempt, f->candidate));
    LW_TRY(solve(f));
    LW_TRY(remove_clutter(f));
    LW_TRY(lw_trace_candidate(attempt, f->candidate));
    if (!lw_trace_wins_well(attempt, &f->candidate->trace)) {
        return LW_NO;
    }
    int penalty = 0;
    LW_TRY(check_wanted(f, failure, &penalty));

    *failure = (lw_failure){LW_LACKS_SUBSTANCE, NULL};
    unsigned trivial = 0;
    LW_TRY(lw_judge_trivial(f->candidate->level, &f->ways, attempt->job, &trivial, attempt->error));
    if (trivial) {
        return LW_NO;
    }

    failure->lack = LW_LACKS_DIFFICULTY;
    int near_misses = 0;
    LW_TRY(lw_measure_difficulty(f->candidate->level, &f->ways, attempt->job,
                                 &f->candidate->difficulty, &near_misses, attempt->error));
    f->candidate->score = lw_quality(attempt, f->candidate) - penalty +
                          FOR_NEAR_MISS * LW_MIN(near_misses, MOST_NEAR_MISSES);
    return options->difficulty && fabs(f->candidate->difficulty - options->difficulty) > 1 ? LW_NO
                                                                                           : LW_OK;
}

lw_status lw_finish_candidate(lw_attempt *attempt, lw_candidate *candidate, lw_failure *failure) {
    finish f = {.attempt = attempt, .candidate = candidate};
    lw_status status = run_checks(&f, failure);
    lw_ways_release(&f.ways);
    return status;
}

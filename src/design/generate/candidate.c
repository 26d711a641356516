#include "design/generate/candidate.h"

#include "design/change.h"

enum { SPARE_STEPS = 10 }; /* by which one change may lengthen a walk */

lw_status lw_candidate_load(lw_attempt *attempt, lw_candidate *candidate) {
    if (lw_job_should_stop(attempt->job)) {
        return lw_job_fail(attempt->job, attempt->error);
    }
    lw_level_destroy(candidate->level);
    LW_TRY(lw_load_edited(candidate->draft, &candidate->level, attempt->error));
    lw_charge_for_map(attempt, candidate->level, attempt->horizon);
    return LW_OK;
}

void lw_candidate_swap(lw_candidate *a, lw_candidate *b) {
    lw_candidate kept = *a;
    *a = *b;
    *b = kept;
}

void lw_candidate_release(lw_candidate *candidate) {
    lw_level_destroy(candidate->level);
    lw_draft_destroy(candidate->draft);
    candidate->level = NULL;
    candidate->draft = NULL;
}

lw_status lw_candidate_copy(lw_attempt *attempt, const lw_candidate *old, lw_candidate *copy) {
    lw_candidate_release(copy);
    copy->draft = lw_draft_copy(old->draft);
    copy->solution = old->solution;
    copy->unwanted_count = 0;
    return copy->draft ? LW_OK : lw_fail_memory(attempt->error);
}

lw_status lw_candidate_without(lw_attempt *attempt, const lw_candidate *old, lw_cell cell,
                               const lw_piece *piece, lw_candidate *bare) {
    lw_change removal = lw_removal(old->draft, cell, piece);
    LW_TRY(lw_candidate_copy(attempt, old, bare));
    LW_TRY(lw_change_apply(bare->draft, &removal, attempt->error));
    return lw_candidate_load(attempt, bare);
}

static int differing_cells(const lw_recipe *recipe, const lw_draft *draft) {
    int count = 0;
    for (int i = 0; i < lw_map_area(draft); i++) {
        const lw_piece *own = lw_top_piece(recipe, draft, lw_nth_cell(draft, i));
        const lw_piece *other = lw_top_piece(recipe, recipe->options.sample, lw_nth_cell(draft, i));
        count += (own ? own->kind : NULL) != (other ? other->kind : NULL);
    }
    return count;
}

lw_status lw_evaluate(lw_attempt *attempt, lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    attempt->tried++;
    LW_TRY(lw_candidate_load(attempt, candidate));
    if (!lw_makes_loops(recipe) && !recipe->kept.count) {
        int known = candidate->solution.count;
        int most = known ? LW_MAX(known, attempt->horizon) + SPARE_STEPS : LW_MAX_SEQUENCE;
        LW_TRY(lw_find_walk(attempt, candidate->level, LW_MIN(most, LW_MAX_SEQUENCE),
                            &candidate->solution));
    }
    LW_TRY(lw_trace_candidate(attempt, candidate));
    candidate->novelty = attempt->from_sample ? differing_cells(recipe, candidate->draft) : 0;
    candidate->score = lw_quality(attempt, candidate);
    return LW_OK;
}

lw_status lw_open_runner(lw_attempt *attempt, const lw_level *level, lw_runner *runner) {
    const lw_model *model = lw_level_model(level);
    bool loops = lw_makes_loops(attempt->recipe);
    lw_status status = lw_runner_open(runner, model, loops, attempt->job, attempt->error);
    runner->narrates = !loops || !model->cell;
    return status;
}

lw_status lw_play_solution(lw_attempt *attempt, lw_candidate *candidate, int64_t *ticks,
                           uint64_t *key) {
    lw_runner runner;
    lw_status status = lw_open_runner(attempt, candidate->level, &runner);
    if (status == LW_OK) {
        status = lw_runner_play(&runner, lw_sequence_commands(&candidate->solution), NULL,
                                attempt->error);
    }
    if (status == LW_OK) {
        *ticks = runner.run.tally.ticks;
        *key = lw_runner_key(&runner);
    }
    lw_runner_close(&runner);
    return status;
}

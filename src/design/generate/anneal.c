/* The first stage of an attempt: annealing toward a run that is worth finding. */
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "design/change.h"
#include "loopwright/path.h"

#include <limits.h>
#include <string.h>

enum {
    LEAST_STEPS = 220,
    STEPS_PER_CELL = 6,
    PATIENCE = 3,    /* times as many steps, while the candidate is not ready */
    FIRST_HEAT = 24, /* how much worse a candidate may be and still be taken; it cools to 0 */
    AGAINST_BYPASS = 60,
    WORTHLESS = INT_MIN / 2,
    FIRST_MAPS = 40, /* that are tried for one that has a run at all */
};

/* A map that takes more than this to solve is passed over: thousands are tried for one level. */
#define MOST_WALK_MEMORY ((size_t)16 << 20)

lw_status lw_candidate_load(lw_attempt *attempt, lw_candidate *candidate) {
    lw_level_destroy(candidate->level);
    return lw_load_edited(candidate->draft, &candidate->level, attempt->error);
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

/* Makes the shortest walk the candidate's solution. */
static lw_status find_walk(lw_attempt *attempt, lw_candidate *candidate) {
    lw_job part;
    lw_job_begin_part(&part, attempt->job, 1, MOST_WALK_MEMORY);
    lw_path path;
    lw_status status =
        lw_path_find(lw_level_model(candidate->level), NULL, &part, &path, attempt->error);
    if (status == LW_STOPPED && lw_job_stop_code(&part) == LW_E_MEMORY &&
        lw_job_stop_code(attempt->job) == LW_E_NONE) {
        status = LW_NO;
    }
    if (status == LW_OK && (!path.steps || path.steps > LW_MAX_SEQUENCE)) {
        status = LW_NO;
    }
    if (status == LW_OK) {
        candidate->solution.count = (int)path.steps;
        memcpy(candidate->solution.items, path.commands, path.steps);
    }
    lw_path_release(&path);
    return status;
}

/* Loads, traces and scores a candidate. LW_NO when there is no run to score. */
static lw_status evaluate(lw_attempt *attempt, lw_candidate *candidate) {
    attempt->tried++;
    candidate->score = WORTHLESS;
    if (lw_job_should_stop(attempt->job)) {
        return lw_job_fail(attempt->job, attempt->error);
    }
    LW_TRY(lw_candidate_load(attempt, candidate));
    if (attempt->recipe->options.mode == LW_MODE_WALK && !attempt->recipe->kept.count) {
        LW_TRY(find_walk(attempt, candidate));
    }
    LW_TRY(lw_trace_candidate(attempt, candidate));
    candidate->score = lw_quality(attempt, candidate);
    return LW_OK;
}

lw_status lw_try_change(lw_annealer *annealer) {
    lw_candidate_release(annealer->trial);
    annealer->trial->draft = lw_draft_copy(annealer->current->draft);
    annealer->trial->solution = annealer->current->solution;
    annealer->trial->unwanted_cells.count = 0;
    LW_TRY(annealer->trial->draft ? lw_mutate(annealer->attempt, annealer->current, annealer->trial)
                                  : lw_fail_memory(annealer->attempt->error));
    return evaluate(annealer->attempt, annealer->trial);
}

bool lw_is_ready(const lw_attempt *attempt, const lw_candidate *candidate) {
    return lw_trace_wins_well(attempt, &candidate->trace) &&
           !lw_trace_lacks(attempt->recipe, &candidate->trace);
}

/* A walk has no length to keep it from going round a mechanic, so the search is told when it can.
 */
static lw_status charge_for_bypasses(lw_attempt *attempt, lw_candidate *candidate,
                                     int score_to_beat) {
    const lw_recipe *recipe = attempt->recipe;
    for (int i = 0; recipe->options.mode == LW_MODE_WALK && i < recipe->wanted_count; i++) {
        lw_bypass bypass = recipe->wanted[i].demand == LW_WELCOME ? LW_NO_BYPASS : LW_EQUAL_BYPASS;
        if (candidate->score >= score_to_beat && candidate->trace.shown >> i & 1) {
            LW_TRY(lw_judge_bypass(attempt, candidate, NULL, &recipe->wanted[i], &bypass));
        }
        candidate->score -= AGAINST_BYPASS * (int)bypass;
    }
    return LW_OK;
}

static lw_status anneal(lw_annealer *annealer) {
    int steps = LW_MAX(LEAST_STEPS, STEPS_PER_CELL * annealer->attempt->room.count);
    for (int step = 0; step < PATIENCE * steps; step++) {
        if (step >= steps && lw_is_ready(annealer->attempt, annealer->current)) {
            return LW_OK;
        }
        int heat = FIRST_HEAT * LW_MAX(steps - step, steps / 4) / steps;
        int score_to_beat =
            annealer->current->score - lw_random_below(&annealer->attempt->random, heat + 1);
        lw_status status = lw_try_change(annealer);
        if (status == LW_OK) {
            status = charge_for_bypasses(annealer->attempt, annealer->trial, score_to_beat);
        }
        if (status > LW_NO) {
            return status;
        }
        if (status == LW_OK && annealer->trial->score >= score_to_beat) {
            lw_candidate_swap(annealer->current, annealer->trial);
        }
    }
    return lw_is_ready(annealer->attempt, annealer->current) ? LW_OK : LW_NO;
}

/* ---- An attempt ---- */

/* A loop should be seen to repeat, but not so often that nobody could follow it in their head. */
static void choose_duration(lw_attempt *attempt) {
    const lw_recipe *recipe = attempt->recipe;
    int length = recipe->length;
    if (recipe->options.mode == LW_MODE_WALK) {
        attempt->earliest_win = length;
        attempt->horizon = recipe->kept.count ? length : length + 2;
        return;
    }
    int least = LW_MAX(length * 5 / 2, 9);
    int most = LW_MAX(length * 3, recipe->options.width + recipe->options.height + length);
    attempt->horizon = least + lw_random_below(&attempt->random, LW_MAX(most - least, 0) + 1);
    attempt->earliest_win = attempt->horizon - LW_MAX(length - 1, 3);
    /* A sketch's own goals may leave no choice of when the run ends. */
    if (recipe->options.sketch && lw_random_chance(&attempt->random, 40)) {
        attempt->horizon *= 2;
        attempt->earliest_win = length;
    }
}

static lw_status start_afresh(lw_attempt *attempt, lw_candidate *candidate) {
    lw_candidate_release(candidate);
    *candidate = (lw_candidate){.solution = attempt->recipe->kept};
    LW_TRY(lw_lay_out_room(attempt, candidate));
    LW_TRY(lw_furnish(attempt, candidate));
    if (attempt->recipe->options.mode == LW_MODE_LOOP && !candidate->solution.count) {
        lw_invent_loop(attempt, &candidate->solution);
    }
    LW_TRY(evaluate(attempt, candidate));
    return charge_for_bypasses(attempt, candidate, WORTHLESS);
}

static lw_status run_stages(lw_annealer *annealer, lw_failure *failure) {
    *failure = (lw_failure){LW_LACKS_RUN, NULL};
    choose_duration(annealer->attempt);
    lw_status status = LW_NO;
    for (int i = 0; status == LW_NO && i < FIRST_MAPS; i++) {
        status = start_afresh(annealer->attempt, annealer->current);
    }
    LW_TRY(status);
    status = anneal(annealer);
    failure->kind = lw_trace_lacks(annealer->attempt->recipe, &annealer->current->trace);
    failure->lack = failure->kind ? LW_LACKS_PART : LW_LACKS_RUN;
    LW_TRY(status);
    failure->lack = LW_LACKS_ONE_ROUTE;
    return lw_shut_out_unwanted_wins(annealer);
}

lw_status lw_find_candidate(lw_attempt *attempt, lw_candidate *candidate, lw_failure *failure) {
    lw_candidate trial = {0};
    *candidate = trial;
    lw_status status = run_stages(&(lw_annealer){attempt, candidate, &trial}, failure);
    lw_candidate_release(&trial);
    return status;
}

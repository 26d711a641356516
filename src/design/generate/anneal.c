/* The first stage of an attempt: annealing toward a run that is worth finding. */
#include "design/generate/unwanted_wins.h"

#include <limits.h>

enum {
    LEAST_STEPS = 260,
    STEPS_PER_CELL = 7,
    SLOWER_FOR_PIECES = 3,
    OVERTIME = 3, /* times as long, while the candidate is not ready */
    FIRST_HEAT =
        24, /* how much worse a candidate may be and still be taken; it cools to a quarter */
    STEPS_PER_PIECE = 4,
    MOST_AWAITED_PIECES = 5,
    AGAINST_BREAKING_WIN = 120,
    FIRST_MAPS = 40,  /* that are tried for one that has a run at all */
    WHOLE = 1024,     /* of a schedule */
    SIDE_MARGINS = 6, /* of a map's width and height, what a run across it need not cover */
};

/* A walk has no length to keep it from going round the idea, so the search is told when it can. */
static lw_status charge_for_breaking_wins(lw_attempt *attempt, lw_candidate *candidate,
                                          int score_to_beat) {
    const lw_recipe *recipe = attempt->recipe;
    for (size_t i = 0; !lw_makes_loops(recipe) && i < recipe->required.count; i++) {
        const lw_requirement *requirement = &recipe->required.items[i];
        lw_sequence win = candidate->solution;
        lw_status status = LW_NO;
        if (candidate->score >= score_to_beat && !candidate->trace.unkept) {
            status = lw_find_breaking_win(attempt, candidate, requirement, &win);
        }
        if (status > LW_NO) {
            return status;
        }
        if (status == LW_NO || lw_breaking_win_counts(recipe, candidate, requirement, win.count)) {
            bool is_longer = win.count > candidate->solution.count;
            candidate->score -= AGAINST_BREAKING_WIN / (is_longer ? 2 : 1);
        }
    }
    return LW_OK;
}

/* The dear parts of a score are skipped for a candidate that cannot be taken anyway. */
static lw_status score(lw_attempt *attempt, lw_candidate *candidate, int score_to_beat) {
    LW_TRY(lw_evaluate(attempt, candidate));
    LW_TRY(lw_reward_needed_pieces(attempt, candidate, score_to_beat));
    LW_TRY(charge_for_breaking_wins(attempt, candidate, score_to_beat));
    return candidate->score >= score_to_beat ? LW_OK : LW_NO;
}

static lw_status try_change(lw_attempt *attempt, lw_candidate *current, lw_candidate *trial,
                            int heat) {
    int score_to_beat = current->score - lw_random_below(&attempt->random, heat + 1);
    LW_TRY(lw_candidate_copy(attempt, current, trial));
    LW_TRY(lw_mutate(attempt, current, trial));
    LW_TRY(score(attempt, trial, score_to_beat));
    lw_candidate_swap(current, trial);
    return LW_OK;
}

/* One tile of ice or crumble is an incident, and several are what a walk is about. */
static int pieces_worth_overtime(const lw_recipe *recipe) {
    bool has_terrain = false;
    for (int i = 0; i < recipe->wanted_count && !lw_makes_loops(recipe); i++) {
        has_terrain |=
            recipe->wanted[i].demand == LW_ASKED && lw_is_terrain(recipe, recipe->wanted[i].kind);
    }
    return has_terrain ? LW_MIN(recipe->length / STEPS_PER_PIECE, MOST_AWAITED_PIECES) : 0;
}

/* It cools by its steps or, where the rules are slow, by its work. */
static lw_status anneal(lw_attempt *attempt, lw_candidate *current, lw_candidate *trial) {
    int steps = LW_MAX(LEAST_STEPS, STEPS_PER_CELL * attempt->room.cells.count);
    /* A piece matters to a walk only when others are just so, which takes longer to come about. */
    bool needs_pieces =
        !lw_makes_loops(attempt->recipe) && lw_rewards_needed_pieces(attempt->recipe);
    steps *= needs_pieces ? SLOWER_FOR_PIECES : 1;
    int awaited_pieces = pieces_worth_overtime(attempt->recipe);
    uint64_t began = attempt->work;
    uint64_t unit = lw_stage_allowance(attempt->recipe) / WHOLE;
    for (int step = 0;; step++) {
        int done = LW_MAX(step * WHOLE / steps, (int)((attempt->work - began) / unit));
        /* By now its pieces hold the run where it is. */
        if (done >= WHOLE / 2 && lw_shortfall(attempt, &current->trace)) {
            return LW_NO;
        }
        if (done >= OVERTIME * WHOLE) {
            return lw_is_ready(attempt, current) ? LW_OK : LW_NO;
        }
        if (done >= WHOLE && current->needed_pieces >= awaited_pieces &&
            lw_is_ready(attempt, current)) {
            return LW_OK;
        }
        int heat = FIRST_HEAT * LW_MAX(WHOLE - done, WHOLE / 4) / WHOLE;
        lw_status status = try_change(attempt, current, trial, heat);
        LW_TRY(status == LW_NO ? LW_OK : status);
    }
}

/* A run should cross its map. A loop should be seen to repeat, but not so often that nobody could
 * follow it in their head. */
static void choose_duration(lw_attempt *attempt) {
    const lw_recipe *recipe = attempt->recipe;
    int length = recipe->length;
    int crossing = recipe->options.width + recipe->options.height - SIDE_MARGINS;
    if (!lw_makes_loops(recipe)) {
        attempt->earliest_win = length;
        attempt->horizon = recipe->kept.count ? length : LW_MAX(length + 2, crossing * 4 / 3);
        return;
    }
    int least = LW_MAX(length * 5 / 2, recipe->keeps_size ? crossing * 3 / 2 : crossing);
    attempt->horizon = least + lw_random_below(&attempt->random, LW_MAX(length, crossing / 2) + 1);
    attempt->earliest_win = attempt->horizon - LW_MAX(length - 1, 3);
    /* A map that is given may leave no choice of when the run ends. */
    if ((recipe->options.sketch || attempt->from_sample) &&
        lw_random_chance(&attempt->random, 40)) {
        attempt->horizon *= 2;
        attempt->earliest_win = length;
    }
}

static lw_status start_afresh(lw_attempt *attempt, lw_candidate *candidate, bool is_first) {
    lw_candidate_release(candidate);
    *candidate = (lw_candidate){.solution = attempt->recipe->kept};
    LW_TRY(lw_lay_out_room(attempt, candidate));
    LW_TRY(attempt->from_sample && !is_first ? lw_thin_out(attempt, candidate) : LW_OK);
    LW_TRY(lw_furnish(attempt, candidate));
    if (lw_makes_loops(attempt->recipe) && !candidate->solution.count) {
        lw_invent_loop(attempt, &candidate->solution);
    }
    return score(attempt, candidate, INT_MIN);
}

static lw_failure failure_of(const lw_attempt *attempt, const lw_trace *trace) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_kind *idle = lw_trace_lacks(recipe, trace);
    int steps = (int)trace->tally.ticks - trace->closing_waits;
    if (idle) {
        return (lw_failure){.lack = LW_LACKS_PART, .subject = idle->name};
    }
    if (trace->unkept) {
        return (lw_failure){.lack = LW_LACKS_IDEA, .subject = trace->unkept->text};
    }
    bool is_short = trace->won && !lw_makes_loops(recipe) && steps < recipe->length;
    return (lw_failure){.lack = is_short ? LW_LACKS_LENGTH : LW_LACKS_RUN, .reached = steps};
}

lw_status lw_find_run(lw_attempt *attempt, lw_candidate *candidate) {
    choose_duration(attempt);
    uint64_t most_work = attempt->work + lw_stage_allowance(attempt->recipe) / 2;
    attempt->outgrown_searches = 0;
    lw_status status = LW_NO;
    for (int i = 0; status == LW_NO && i < FIRST_MAPS && attempt->work < most_work; i++) {
        status = start_afresh(attempt, candidate, i == 0);
    }
    attempt->failure =
        (lw_failure){.lack = attempt->outgrown_searches ? LW_LACKS_PATIENCE : LW_LACKS_RUN};
    LW_TRY(status);
    lw_candidate trial = {0};
    status = anneal(attempt, candidate, &trial);
    lw_candidate_release(&trial);
    attempt->failure = failure_of(attempt, &candidate->trace);
    return status;
}

/* The first stage of an attempt: annealing toward a run that is worth finding. */
#include "design/generate/search.h"

#include "base/memory.h"
#include "loopwright/path.h"

#include <limits.h>
#include <string.h>

enum {
    LEAST_STEPS = 220,
    STEPS_PER_CELL = 6,
    PATIENCE = 3,    /* times as many steps, while the board is not ready */
    FIRST_HEAT = 24, /* how much worse a board may be and still be taken; it cools to 0 */
    AGAINST_BYPASS = 60,
    WORTHLESS = INT_MIN / 2,
};

/* Makes the shortest walk the board's plan. */
static lw_status plan_walk(lw_attempt *attempt, lw_board *board) {
    lw_path path;
    lw_status status =
        lw_path_find(lw_level_model(board->level), NULL, attempt->job, &path, attempt->error);
    if (status == LW_OK && path.steps > LW_MAX_PLAN) {
        status = LW_NO;
    }
    if (status == LW_OK) {
        board->plan.count = (int)path.steps;
        memcpy(board->plan.items, path.commands, path.steps);
    }
    lw_path_release(&path);
    return status;
}

/* Loads, traces and scores a board. LW_NO when there is no run to score. */
static lw_status appraise(lw_attempt *attempt, lw_board *board) {
    attempt->tried++;
    board->score = WORTHLESS;
    if (lw_job_should_stop(attempt->job)) {
        return lw_job_fail(attempt->job, attempt->error);
    }
    LW_TRY(lw_board_load(attempt, board));
    if (attempt->recipe->options.mode == LW_MODE_WALK && !attempt->recipe->kept.count) {
        LW_TRY(plan_walk(attempt, board));
    }
    LW_TRY(lw_trace_board(attempt, board));
    board->score = lw_board_appeal(attempt, board);
    return LW_OK;
}

lw_status lw_try_change(lw_climb *c) {
    LW_TRY(lw_board_copy(c->attempt, c->current, c->trial));
    LW_TRY(lw_change_board(c->attempt, c->current, c->trial));
    return appraise(c->attempt, c->trial);
}

static bool is_ready(const lw_climb *c) {
    return c->current->score != WORTHLESS && lw_trace_is_ready(c->attempt, &c->current->trace);
}

/* A walk has no length to keep it from going round a mechanic, so the search is told when it can.
 */
static lw_status charge_for_bypasses(lw_attempt *attempt, lw_board *board, int score_to_beat) {
    const lw_recipe *recipe = attempt->recipe;
    for (int i = 0; recipe->options.mode == LW_MODE_WALK && i < recipe->wanted_count; i++) {
        lw_bypass bypass = LW_EQUAL_BYPASS;
        if (board->score >= score_to_beat && board->trace.shown >> i & 1) {
            LW_TRY(lw_judge_bypass(attempt, board, NULL, &recipe->wanted[i], &bypass));
        }
        board->score -= AGAINST_BYPASS * (int)bypass;
    }
    return LW_OK;
}

static lw_status shape(lw_climb *c) {
    int steps = LW_MAX(LEAST_STEPS, STEPS_PER_CELL * c->attempt->room.count);
    for (int step = 0; step < PATIENCE * steps; step++) {
        if (step >= steps && is_ready(c)) {
            return LW_OK;
        }
        int heat = FIRST_HEAT * LW_MAX(steps - step, steps / 4) / steps;
        int score_to_beat = c->current->score - lw_random_below(&c->attempt->random, heat + 1);
        lw_status status = lw_try_change(c);
        if (status == LW_OK) {
            status = charge_for_bypasses(c->attempt, c->trial, score_to_beat);
        }
        if (status > LW_NO) {
            return status;
        }
        if (status == LW_OK && c->trial->score >= score_to_beat) {
            lw_board_swap(c->current, c->trial);
        }
    }
    return is_ready(c) ? LW_OK : LW_NO;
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

static lw_failure why_not_ready(const lw_attempt *attempt, const lw_board *board) {
    for (int i = 0; board->score != WORTHLESS && i < attempt->recipe->wanted_count; i++) {
        if (!(board->trace.shown >> i & 1)) {
            return (lw_failure){LW_LACKS_PART, attempt->recipe->wanted[i].kind};
        }
    }
    return (lw_failure){LW_LACKS_RUN, NULL};
}

static lw_status run_stages(lw_climb *c, lw_failure *failure) {
    lw_attempt *attempt = c->attempt;
    *failure = (lw_failure){LW_LACKS_RUN, NULL};
    choose_duration(attempt);
    c->current->draft = lw_draft_copy(attempt->recipe->base);
    if (!c->current->draft) {
        return lw_fail_memory(attempt->error);
    }
    LW_TRY(lw_lay_out_room(attempt, c->current->draft));
    LW_TRY(lw_furnish(attempt, c->current));
    lw_status status = appraise(attempt, c->current);
    if (status == LW_OK) {
        status = charge_for_bypasses(attempt, c->current, WORTHLESS);
    }
    if (status <= LW_NO) {
        status = shape(c);
    }
    if (status == LW_NO) {
        *failure = why_not_ready(attempt, c->current);
    }
    LW_TRY(status);
    failure->lack = LW_LACKS_ONE_WAY;
    return lw_shut_out_rivals(c);
}

lw_status lw_find_board(lw_attempt *attempt, lw_board *board, lw_failure *failure) {
    lw_board trial = {0};
    *board = trial;
    lw_status status = run_stages(&(lw_climb){attempt, board, &trial}, failure);
    lw_board_release(&trial);
    return status;
}

/* Whether a level would miss one of its pieces. */
#include "design/change.h"
#include "design/judge.h"
#include "model/runner.h"

static lw_status keeps_solutions(const lw_subject *without, const lw_ways *ways, lw_job *job,
                                 lw_error *error) {
    if (without->info->solution_count || without->info->unfit_solution) {
        return lw_solutions_win(without, job, error);
    }
    lw_runner runner;
    lw_status status =
        lw_runner_open(&runner, without->model, without->info->mode == LW_MODE_LOOP, job, error);
    for (size_t i = 0; status == LW_OK && i < ways->count; i++) {
        status = lw_runner_play(&runner, ways->items[i].commands, NULL, error);
    }
    lw_runner_close(&runner);
    return status;
}

static bool has_way(const lw_ways *ways, uint64_t key) {
    for (size_t i = 0; i < ways->count; i++) {
        if (ways->items[i].key == key) {
            return true;
        }
    }
    return false;
}

static lw_need compare(lw_mode mode, const lw_ways *with, const lw_ways *without) {
    if (without->shortest < with->shortest) {
        return LW_NEED_LENGTH;
    }
    if (with->capped) {
        return LW_NEED_UNKNOWN;
    }
    if (without->capped) {
        return LW_NEED_ROUTES;
    }
    /* A story loses the beats of a piece that is gone, so stories are only counted. */
    for (size_t i = 0; mode == LW_MODE_LOOP && i < without->count; i++) {
        if (!has_way(with, without->items[i].key)) {
            return LW_NEED_ROUTES;
        }
    }
    return LW_NEED_NONE;
}

lw_status lw_judge_need(const lw_subject *subject, const lw_ways *ways, lw_cell cell, bool actor,
                        lw_job *job, lw_need *need, lw_error *error) {
    *need = LW_NEED_UNKNOWN;
    const lw_draft *draft = lw_level_draft(subject->level);
    const lw_piece *piece = actor ? lw_draft_actor(draft, cell) : lw_draft_tile(draft, cell);
    if (!piece) {
        return lw_fail(error, LW_E_ARGUMENT, "there is no piece at %d,%d", cell.x, cell.y);
    }
    /* `requires` could name the piece, which would hide what it really does. */
    lw_change changes[] = {lw_removal(draft, cell, piece), lw_key_change("requires", NULL)};
    lw_subject without;
    lw_ways left = {0};
    lw_status status = lw_subject_vary(subject, changes, 2, &without, error);
    if (status == LW_OK) {
        status = keeps_solutions(&without, ways, job, error);
    }
    if (status == LW_OK) {
        status = lw_ways_list(&without, ways->capped ? 1 : ways->count, job, &left, error);
    }
    if (status <= LW_NO) {
        *need = status == LW_OK ? compare(subject->info->mode, ways, &left) : LW_NEED_SOLUTION;
        status = LW_OK;
    }
    lw_ways_release(&left);
    lw_subject_close(&without);
    return status;
}

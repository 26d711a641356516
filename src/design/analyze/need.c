/* Whether a level would miss one of its pieces. */
#include "design/change.h"
#include "design/judge.h"
#include "model/runner.h"

static lw_status keeps_solutions(const lw_level *without, const lw_ways *ways, lw_job *job,
                                 lw_error *error) {
    if (lw_level_about(without)->solution_count || lw_level_about(without)->unfit_solution) {
        return lw_solutions_win(without, job, error);
    }
    lw_runner runner;
    lw_status status = lw_runner_open(&runner, lw_level_model(without),
                                      lw_level_about(without)->mode == LW_MODE_LOOP, job, error);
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

/* LW_OK if a requirement holds with the piece and not without it. One that names the piece's kind
 * is passed over, since it would hide what the piece really does. */
static lw_status upholds_requirement(const lw_level *with, const lw_level *without,
                                     const lw_ways *ways, const lw_kind *kind, lw_job *job,
                                     lw_error *error) {
    for (int i = 0; i < lw_level_about(with)->required_count; i++) {
        const lw_requirement *entry = &lw_level_about(with)->required[i];
        lw_status after = lw_requirement_names(entry, kind)
                              ? LW_NO
                              : lw_find_bypass(without, ways, entry, job, NULL, error);
        if (after == LW_NO) {
            continue;
        }
        LW_TRY(after);
        lw_status before = lw_find_bypass(with, ways, entry, job, NULL, error);
        if (before != LW_OK) {
            return before == LW_NO ? LW_OK : before;
        }
    }
    return LW_NO;
}

lw_status lw_judge_need(const lw_level *level, const lw_ways *ways, lw_cell cell,
                        const lw_piece *piece, lw_job *job, lw_need *need, lw_error *error) {
    *need = LW_NEED_UNKNOWN;
    const lw_draft *draft = lw_level_draft(level);
    lw_change changes[] = {lw_removal(draft, cell, piece), lw_key_change("requires", NULL)};
    lw_level *without = NULL;
    lw_ways left = {0};
    lw_status status = lw_level_vary(level, changes, 2, &without, error);
    if (status == LW_OK) {
        status = keeps_solutions(without, ways, job, error);
    }
    if (status == LW_OK) {
        status = lw_ways_list(without, ways->capped ? 1 : ways->count, job, &left, error);
    }
    if (status <= LW_NO) {
        *need =
            status == LW_OK ? compare(lw_level_about(level)->mode, ways, &left) : LW_NEED_SOLUTION;
        status = LW_OK;
    }
    if (*need == LW_NEED_NONE) {
        status = upholds_requirement(level, without, ways, piece->kind, job, error);
        *need = status == LW_OK   ? LW_NEED_REQUIRES
                : status == LW_NO ? LW_NEED_NONE
                                  : LW_NEED_UNKNOWN;
        status = status == LW_NO ? LW_OK : status;
    }
    lw_ways_release(&left);
    lw_level_destroy(without);
    return status;
}

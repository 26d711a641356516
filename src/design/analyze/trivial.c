/* Levels that ask nothing of the player. */
#include "design/change.h"
#include "design/judge.h"
#include "loopwright/shape.h"
#include "model/runner.h"

#define COMMON_SHARE 0.02

/* LW_OK if one of the model's commands from `first` up to `end` wins by being repeated. */
static lw_status repeating_wins(const lw_level *level, int first, int end, lw_job *job,
                                lw_error *error) {
    lw_runner runner;
    lw_status status = lw_runner_open(&runner, lw_level_model(level),
                                      lw_level_about(level)->mode == LW_MODE_LOOP, job, error);
    runner.repeats = true;
    status = status == LW_OK ? LW_NO : status;
    for (uint8_t command = (uint8_t)first; status == LW_NO && command < end; command++) {
        status = lw_runner_play(&runner, (lw_commands){&command, 1}, NULL, error);
    }
    lw_runner_close(&runner);
    return status;
}

static lw_status idling_wins(const lw_level *level, lw_job *job, lw_error *error) {
    for (int command = 0; command < lw_level_model(level)->command_count; command++) {
        if (lw_level_model(level)->commands[command].idle) {
            return repeating_wins(level, command, command + 1, job, error);
        }
    }
    lw_change changes[] = {lw_key_change("commands", "wait"), lw_key_change("solution", NULL),
                           lw_key_change("requires", NULL), lw_key_change("slots", NULL),
                           lw_key_change("stock", NULL)};
    lw_level *idle = NULL;
    lw_status status = lw_level_vary(level, changes, 5, &idle, error);
    if (status != LW_OK) {
        return status == LW_INVALID ? LW_NO : status; /* these rules have no way to be idle */
    }
    status = repeating_wins(idle, 0, 1, job, error);
    lw_level_destroy(idle);
    return status;
}

static bool wins_are_common(const lw_level *level, const lw_ways *ways) {
    double loops = 0;
    for (int length = 1; length <= lw_level_about(level)->max_loop; length++) {
        loops += (double)lw_shape_loops(lw_level_model(level), length);
    }
    return (double)ways->wins > COMMON_SHARE * loops;
}

lw_status lw_judge_trivial(const lw_level *level, const lw_ways *ways, lw_job *job,
                           unsigned *trivial, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    *trivial = 0;
    lw_status one_command = ways->shortest == 1 ? LW_OK : LW_NO;
    if (info->mode == LW_MODE_WALK) {
        one_command = repeating_wins(level, 0, info->palette_size, job, error);
    }
    lw_status idle = one_command > LW_NO ? one_command : idling_wins(level, job, error);
    if (idle > LW_NO) {
        return idle;
    }
    bool common = info->mode == LW_MODE_LOOP && wins_are_common(level, ways);
    *trivial = (one_command == LW_OK ? LW_TRIVIAL_ONE_COMMAND : 0U) |
               (idle == LW_OK ? LW_TRIVIAL_IDLE : 0U) | (common ? LW_TRIVIAL_COMMON : 0U);
    return LW_OK;
}

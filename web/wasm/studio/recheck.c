/* After a change of the rules: does a level's solution still work, and can it still be won? */
#include "calls.h"

static lw_status play(const web_call *call, const lw_level *level, lw_commands commands) {
    lw_context *context = lw_context_create(level, call->job);
    if (!context) {
        return lw_fail_memory(call->error);
    }
    lw_run run = {0};
    lw_status status =
        lw_run_commands(context, commands.items, commands.count, NULL, &run, call->error);
    lw_run_release(&run);
    lw_context_destroy(context);
    return status;
}

static lw_status play_solutions(const web_call *call, const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    for (int i = 0; i < info->solution_count; i++) {
        LW_TRY(play(call, level, info->solutions[i]));
    }
    return info->unfit_solution ? LW_NO : LW_OK;
}

/* One that names a command which the level has lost does not win. */
static lw_status play_earlier_win(const web_call *call, const lw_level *level) {
    lw_commands commands;
    lw_status status = web_commands(call, 1, level, &commands);
    status = status == LW_OK ? play(call, level, commands) : status;
    lw_commands_release(&commands);
    return status == LW_INVALID ? LW_NO : status;
}

/* Answers with whether the level's solutions win or, if it states none, the commands given. With
 * neither, there is no value. */
lw_status web_still_wins(web_call *call) {
    lw_level *level;
    LW_TRY(web_level(call, 0, &level));
    const lw_level_info *info = lw_level_about(level);
    bool is_stated = info->solution_count > 0 || info->unfit_solution;
    lw_status status = LW_OK;
    if (is_stated || *web_text(call, 1)) {
        status = is_stated ? play_solutions(call, level) : play_earlier_win(call, level);
        lw_json_object(call->json, NULL);
        lw_json_bool(call->json, "stated", is_stated);
        lw_json_bool(call->json, "wins", status == LW_OK);
        lw_json_end_object(call->json);
    }
    lw_level_destroy(level);
    return status;
}

static lw_status answer_loop(web_call *call, const lw_level *level) {
    lw_win win;
    lw_win_filter filter = {.max_loop = lw_level_about(level)->max_loop};
    LW_TRY(lw_first_win(lw_level_model(level), &filter, call->job, &win, call->error));
    return web_answer_text(call,
                           lw_commands_write(level, win.loop.commands, (size_t)win.loop.length));
}

static lw_status answer_walk(web_call *call, const lw_level *level) {
    lw_best_path best;
    lw_status status = lw_path_search(lw_level_model(level), NULL, &(lw_path_options){.any = true},
                                      call->job, &best, call->error);
    if (status == LW_OK) {
        web_answer_text(call, lw_commands_write(level, best.path.commands, best.path.steps));
    }
    lw_path_release(&best.path);
    return status;
}

lw_status web_any_win(web_call *call) {
    lw_level *level;
    LW_TRY(web_level(call, 0, &level));
    bool walks = lw_level_about(level)->mode == LW_MODE_WALK;
    lw_status status = walks ? answer_walk(call, level) : answer_loop(call, level);
    lw_level_destroy(level);
    return web_search_status(call, status);
}

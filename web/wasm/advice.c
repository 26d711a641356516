/* Searches on a level's text, for a worker to run. */
#include "calls.h"

/* A level that cannot be won has only the words that say so. */
static lw_status write_hint(web_call *call, const lw_level *level, const lw_hint *hint,
                            bool can_be_won, lw_commands plan) {
    static const char *const types[] = {
        [LW_HINT_NONE] = "none", [LW_HINT_PUT] = "put", [LW_HINT_CUT] = "cut"};
    lw_json *json = call->json;
    char *spelled = lw_commands_write(level, plan.items, plan.count);
    if (!spelled) {
        return lw_fail_memory(call->error);
    }
    lw_json_object(json, NULL);
    lw_json_string(json, "text", hint->text);
    lw_json_string(json, "plan", spelled);
    if (can_be_won) {
        lw_json_object(json, "hint");
        lw_json_string(json, "type", types[hint->type]);
        lw_json_uint(json, "place", hint->place);
        lw_json_int(json, "command", hint->command);
        lw_json_end_object(json);
    }
    lw_json_end_object(json);
    lw_free(spelled);
    return LW_OK;
}

lw_status web_hint(web_call *call) {
    lw_level *level;
    lw_commands commands;
    lw_commands plan = {0};
    lw_hint hint;
    LW_TRY(web_level(call, 0, &level));
    lw_status status = lw_commands_read_beginning(level, web_text(call, 1), &commands, call->error);
    if (status == LW_OK) {
        status = web_commands(call, 2, level, &plan);
    }
    if (status == LW_OK) {
        status = lw_hint_along(level, commands, &plan, call->job, &hint, call->error);
        if (status <= LW_NO) {
            status = write_hint(call, level, &hint, status == LW_OK, plan);
        }
    }
    lw_commands_release(&plan);
    lw_commands_release(&commands);
    lw_level_destroy(level);
    return status;
}

lw_status web_par(web_call *call) {
    lw_level *level;
    lw_par par;
    LW_TRY(web_level(call, 0, &level));
    lw_status status = lw_par_find(level, call->job, &par, call->error);
    lw_json_object(call->json, NULL);
    lw_json_int(call->json, "length", par.length);
    lw_json_int(call->json, "cost", par.cost);
    lw_json_end_object(call->json);
    lw_level_destroy(level);
    return status;
}

lw_status web_medals(web_call *call) {
    lw_par par = {web_int(call, 0), web_int(call, 1)};
    lw_json_uint(call->json, NULL, lw_medals_for(par, web_int(call, 2), web_int(call, 3)));
    return LW_OK;
}

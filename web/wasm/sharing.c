/* Share links, exported games and playtest logs. */
#include "calls.h"

#include <stdlib.h>

lw_status web_share_write(web_call *call) {
    char *code;
    LW_TRY(lw_share_write(web_text(call, 0), web_text(call, 1), &code, call->error));
    return web_answer_text(call, code);
}

lw_status web_share_unsolved(web_call *call) {
    char *text;
    LW_TRY(lw_share_unsolved(call->registry, web_text(call, 0), &text, call->error));
    return web_answer_text(call, text);
}

lw_status web_share_read(web_call *call) {
    lw_shared shared;
    lw_span link = web_span(call, 0);
    LW_TRY(lw_share_read(link.at, link.size, &shared, call->error));
    lw_json_object(call->json, NULL);
    lw_json_string(call->json, "level", shared.level);
    lw_json_string(call->json, "solution", shared.solution);
    lw_json_end_object(call->json);
    lw_shared_release(&shared);
    return LW_OK;
}

lw_status web_export_game(web_call *call) {
    lw_pack *pack;
    char *html;
    LW_TRY(web_pack(call, 1, &pack));
    lw_span deflated = web_span(call, 2);
    lw_status status = lw_pack_check_order(pack, call->error);
    lw_theme *theme = NULL;
    status = status == LW_OK ? lw_theme_load(pack, call->registry, &theme, call->error) : status;
    if (status == LW_OK || (status == LW_NO && web_int(call, 3))) {
        status = lw_export_themed_page(web_text(call, 0), pack, theme, call->registry, deflated.at,
                                       deflated.size, &html, call->error);
    }
    status = status == LW_NO ? LW_INVALID : status;
    lw_theme_destroy(theme);
    lw_pack_destroy(pack);
    return status == LW_OK ? web_answer_text(call, html) : status;
}

static void write_verdict(const web_call *call, const lw_pack *pack, int index) {
    static const char *const verdicts[] = {[LW_OK] = "winnable",
                                           [LW_NO] = "unwinnable",
                                           [LW_INVALID] = "broken",
                                           [LW_STOPPED] = "unknown"};
    lw_error fault = {0};
    lw_level *level = NULL;
    lw_status status = lw_export_check(pack, index, call->registry, call->job, &fault);
    lw_pack_load(pack, index, call->registry, &level, NULL);
    lw_json_object(call->json, NULL);
    lw_json_string(call->json, "file", lw_pack_level(pack, index).file);
    lw_json_string(call->json, "name", level ? lw_level_about(level)->name : "");
    lw_json_string(call->json, "verdict", verdicts[status]);
    lw_json_string(call->json, "message", status == LW_NO ? "it cannot be won" : fault.message);
    lw_json_end_object(call->json);
    lw_level_destroy(level);
}

/* Of one part of the levels, given by its number from 0 and how many there are. */
lw_status web_export_verdicts(web_call *call) {
    lw_pack *pack;
    LW_TRY(web_pack(call, 0, &pack));
    lw_json_array(call->json, NULL);
    int64_t levels = lw_pack_about(pack).level_count;
    int64_t part = web_int(call, 1), parts = web_int(call, 2);
    for (int i = (int)(levels * part / parts); i < levels * (part + 1) / parts; i++) {
        write_verdict(call, pack, i);
    }
    lw_json_end_array(call->json);
    lw_pack_destroy(pack);
    return LW_OK;
}

static lw_status read_log(const web_call *call, int index, lw_log **log) {
    lw_span text = web_span(call, index);
    return lw_log_read(text.at, text.size, log, call->error);
}

lw_status web_log_add(web_call *call) {
    lw_log *log;
    LW_TRY(read_log(call, 0, &log));
    lw_deed deed = {(lw_deed_type)web_int(call, 5), web_int(call, 6), web_text(call, 7)};
    lw_status status = lw_log_sign(log, web_text(call, 1), web_text(call, 2), call->error);
    if (status == LW_OK) {
        status = lw_log_add(log, web_text(call, 3), web_text(call, 4), deed, call->error);
    }
    if (status == LW_OK) {
        web_answer_text(call, lw_log_write(log));
    }
    lw_log_destroy(log);
    return status;
}

lw_status web_log_about(web_call *call) {
    lw_log *log;
    size_t levels;
    LW_TRY(read_log(call, 0, &log));
    lw_log_info info = lw_log_about(log);
    lw_log_visits(log, &levels);
    lw_json_object(call->json, NULL);
    lw_json_string(call->json, "tester", *info.tester ? info.tester : NULL);
    lw_json_string(call->json, "game", info.game);
    lw_json_uint(call->json, "levels", levels);
    lw_json_uint(call->json, "deeds", info.deed_count);
    lw_json_end_object(call->json);
    lw_log_destroy(log);
    return LW_OK;
}

/* Which of the logs, which follow the pack, is the first of that game; or null. */
lw_status web_log_find(web_call *call) {
    lw_pack *pack;
    LW_TRY(web_pack(call, 0, &pack));
    int found = -1;
    for (int i = 1; i < call->arg_count && found < 0; i++) {
        lw_log *log;
        if (read_log(call, i, &log) == LW_OK && lw_log_is_of(log, pack)) {
            found = i - 1;
        }
        lw_log_destroy(log);
    }
    lw_json_int_or_null(call->json, NULL, found);
    lw_pack_destroy(pack);
    return LW_OK;
}

static lw_status add_logs(const web_call *call, lw_playtest *playtest) {
    size_t count = (size_t)call->arg_count - 1;
    lw_log **logs = calloc(count + 1, sizeof(lw_log *));
    if (!logs) {
        return lw_fail_memory(call->error);
    }
    lw_status status = LW_OK;
    for (size_t i = 0; i < count && status == LW_OK; i++) {
        status = read_log(call, (int)i + 1, &logs[i]);
    }
    for (size_t i = 0; i < count && status == LW_OK; i++) {
        if (!lw_log_is_superseded(logs, count, i)) {
            status = lw_playtest_add(playtest, logs[i], call->job, call->error);
        }
    }
    for (size_t i = 0; i < count; i++) {
        lw_log_destroy(logs[i]);
    }
    free(logs);
    return status;
}

lw_status web_playtest(web_call *call) {
    lw_pack *pack = NULL;
    if (web_span(call, 0).size) {
        LW_TRY(web_pack(call, 0, &pack));
    }
    lw_playtest *playtest = lw_playtest_create(call->registry, pack);
    lw_status status = playtest ? add_logs(call, playtest) : lw_fail_memory(call->error);
    if (status == LW_OK) {
        web_answer(call, lw_playtest_json(playtest));
    }
    lw_playtest_destroy(playtest);
    lw_pack_destroy(pack);
    return status;
}

/* Share links, exported games and playtest logs. */
#include "calls.h"
#include "play/export.h"

lw_status web_share_write(web_call *call) {
    char *code;
    LW_TRY(lw_share_write(web_text(call, 0), web_text(call, 1), &code, call->error));
    return web_answer_text(call, code);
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
    LW_TRY(web_pack(call, 1, &pack));
    web_answer_text(
        call, lw_export_page(web_text(call, 0), lw_pack_about(pack).title, web_span(call, 2)));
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
    lw_deed deed = {(lw_deed_type)web_int(call, 3), web_int(call, 4), web_text(call, 5)};
    lw_status status = lw_log_add(log, web_text(call, 1), web_text(call, 2), deed, call->error);
    if (status == LW_OK) {
        web_answer_text(call, lw_log_write(log));
    }
    lw_log_destroy(log);
    return status;
}

lw_status web_playtest(web_call *call) {
    lw_pack *pack = NULL;
    if (web_span(call, 0).size) {
        LW_TRY(web_pack(call, 0, &pack));
    }
    lw_playtest *playtest = lw_playtest_create(call->registry, pack);
    lw_status status = playtest ? LW_OK : lw_fail_memory(call->error);
    for (int i = 1; i < call->arg_count && status == LW_OK; i++) {
        lw_log *log;
        status = read_log(call, i, &log);
        if (status == LW_OK) {
            status = lw_playtest_add(playtest, log, call->job, call->error);
        }
        lw_log_destroy(log);
    }
    if (status == LW_OK) {
        web_answer(call, lw_playtest_json(playtest));
    }
    lw_playtest_destroy(playtest);
    lw_pack_destroy(pack);
    return status;
}

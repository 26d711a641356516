/* Packs and saves. Saves go in and out as text, so the page's storage is their only copy. The
 * first two arguments of each save_ call are the game's identity and the save. */
#include "calls.h"
#include "explain.h"

static lw_status read_save(const web_call *call, int index, lw_save **save) {
    lw_span text = web_span(call, index + 1);
    return lw_save_read(web_text(call, index), text.at, text.size, save, call->error);
}

static lw_status answer_with_save(web_call *call, lw_save *save, lw_status status) {
    if (status <= LW_NO) {
        web_answer_text(call, lw_save_write(save));
    }
    lw_save_destroy(save);
    return status;
}

lw_status web_save_win(web_call *call) {
    lw_save *save;
    lw_level *level = NULL;
    LW_TRY(read_save(call, 0, &save));
    lw_status status = web_level(call, 3, &level);
    if (status == LW_OK) {
        lw_par par = {web_int(call, 5), web_int(call, 6)};
        status = lw_save_win(save, web_text(call, 2), level, web_text(call, 4), par, call->job,
                             call->error);
    }
    lw_level_destroy(level);
    return answer_with_save(call, save, status);
}

lw_status web_save_draft(web_call *call) {
    lw_save *save;
    LW_TRY(read_save(call, 0, &save));
    return answer_with_save(call, save,
                            lw_save_draft(save, web_text(call, 2), web_text(call, 3), call->error));
}

lw_status web_save_merge(web_call *call) {
    lw_save *save, *other;
    lw_pack *pack = NULL;
    LW_TRY(read_save(call, 0, &save));
    lw_status status = read_save(call, 2, &other);
    if (status == LW_OK && web_span(call, 4).size) {
        status = web_pack(call, 4, &pack);
    }
    if (status == LW_OK) {
        status = lw_save_merge(save, other, pack, call->registry, call->job, call->error);
    }
    lw_pack_destroy(pack);
    lw_save_destroy(other);
    return answer_with_save(call, save, status);
}

lw_status web_save_review(web_call *call) {
    lw_save *save;
    lw_pack *pack = NULL;
    LW_TRY(read_save(call, 0, &save));
    lw_status status = web_pack(call, 2, &pack);
    if (status == LW_OK) {
        status = lw_save_review(save, pack, call->registry, call->job, call->error);
    }
    lw_pack_destroy(pack);
    return answer_with_save(call, save, status);
}

static void write_record(lw_json *json, lw_record record, bool open) {
    bool solved = record.shortest.commands;
    lw_json_object(json, NULL);
    lw_json_bool(json, "open", open);
    lw_json_string(json, "shortest", record.shortest.commands);
    lw_json_string(json, "outdated", solved ? NULL : record.outdated[0]);
    lw_json_string(json, "draft", record.draft);
    lw_json_uint(json, "medals", record.medals);
    lw_json_bool(json, "needs_par", solved && !record.par_level);
    lw_json_end_object(json);
}

lw_status web_save_record(web_call *call) {
    lw_save *save;
    LW_TRY(read_save(call, 0, &save));
    write_record(call->json, lw_save_record(save, web_text(call, 2)), true);
    lw_save_destroy(save);
    return LW_OK;
}

static void write_standing(lw_json *json, const lw_save *save, const lw_pack *pack, int after,
                           bool replaying) {
    bool open[LW_MAX_PACK_LEVELS];
    lw_save_open_levels(save, pack, open);
    lw_json_object(json, NULL);
    lw_json_int_or_null(json, "next", lw_save_next(save, pack, after));
    lw_json_int_or_null(json, "onward", lw_save_onward(save, pack, after, replaying));
    lw_json_int(json, "gone", lw_save_gone(save, pack));
    lw_json_array(json, "levels");
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        write_record(json, lw_save_record(save, lw_pack_level(pack, i).file), open[i]);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

lw_status web_save_standing(web_call *call) {
    lw_save *save;
    lw_pack *pack = NULL;
    LW_TRY(read_save(call, 0, &save));
    lw_status status = web_pack(call, 2, &pack);
    if (status == LW_OK) {
        write_standing(call->json, save, pack, (int)web_int(call, 3), web_int(call, 4));
    }
    lw_pack_destroy(pack);
    lw_save_destroy(save);
    return status;
}

/* A level that does not load is listed all the same, and says why when it is opened. */
static void write_card(const web_call *call, const lw_pack *pack, int index) {
    lw_level *level = NULL;
    lw_pack_load(pack, index, call->registry, &level, NULL);
    lw_json_object(call->json, NULL);
    if (level) {
        lw_json_string(call->json, "name", lw_level_about(level)->name);
        lw_json_uint(call->json, "offers", lw_medals_of(level));
        lw_json_int_or_null(call->json, "budget", lw_level_about(level)->budget);
        lw_json_int_or_null(call->json, "ticks", lw_level_about(level)->ticks);
        web_json_legend(call->json, level);
    }
    lw_json_end_object(call->json);
    lw_level_destroy(level);
}

lw_status web_game_pack(web_call *call) {
    lw_pack *pack;
    LW_TRY(web_pack(call, 0, &pack));
    lw_json_object(call->json, NULL);
    lw_json_pack(call->json, "contents", pack);
    lw_json_string(call->json, "identity", lw_pack_identity(pack));
    lw_json_array(call->json, "cards");
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        write_card(call, pack, i);
    }
    lw_json_end_array(call->json);
    lw_json_end_object(call->json);
    lw_pack_destroy(pack);
    return LW_OK;
}

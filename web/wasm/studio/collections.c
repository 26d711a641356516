/* A PuzzleScript game or a Sokoban collection. Each call starts with its file's name and text. */
#include "calls.h"
#include "loopwright/collection.h"

static lw_collection collection_of(const web_call *call) {
    lw_span text = web_span(call, 1);
    return lw_collection_of(call->registry, web_text(call, 0), text.at, text.size);
}

lw_status web_collection_source(web_call *call) {
    lw_collection collection = collection_of(call);
    if (collection.format == LW_NO_COLLECTION) {
        return LW_NO;
    }
    return web_answer_text(call, lw_collection_source(&collection));
}

lw_status web_collection_outline(web_call *call) {
    lw_collection collection = collection_of(call);
    lw_pack *pack;
    LW_TRY(lw_collection_pack(&collection, &pack, call->error));
    lw_json_object(call->json, NULL);
    lw_json_bool(call->json, "is_game", collection.format != LW_SOKOBAN);
    lw_json_string(call->json, "title", lw_pack_about(pack).title);
    lw_json_array(call->json, "levels");
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        lw_json_string(call->json, NULL, lw_pack_level(pack, i).text);
    }
    lw_json_end_array(call->json);
    lw_json_end_object(call->json);
    lw_pack_destroy(pack);
    return LW_OK;
}

lw_status web_collection_bundle(web_call *call) {
    lw_collection collection = collection_of(call);
    lw_pack *pack;
    LW_TRY(lw_collection_pack(&collection, &pack, call->error));
    char *text = lw_pack_write(pack, true);
    lw_pack_destroy(pack);
    return web_answer_text(call, text);
}

static lw_status answer_saved(web_call *call, int level, lw_draft *draft, lw_status status) {
    lw_collection collection = collection_of(call);
    char *saved = NULL;
    if (status == LW_OK) {
        status = lw_collection_save(&collection, level, draft, &saved, call->error);
    }
    lw_draft_destroy(draft);
    return status == LW_OK ? web_answer_text(call, saved) : status;
}

lw_status web_collection_save(web_call *call) {
    lw_span text = web_span(call, 3);
    lw_draft *draft;
    LW_TRY(lw_draft_read(call->registry, text.at, text.size, &draft, call->error));
    return answer_saved(call, (int)web_int(call, 2), draft, LW_OK);
}

/* The new level starts as another's map and limits, without what was said of that puzzle. */
lw_status web_collection_add(web_call *call) {
    static const char *const own_keys[] = {"name",   "hint",     "point", "solution",
                                           "routes", "requires", "locked"};
    lw_collection collection = collection_of(call);
    lw_draft *draft;
    LW_TRY(lw_collection_read(&collection, (int)web_int(call, 2), &draft, NULL, call->error));
    lw_status status = LW_OK;
    for (size_t i = 0; i < sizeof own_keys / sizeof *own_keys; i++) {
        while (status == LW_OK && lw_draft_get(draft, own_keys[i], 0)) {
            status = lw_draft_unset(draft, own_keys[i], 0, call->error);
        }
    }
    return answer_saved(call, LW_PACK_END, draft, status);
}

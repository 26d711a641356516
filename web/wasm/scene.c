#include "scene.h"

#include "calls.h"
#include "play/board.h"

lw_status web_json_preview(lw_json *json, const char *key, const lw_draft *draft, lw_error *error) {
    lw_level *level;
    LW_TRY(lw_level_preview(draft, &level, error));
    lw_json_object(json, key);
    lw_json_ground(json, "ground", level);
    lw_json_pieces(json, level, lw_level_start(level));
    lw_json_end_object(json);
    lw_level_destroy(level);
    return LW_OK;
}

lw_status web_preview(web_call *call) {
    lw_span text = web_span(call, 0);
    lw_draft *draft;
    LW_TRY(lw_draft_read(call->registry, text.at, text.size, &draft, call->error));
    lw_status status = web_json_preview(call->json, NULL, draft, call->error);
    lw_draft_destroy(draft);
    return status;
}

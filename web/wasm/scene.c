#include "scene.h"

#include "calls.h"
#include "play/board.h"

static void explain(lw_json *json, lw_look look, const lw_kind **seen, int *count) {
    for (int i = 0; i < *count; i++) {
        if (seen[i] == look.kind) {
            return;
        }
    }
    if (look.kind) {
        seen[(*count)++] = look.kind;
        lw_json_object(json, NULL);
        lw_json_look(json, "look", look);
        lw_json_string(json, "category", lw_category_name(look.kind->category));
        lw_json_string(json, "summary", look.kind->summary);
        lw_json_end_object(json);
    }
}

void web_json_legend(lw_json *json, const lw_level *level) {
    const lw_level_info *about = lw_level_about(level);
    const void *start = lw_level_start(level);
    const lw_kind *seen[LW_MAX_KINDS];
    int count = 0;
    lw_json_array(json, "legend");
    for (int actor = about->actor_count - 1; actor >= 0; actor--) {
        explain(json, lw_state_actor(level, start, actor), seen, &count);
    }
    for (int i = 0; i < about->width * about->height; i++) {
        lw_cell cell = lw_cell_at(i % about->width, i / about->width);
        explain(json, lw_state_tile(level, start, cell), seen, &count);
    }
    for (int i = 0; i < about->palette_size; i++) {
        lw_look look = {about->palette[i].kind, NULL, LW_NO_DIRECTION, -1, LW_NOWHERE};
        explain(json, look, seen, &count);
    }
    lw_json_end_array(json);
}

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

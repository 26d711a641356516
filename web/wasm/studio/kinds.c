/* What the palette and the inspector are built from. */
#include "calls.h"
#include "scene.h"

lw_status web_editor_ruleset(web_call *call) {
    const lw_registry *registry = lw_draft_registry(lw_editor_now(web_handle(call, 0)).draft);
    lw_json_object(call->json, NULL);
    lw_json_bool(call->json, "walks", lw_registry_ruleset(registry)->mode == LW_MODE_WALK);
    lw_json_kinds(call->json, "kinds", registry);
    lw_json_end_object(call->json);
    return LW_OK;
}

/* A piece is drawn as it would look alone on a map. */
static lw_status write_scene(web_call *call, const lw_draft *draft, const lw_piece *piece) {
    lw_draft *alone = lw_draft_create(lw_draft_registry(draft));
    lw_status status =
        alone ? lw_draft_resize(alone, 1, 1, 0, 0, call->error) : lw_fail_memory(call->error);
    if (status == LW_OK) {
        status = lw_draft_put_piece(alone, lw_cell_at(0, 0), piece->text, call->error);
    }
    if (status == LW_OK) {
        status = web_json_preview(call->json, "scene", alone, call->error);
    }
    lw_draft_destroy(alone);
    return status;
}

static lw_status write_piece(web_call *call, const lw_draft *draft, const lw_piece *piece) {
    lw_json_object(call->json, NULL);
    lw_json_string(call->json, "kind", piece->kind->name);
    lw_json_int(call->json, "layer", piece->layer);
    lw_json_object(call->json, "options");
    for (int i = 0; i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        lw_json_string(call->json, piece->kind->options[i].name, piece->option[i]);
    }
    lw_json_end_object(call->json);
    LW_TRY(write_scene(call, draft, piece));
    lw_json_end_object(call->json);
    return LW_OK;
}

lw_status web_editor_brush(web_call *call) {
    const lw_piece *piece;
    LW_TRY(lw_editor_brush(web_handle(call, 0), web_text(call, 1), &piece, call->error));
    return write_piece(call, lw_editor_now(web_handle(call, 0)).draft, piece);
}

lw_status web_editor_cell(web_call *call) {
    const lw_editor *editor = web_handle(call, 0);
    const lw_draft *draft = lw_editor_now(editor).draft;
    lw_cell cell = lw_cell_at((int)web_int(call, 1), (int)web_int(call, 2));
    lw_json_object(call->json, NULL);
    lw_json_int(call->json, "top", lw_editor_top_layer(editor, cell));
    lw_json_array(call->json, "pieces");
    lw_stack stack = lw_draft_stack(draft, cell);
    for (int i = stack.count - 1; i >= 0; i--) {
        LW_TRY(write_piece(call, draft, stack.pieces[i]));
    }
    lw_json_end_array(call->json);
    lw_json_end_object(call->json);
    return LW_OK;
}

/* The rules that a `mode` and a `commands` line come to, whatever state the map is in. */
lw_status web_palette(web_call *call) {
    lw_buffer text = {0};
    static const char *const keys[] = {"mode", "commands"};
    for (int i = 0; i < 2; i++) {
        if (*web_text(call, i)) {
            lw_buffer_format(&text, "%s: %s\n", keys[i], web_text(call, i));
        }
    }
    lw_buffer_text(&text, "map:\n@e\n");
    lw_level *level;
    lw_status status =
        text.failed ? lw_fail_memory(call->error)
                    : lw_level_read(call->registry, text.text, text.size, &level, call->error);
    lw_buffer_release(&text);
    LW_TRY(lw_locate(status, call->error, 0, 0));
    const lw_level_info *about = lw_level_about(level);
    lw_json_array(call->json, NULL);
    for (int i = 0; i < about->palette_size; i++) {
        lw_json_object(call->json, NULL);
        lw_json_string(call->json, "name", about->palette[i].kind->name);
        lw_json_int(call->json, "cost", about->palette[i].cost);
        lw_json_end_object(call->json);
    }
    lw_json_end_array(call->json);
    lw_level_destroy(level);
    return LW_OK;
}

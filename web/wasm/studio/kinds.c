/* What the palette and the inspector are built from. */
#include "calls.h"
#include "scene.h"

static void write_options(lw_json *json, const lw_kind *kind) {
    lw_json_array(json, "options");
    for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        const lw_option *option = &kind->options[i];
        lw_json_object(json, NULL);
        lw_json_string(json, "name", option->name);
        lw_json_string(json, "type", lw_option_type_name(option->type));
        lw_json_string(json, "fallback", option->fallback);
        lw_json_array(json, "choices");
        for (const char *const *choice = option->choices; choice && *choice; choice++) {
            lw_json_string(json, NULL, *choice);
        }
        lw_json_end_array(json);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

lw_status web_kinds(web_call *call) {
    lw_json *json = call->json;
    lw_json_array(json, NULL);
    for (int i = 0; i < lw_registry_count(call->registry); i++) {
        const lw_kind *kind = lw_registry_kind(call->registry, i);
        lw_json_object(json, NULL);
        lw_json_string(json, "name", kind->name);
        lw_json_string(json, "category", lw_category_name(kind->category));
        lw_json_string(json, "role", kind->category == LW_ACTOR ? lw_role_name(kind->role) : NULL);
        lw_json_string(json, "summary", kind->summary ? kind->summary : "");
        lw_json_bool(json, "solid", kind->flags & LW_SOLID);
        /* Scenery: nothing happens on it or because of it. */
        lw_json_bool(json, "plain",
                     kind->category == LW_TILE && !kind->setup && !kind->blocks && !kind->enter &&
                         !kind->leave && !kind->harm && !kind->carry);
        write_options(json, kind);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
    return LW_OK;
}

/* A piece is drawn as it would look alone on a map. */
static lw_status write_scene(web_call *call, const lw_piece *piece) {
    lw_draft *alone = lw_draft_create(call->registry);
    lw_status status =
        alone ? lw_draft_resize(alone, 1, 1, 0, 0, call->error) : lw_fail_memory(call->error);
    if (status == LW_OK) {
        bool actor = piece->kind->category == LW_ACTOR;
        status = lw_draft_put(alone, lw_cell_at(0, 0), actor ? NULL : piece->text,
                              actor ? piece->text : NULL, call->error);
    }
    if (status == LW_OK) {
        status = web_json_preview(call->json, "scene", alone, call->error);
    }
    lw_draft_destroy(alone);
    return status;
}

static lw_status write_piece(web_call *call, const char *key, const lw_piece *piece) {
    if (!piece) {
        lw_json_null(call->json, key);
        return LW_OK;
    }
    lw_json_object(call->json, key);
    lw_json_string(call->json, "kind", piece->kind->name);
    lw_json_object(call->json, "options");
    for (int i = 0; i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        lw_json_string(call->json, piece->kind->options[i].name, piece->option[i]);
    }
    lw_json_end_object(call->json);
    LW_TRY(write_scene(call, piece));
    lw_json_end_object(call->json);
    return LW_OK;
}

lw_status web_editor_brush(web_call *call) {
    const lw_piece *piece;
    LW_TRY(lw_editor_brush(web_handle(call, 0), web_text(call, 1), &piece, call->error));
    return write_piece(call, NULL, piece);
}

lw_status web_editor_cell(web_call *call) {
    const lw_editor *editor = web_handle(call, 0);
    const lw_draft *draft = lw_editor_now(editor).draft;
    lw_cell cell = lw_cell_at((int)web_int(call, 1), (int)web_int(call, 2));
    lw_json_object(call->json, NULL);
    lw_json_int(call->json, "depth", lw_editor_depth_at(editor, cell));
    LW_TRY(write_piece(call, "tile", lw_draft_tile(draft, cell)));
    LW_TRY(write_piece(call, "actor", lw_draft_actor(draft, cell)));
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

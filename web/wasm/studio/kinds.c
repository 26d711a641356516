/* What the palette and the inspector are built from. */
#include "calls.h"
#include "scene.h"

static void write_rules(lw_json *json, const lw_named_rule *rules) {
    if (!rules) {
        return;
    }
    lw_json_array(json, "rules");
    for (const lw_named_rule *rule = rules; rule->name; rule++) {
        lw_json_object(json, NULL);
        lw_json_string(json, "name", rule->name);
        lw_json_string(json, "text", rule->text);
        lw_json_int(json, "line", rule->line);
        lw_json_bool(json, "matters", rule->matters);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

lw_status web_editor_ruleset(web_call *call) {
    const lw_registry *registry = lw_draft_registry(lw_editor_now(web_handle(call, 0)).draft);
    lw_json_object(call->json, NULL);
    lw_json_bool(call->json, "walks", lw_registry_ruleset(registry)->mode == LW_MODE_WALK);
    lw_json_kinds(call->json, "kinds", registry);
    write_rules(call->json, lw_registry_ruleset(registry)->rules);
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

/* A level with only the `mode` and `commands` of the editor's, on the least map that loads. */
static lw_status load_probe(web_call *call, const lw_draft *draft, lw_level **level) {
    static const char *const keys[] = {"mode", "commands"};
    static const char room[] = "map:\n@e\n";
    const lw_registry *registry = lw_draft_registry(draft);
    lw_draft *probe = NULL;
    lw_status status;
    if (registry == call->registry) {
        status = lw_draft_read(registry, room, sizeof room - 1, &probe, call->error);
    } else {
        probe = lw_draft_create(registry);
        status =
            probe ? lw_draft_resize(probe, 1, 1, 0, 0, call->error) : lw_fail_memory(call->error);
        if (status == LW_OK) {
            status = lw_draft_put_stack(probe, lw_cell_at(0, 0),
                                        lw_registry_ruleset(registry)->ground, call->error);
        }
    }
    for (int i = 0; i < 2 && status == LW_OK; i++) {
        const char *value = lw_draft_get(draft, keys[i], 0);
        status = value && *value ? lw_draft_set(probe, keys[i], value, call->error) : LW_OK;
    }
    if (status != LW_OK) {
        lw_draft_destroy(probe);
        return status;
    }
    return lw_level_adopt(probe, level, call->error);
}

/* What the level's `mode` and `commands` come to, whatever state its map is in. */
lw_status web_palette(web_call *call) {
    lw_level *level;
    LW_TRY(load_probe(call, lw_editor_now(web_handle(call, 0)).draft, &level));
    const lw_level_info *about = lw_level_about(level);
    lw_json_array(call->json, NULL);
    for (int i = 0; i < about->palette_size; i++) {
        lw_json_object(call->json, NULL);
        lw_json_string(call->json, "name", about->palette[i].name);
        lw_json_int(call->json, "cost", about->palette[i].cost);
        lw_json_end_object(call->json);
    }
    lw_json_end_array(call->json);
    lw_level_destroy(level);
    return LW_OK;
}

/* The mark of a colour in a level that has no other. */
lw_status web_colour_mark(web_call *call) {
    lw_buffer text = {0};
    lw_buffer_format(&text, "commands: up@%s\nmap:\n@e\n", web_text(call, 0));
    lw_level *level = NULL;
    if (!text.failed) {
        lw_level_read(call->registry, text.text, text.size, &level, NULL);
    }
    lw_json_int_or_null(call->json, NULL, level ? lw_level_about(level)->palette[0].mark : -1);
    lw_level_destroy(level);
    lw_buffer_release(&text);
    return LW_OK;
}

/* The editor's calls. Their types are in src/studio/calls.ts. */
#include "base/memory.h"
#include "calls.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>

/* An edit's own arguments follow the editor, the group and the edit's name. */
enum { FIRST = 3 };

enum { MOST_CELLS_DRAWN = 256 * 256 };

static int number(const web_call *call, int index) {
    return (int)web_int(call, FIRST + index);
}

static const char *word(const web_call *call, int index) {
    return web_text(call, FIRST + index);
}

static lw_cell cell(const web_call *call, int index) {
    return lw_cell_at(number(call, index), number(call, index + 1));
}

static lw_rect rect(const web_call *call) {
    return (lw_rect){number(call, 0), number(call, 1), number(call, 2), number(call, 3)};
}

static lw_stroke stroke(const web_call *call) {
    return (lw_stroke){(lw_stroke_shape)number(call, 0), cell(call, 1), cell(call, 3)};
}

static bool is(const web_call *call, const char *edit) {
    return strcmp(web_text(call, FIRST - 1), edit) == 0;
}

static lw_status edit_map(lw_editor *editor, const web_call *call) {
    lw_error *error = call->error;
    if (is(call, "paint")) {
        return lw_editor_paint(editor, stroke(call), word(call, 5), error);
    }
    if (is(call, "erase")) {
        return lw_editor_erase(editor, stroke(call), number(call, 5), error);
    }
    if (is(call, "option")) {
        return lw_editor_set_option(editor, cell(call, 0), number(call, 2), word(call, 3),
                                    word(call, 4), error);
    }
    if (is(call, "delete")) {
        return lw_editor_delete(editor, error);
    }
    if (is(call, "move")) {
        return lw_editor_move(editor, number(call, 0), number(call, 1), error);
    }
    if (is(call, "paste")) {
        return lw_editor_paste(editor, word(call, 0), cell(call, 1), error);
    }
    if (is(call, "transform")) {
        return lw_editor_transform(editor, number(call, 0), number(call, 1), error);
    }
    if (is(call, "resize")) {
        return lw_editor_resize(editor, rect(call), error);
    }
    if (is(call, "lock")) {
        return lw_editor_lock(editor, rect(call), number(call, 4), error);
    }
    if (is(call, "trim")) {
        return lw_editor_trim(editor, error);
    }
    if (is(call, "insert")) {
        return lw_editor_insert_line(editor, number(call, 0), number(call, 1), error);
    }
    if (is(call, "remove")) {
        return lw_editor_remove_line(editor, number(call, 0), number(call, 1), error);
    }
    return lw_fail(error, LW_E_UNKNOWN_NAME, "there is no edit '%s'", web_text(call, FIRST - 1));
}

static lw_status edit(lw_editor *editor, const web_call *call) {
    if (is(call, "undo")) {
        return lw_editor_undo(editor) ? LW_OK : LW_NO;
    }
    if (is(call, "redo")) {
        return lw_editor_redo(editor) ? LW_OK : LW_NO;
    }
    if (is(call, "select")) {
        lw_editor_select(editor, rect(call));
        return LW_OK;
    }
    if (is(call, "type")) {
        return lw_editor_type(editor, word(call, 0), web_span(call, FIRST).size, call->error);
    }
    if (is(call, "revert")) {
        return lw_editor_revert_text(editor, call->error);
    }
    if (is(call, "key")) {
        return lw_editor_set_key(editor, word(call, 0), word(call, 1), call->error);
    }
    return edit_map(editor, call);
}

/* A scene is sent whole after each edit, so a map too large for that gets an empty one. */
static lw_status write_scene(web_call *call, const lw_draft *draft) {
    bool oversized = lw_draft_width(draft) * lw_draft_height(draft) > MOST_CELLS_DRAWN;
    lw_json_bool(call->json, "oversized", oversized);
    lw_draft *empty = lw_draft_create(lw_draft_registry(draft));
    lw_status status =
        empty ? web_json_preview(call->json, "scene", oversized ? empty : draft, call->error)
              : lw_fail_memory(call->error);
    lw_draft_destroy(empty);
    return status;
}

static void write_locked(lw_json *json, const lw_editor *editor, const lw_draft *draft) {
    int width = lw_draft_width(draft);
    int cells = lw_draft_get(draft, "locked", 0) ? width * lw_draft_height(draft) : 0;
    lw_json_array(json, "locked");
    for (int i = 0; cells <= MOST_CELLS_DRAWN && i < cells; i++) {
        if (lw_editor_is_locked(editor, lw_cell_at(i % width, i / width))) {
            lw_json_array(json, NULL);
            lw_json_int(json, NULL, i % width);
            lw_json_int(json, NULL, i / width);
            lw_json_end_array(json);
        }
    }
    lw_json_end_array(json);
}

static lw_status write_view(web_call *call, const lw_editor *editor) {
    lw_json *json = call->json;
    lw_editor_view view = lw_editor_now(editor);
    lw_json_object(json, NULL);
    web_json_handle(json, "editor", editor);
    lw_json_string(json, "text", view.text);
    if (view.mistake) {
        lw_json_error(json, "mistake", view.mistake);
        lw_json_bool(json, "revertible", view.readable);
    }
    if (view.selection.width > 0) {
        lw_json_object(json, "selection");
        lw_json_int(json, "x", view.selection.x);
        lw_json_int(json, "y", view.selection.y);
        lw_json_int(json, "width", view.selection.width);
        lw_json_int(json, "height", view.selection.height);
        lw_json_end_object(json);
    }
    lw_json_array(json, "origin");
    lw_json_int(json, NULL, view.origin.x);
    lw_json_int(json, NULL, view.origin.y);
    lw_json_end_array(json);
    lw_json_int(json, "top", view.top);
    lw_json_string(json, "undo", view.undo);
    lw_json_string(json, "redo", view.redo);
    lw_json_array(json, "keys");
    for (int i = 0; i < lw_draft_entry_count(view.draft); i++) {
        lw_json_array(json, NULL);
        lw_json_string(json, NULL, lw_draft_entry_key(view.draft, i));
        lw_json_string(json, NULL, lw_draft_entry_value(view.draft, i));
        lw_json_end_array(json);
    }
    lw_json_end_array(json);
    write_locked(json, editor, view.draft);
    LW_TRY(write_scene(call, view.draft));
    lw_json_end_object(json);
    return LW_OK;
}

lw_status web_editor_open(web_call *call) {
    lw_span text = web_span(call, 0);
    lw_editor *editor;
    LW_TRY(lw_editor_create(call->registry, text.at, text.size, &editor, call->error));
    lw_status status = write_view(call, editor);
    if (status != LW_OK) {
        lw_editor_destroy(editor);
    }
    return status;
}

lw_status web_editor_close(web_call *call) {
    lw_editor_destroy(web_handle(call, 0));
    return LW_OK;
}

lw_status web_editor_edit(web_call *call) {
    lw_editor *editor = web_handle(call, 0);
    lw_editor_group(editor, (uint32_t)web_int(call, 1));
    lw_status status = edit(editor, call);
    return status == LW_OK || status == LW_NO ? write_view(call, editor) : status;
}

lw_status web_editor_copy(web_call *call) {
    char *text = lw_editor_copy(web_handle(call, 0));
    lw_json_string(call->json, NULL, text);
    lw_free(text);
    return LW_OK;
}

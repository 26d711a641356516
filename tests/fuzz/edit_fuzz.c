/* The input is a level, then a piece and then cells to paste, with a form feed after each. */
#include "support/support.h"

#include "base/text.h"

static void check_text_is_readable(const lw_editor *editor) {
    lw_editor_view view = lw_editor_now(editor);
    lw_draft *draft = NULL;
    lw_status status = lw_draft_read(test_registry(), view.text, strlen(view.text), &draft, NULL);
    if ((status == LW_OK) != (view.mistake == NULL)) {
        abort();
    }
    lw_draft_destroy(draft);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_span level = {(const char *)data, size};
    lw_span piece = {"", 0};
    lw_span cells = piece;
    lw_span_split(level, '\f', &level, &piece);
    lw_span_split(piece, '\f', &piece, &cells);
    lw_editor *editor;
    if (lw_editor_create(test_registry(), level.at, level.size, &editor, NULL) != LW_OK) {
        return 0;
    }
    char *brush = strndup(piece.at, piece.size);
    char *pasted = strndup(cells.at, cells.size);
    lw_stroke stroke = {(lw_stroke_shape)(size % 4), lw_cell_at(-1, 2), lw_cell_at(1, 1)};
    lw_editor_paint(editor, stroke, brush, NULL);
    check_text_is_readable(editor);
    lw_editor_set_option(editor, stroke.to, 0, "channel", brush, NULL);
    lw_editor_set_key(editor, "solution", pasted, NULL);
    lw_editor_paste(editor, pasted, lw_cell_at(2, -1), NULL);
    lw_editor_transform(editor, 1, true, NULL);
    check_text_is_readable(editor);
    lw_editor_delete(editor, NULL);
    lw_editor_trim(editor, NULL);
    do {
        check_text_is_readable(editor);
    } while (lw_editor_undo(editor));
    if (!lw_span_equals(level, lw_editor_now(editor).text)) {
        abort();
    }
    free(brush);
    free(pasted);
    lw_editor_destroy(editor);
    return 0;
}

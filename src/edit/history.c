/* The editor's steps. Each is a whole copy of the level, so undo cannot drift from what was. */
#include "edit/editor.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void release_step(lw_edit_step *step) {
    lw_draft_destroy(step->canvas.draft);
    free(step->text);
    free(step->mistake);
    free(step->readable);
}

void lw_floating_release(lw_floating *floating) {
    lw_draft_destroy(floating->under.draft);
    lw_draft_destroy(floating->cells);
    *floating = (lw_floating){0};
}

static void forget_oldest(lw_editor *editor) {
    size_t bytes = 0;
    size_t kept = 0;
    while (kept < editor->count && kept <= LW_MAX_UNDO_STEPS) {
        bytes += editor->steps[editor->count - 1 - kept].bytes;
        if (kept >= 2 && bytes > LW_MAX_UNDO_BYTES) {
            break;
        }
        kept++;
    }
    size_t dropped = editor->count - kept;
    for (size_t i = 0; i < dropped; i++) {
        release_step(&editor->steps[i]);
    }
    memmove(editor->steps, editor->steps + dropped, kept * sizeof *editor->steps);
    editor->count = kept;
    editor->now = kept - 1;
}

/* Takes the step over, even when it fails. */
static lw_status push(lw_editor *editor, lw_edit_step step, lw_error *error) {
    if (!step.text || !step.canvas.draft ||
        !LW_RESERVE(editor->steps, editor->capacity, editor->now + 2)) {
        release_step(&step);
        return lw_fail_memory(error);
    }
    lw_rect map = lw_map_bounds(step.canvas.draft);
    step.bytes = 2 * strlen(step.text) + (size_t)map.width * (size_t)map.height * sizeof(uint16_t);

    bool joins = editor->group != 0 && editor->group == editor->open_group;
    size_t place = joins ? editor->now : editor->now + 1;
    while (editor->count > place) {
        release_step(&editor->steps[--editor->count]);
    }
    editor->steps[editor->count++] = step;
    editor->open_group = editor->group;
    forget_oldest(editor);
    return LW_OK;
}

lw_status lw_edit_begin(const lw_editor *editor, lw_canvas *canvas, lw_error *error) {
    const lw_error *mistake = editor->steps[editor->now].mistake;
    if (mistake) {
        return lw_fail_at(error, mistake->code, mistake->line, mistake->column,
                          "mend the text first: %s", mistake->message);
    }
    return lw_canvas_copy(lw_editor_canvas(editor), canvas, error);
}

/* Compares drafts, since typed text may be spelt otherwise than the writer spells it. */
static lw_status is_unchanged(const lw_editor *editor, const lw_edit_step *step, bool *same,
                              lw_error *error) {
    const lw_canvas *old = lw_editor_canvas(editor);
    char *old_text = lw_draft_write(old->draft);
    if (!old_text || !step->text) {
        free(old_text);
        return lw_fail_memory(error);
    }
    lw_rect shapes[] = {lw_map_bounds(old->draft), lw_map_content(old->draft),
                        lw_map_bounds(step->canvas.draft), lw_map_content(step->canvas.draft)};
    *same =
        strcmp(old_text, step->text) == 0 && memcmp(shapes, shapes + 2, 2 * sizeof *shapes) == 0;
    free(old_text);
    return LW_OK;
}

static lw_status fill_void(lw_draft *draft, lw_error *error) {
    lw_rect map = lw_map_bounds(draft);
    if (!map.width || !map.height) {
        return lw_fail(error, LW_E_MISSING, "a level needs at least one cell");
    }
    LW_EACH_CELL(cell, map) {
        LW_TRY(lw_is_void(draft, cell) ? lw_put_ground(draft, cell, error) : LW_OK);
    }
    return LW_OK;
}

lw_status lw_edit_end(lw_editor *editor, lw_canvas *canvas, const char *name, lw_status status,
                      lw_error *error) {
    lw_edit_step step = {.canvas = *canvas, .name = name};
    bool same = false;
    if (status == LW_OK && lw_is_free_map(canvas->draft)) {
        status = fill_void(canvas->draft, error);
    }
    if (status == LW_OK) {
        step.text = lw_draft_write(canvas->draft);
        status = is_unchanged(editor, &step, &same, error);
    }
    if (status != LW_OK || same) {
        release_step(&step);
    } else {
        status = push(editor, step, error);
    }
    if (status == LW_OK) {
        lw_editor_canvas(editor)->selection = canvas->selection;
        lw_floating_release(&editor->floating);
    }
    return status;
}

/* Fills in all of a step but its name. Text that cannot be read keeps a copy of `last`, and of its
 * text if it has one. */
static lw_status read_step(const lw_draft *last, const char *last_text, const char *text,
                           size_t size, lw_edit_step *step, lw_error *error) {
    if (size > LW_MAX_TEXT) {
        return lw_fail(error, LW_E_TOO_LARGE, "a level may be at most %u MB", LW_MAX_TEXT >> 20);
    }
    lw_span checked = {text, size};
    LW_TRY(lw_span_as_text(&checked, error));

    lw_error mistake;
    lw_status status =
        lw_draft_read(lw_draft_registry(last), text, size, &step->canvas.draft, &mistake);
    if (status == LW_INVALID) {
        step->mistake = lw_duplicate(&mistake, sizeof mistake);
        step->readable = last_text ? lw_duplicate(last_text, strlen(last_text) + 1) : NULL;
        bool copied = step->mistake && (step->readable || !last_text);
        step->canvas.draft = copied ? lw_draft_copy(last) : NULL;
    }
    step->text = calloc(size + 1, 1);
    if (status == LW_STOPPED || !step->canvas.draft || !step->text) {
        release_step(step);
        return lw_fail_memory(error);
    }
    memcpy(step->text, text, size);
    return LW_OK;
}

lw_status lw_editor_create(const lw_registry *registry, const char *text, size_t size,
                           lw_editor **editor, lw_error *error) {
    lw_editor *made = calloc(1, sizeof *made);
    lw_draft *empty = lw_draft_create(registry);
    lw_edit_step first = {0};
    lw_status status = made && empty && LW_RESERVE(made->steps, made->capacity, 1)
                           ? read_step(empty, NULL, text, size, &first, error)
                           : lw_fail_memory(error);
    lw_draft_destroy(empty);
    if (status != LW_OK) {
        lw_editor_destroy(made);
        return status;
    }
    made->steps[made->count++] = first;
    *editor = made;
    return LW_OK;
}

void lw_editor_destroy(lw_editor *editor) {
    if (!editor) {
        return;
    }
    for (size_t i = 0; i < editor->count; i++) {
        release_step(&editor->steps[i]);
    }
    lw_floating_release(&editor->floating);
    free(editor->steps);
    free(editor);
}

static const char *readable_text(const lw_edit_step *step) {
    return step->mistake ? step->readable : step->text;
}

lw_editor_view lw_editor_now(const lw_editor *editor) {
    const lw_edit_step *step = &editor->steps[editor->now];
    return (lw_editor_view){
        .text = step->text,
        .draft = step->canvas.draft,
        .mistake = step->mistake,
        .readable = readable_text(step),
        .selection = step->canvas.selection,
        .origin = step->canvas.origin,
        .top = lw_map_content(step->canvas.draft).y,
        .undo = editor->now > 0 ? step->name : NULL,
        .redo = editor->now + 1 < editor->count ? step[1].name : NULL,
    };
}

void lw_editor_group(lw_editor *editor, uint32_t group) {
    editor->group = group;
}

static bool go_to(lw_editor *editor, size_t step) {
    editor->now = step;
    editor->open_group = 0;
    lw_floating_release(&editor->floating);
    return true;
}

bool lw_editor_undo(lw_editor *editor) {
    return editor->now > 0 && go_to(editor, editor->now - 1);
}

bool lw_editor_redo(lw_editor *editor) {
    return editor->now + 1 < editor->count && go_to(editor, editor->now + 1);
}

lw_status lw_editor_type(lw_editor *editor, const char *text, size_t size, lw_error *error) {
    const lw_edit_step *old = &editor->steps[editor->now];
    if (lw_span_equals((lw_span){text, size}, old->text)) {
        return LW_OK;
    }
    lw_edit_step step = {.name = "text", .canvas.origin = old->canvas.origin};
    LW_TRY(read_step(old->canvas.draft, readable_text(old), text, size, &step, error));
    LW_TRY(push(editor, step, error));
    lw_floating_release(&editor->floating);
    return LW_OK;
}

lw_status lw_editor_revert_text(lw_editor *editor, lw_error *error) {
    const lw_edit_step *old = &editor->steps[editor->now];
    if (!old->readable) {
        return old->mistake ? LW_NO : LW_OK;
    }
    lw_edit_step step = {.name = "revert"};
    LW_TRY(lw_canvas_copy(&old->canvas, &step.canvas, error));
    step.text = lw_duplicate(old->readable, strlen(old->readable) + 1);
    /* Joining the typing's step would lose the broken text for good. */
    editor->open_group = 0;
    return push(editor, step, error);
}

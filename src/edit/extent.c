/* The map's extent: measuring it, growing it, and the edits that change it. */
#include "edit/editor.h"

#include "base/memory.h"

#include <stdlib.h>

lw_rect lw_map_bounds(const lw_draft *draft) {
    return (lw_rect){0, 0, lw_draft_width(draft), lw_draft_height(draft)};
}

static lw_rect rect_around(lw_rect a, lw_rect b) {
    if (a.width == 0) {
        return b;
    }
    int x = LW_MIN(a.x, b.x);
    int y = LW_MIN(a.y, b.y);
    return (lw_rect){x, y, LW_MAX(a.x + a.width, b.x + b.width) - x,
                     LW_MAX(a.y + a.height, b.y + b.height) - y};
}

lw_rect lw_rect_overlap(lw_rect a, lw_rect b) {
    int x = LW_MAX(a.x, b.x);
    int y = LW_MAX(a.y, b.y);
    int64_t width = LW_MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    int64_t height = LW_MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    return width > 0 && height > 0 ? (lw_rect){x, y, (int)width, (int)height} : (lw_rect){0};
}

lw_rect lw_map_content(const lw_draft *draft) {
    lw_rect map = lw_map_bounds(draft);
    lw_rect content = {0};
    for (int y = 0; y < map.height; y++) {
        int left = 0;
        int right = map.width;
        while (left < right && lw_is_void(draft, lw_cell_at(left, y))) {
            left++;
        }
        while (left < right && lw_is_void(draft, lw_cell_at(right - 1, y))) {
            right--;
        }
        if (left < right) {
            content = rect_around(content, (lw_rect){left, y, right - left, 1});
        }
    }
    return content;
}

lw_status lw_copy_cell(const lw_draft *from, lw_cell source, lw_draft *to, lw_cell target,
                       lw_error *error) {
    return lw_draft_set_stack(to, target, lw_draft_stack(from, source), error);
}

lw_status lw_canvas_copy(const lw_canvas *from, lw_canvas *to, lw_error *error) {
    *to = *from;
    to->draft = lw_draft_copy(from->draft);
    return to->draft ? LW_OK : lw_fail_memory(error);
}

static lw_status canvas_resize(lw_canvas *canvas, lw_rect bounds, lw_error *error) {
    if (llabs(bounds.x) > LW_MAX_SIDE || llabs(bounds.y) > LW_MAX_SIDE) {
        return lw_fail(error, LW_E_TOO_LARGE, "a map may be at most %d cells a side", LW_MAX_SIDE);
    }
    LW_TRY(
        lw_draft_resize(canvas->draft, bounds.width, bounds.height, -bounds.x, -bounds.y, error));
    canvas->origin = lw_cell_at(canvas->origin.x - bounds.x, canvas->origin.y - bounds.y);
    canvas->selection = (lw_rect){0};
    return LW_OK;
}

lw_status lw_canvas_grow(lw_canvas *canvas, lw_rect *area, lw_error *error) {
    lw_rect map = lw_map_bounds(canvas->draft);
    lw_rect bounds = rect_around(map, *area);
    if (bounds.width == map.width && bounds.height == map.height) {
        return LW_OK;
    }
    area->x -= bounds.x;
    area->y -= bounds.y;
    return canvas_resize(canvas, bounds, error);
}

lw_status lw_editor_resize(lw_editor *editor, lw_rect bounds, lw_error *error) {
    lw_canvas canvas;
    LW_TRY(lw_edit_begin(editor, &canvas, error));
    return lw_edit_end(editor, &canvas, "resize", canvas_resize(&canvas, bounds, error), error);
}

lw_status lw_editor_trim(lw_editor *editor, lw_error *error) {
    return lw_editor_resize(editor, lw_map_content(lw_editor_canvas(editor)->draft), error);
}

/* Copying a piece that does something would change the puzzle, and a pair would break. */
static lw_status stretch(const lw_draft *old, lw_draft *draft, lw_cell cell, lw_error *error) {
    lw_stack stack = lw_draft_stack(old, cell);
    if (stack.count == 0) {
        return lw_draft_put_stack(draft, cell, NULL, error);
    }
    LW_TRY(lw_put_ground(draft, cell, error));
    for (int i = 0; i < stack.count; i++) {
        if (stack.pieces[i]->kind->flags & LW_SOLID) {
            LW_TRY(lw_lay_piece(draft, cell, stack.pieces[i], error));
        }
    }
    return LW_OK;
}

/* Moves the lines from `at` on by `change`, which is 1 to insert one and -1 to remove one. */
static lw_status shift_lines(const lw_draft *old, lw_draft *draft, bool column, int at, int change,
                             lw_error *error) {
    lw_rect map = lw_map_bounds(old);
    int *side = column ? &map.width : &map.height;
    if (at < 0 || at >= *side) {
        return lw_fail(error, LW_E_ARGUMENT, "the map has no %s %d", column ? "column" : "row", at);
    }
    *side += change;
    LW_TRY(lw_draft_resize(draft, map.width, map.height, 0, 0, error));
    LW_EACH_CELL(cell, map) {
        int line = column ? cell.x : cell.y;
        if (line == at && change > 0) {
            LW_TRY(stretch(old, draft, cell, error));
        } else if (line >= at) {
            lw_cell source = lw_cell_at(cell.x - column * change, cell.y - !column * change);
            LW_TRY(lw_copy_cell(old, source, draft, cell, error));
        }
    }
    return lw_shift_locks(old, draft, column, at, change, error);
}

static lw_status edit_lines(lw_editor *editor, bool column, int at, int change, lw_error *error) {
    lw_canvas canvas;
    LW_TRY(lw_edit_begin(editor, &canvas, error));
    lw_status status =
        shift_lines(lw_editor_canvas(editor)->draft, canvas.draft, column, at, change, error);
    canvas.selection = lw_rect_overlap(canvas.selection, lw_map_bounds(canvas.draft));
    return lw_edit_end(editor, &canvas, "resize", status, error);
}

lw_status lw_editor_insert_line(lw_editor *editor, bool column, int at, lw_error *error) {
    return edit_lines(editor, column, at, 1, error);
}

lw_status lw_editor_remove_line(lw_editor *editor, bool column, int at, lw_error *error) {
    return edit_lines(editor, column, at, -1, error);
}

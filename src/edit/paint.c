/* The brush and the eraser, and the shapes that they draw. */
#include "edit/editor.h"

#include "base/memory.h"

#include <stdlib.h>

/* Paints `piece`, or with none erases, on `layer`. */
typedef struct pen {
    lw_draft *draft;
    const lw_piece *piece;
    int layer;
    lw_error *error;
} pen;

static lw_status touch(const pen *with, lw_cell cell) {
    if (with->piece) {
        return lw_lay_piece(with->draft, cell, with->piece, with->error);
    }
    if (lw_is_void(with->draft, cell)) {
        return LW_OK;
    }
    return with->layer == LW_EVERY_LAYER
               ? lw_draft_put_stack(with->draft, cell, NULL, with->error)
               : lw_draft_remove(with->draft, cell, with->layer, with->error);
}

static lw_rect stroke_bounds(lw_stroke stroke) {
    return (lw_rect){LW_MIN(stroke.from.x, stroke.to.x), LW_MIN(stroke.from.y, stroke.to.y),
                     abs(stroke.from.x - stroke.to.x) + 1, abs(stroke.from.y - stroke.to.y) + 1};
}

static lw_status draw_line(const pen *with, lw_cell from, lw_cell to) {
    int64_t width = abs(to.x - from.x);
    int64_t height = abs(to.y - from.y);
    int64_t across = 0;
    int64_t down = 0;
    for (lw_cell cell = from; !lw_same_cell(cell, to);) {
        LW_TRY(touch(with, cell));
        /* Crosses whichever cell edge the true line meets first. */
        if ((2 * across + 1) * height < (2 * down + 1) * width) {
            cell = lw_neighbour(cell, to.x > from.x ? LW_RIGHT : LW_LEFT);
            across++;
        } else {
            cell = lw_neighbour(cell, to.y > from.y ? LW_DOWN : LW_UP);
            down++;
        }
    }
    return touch(with, to);
}

static lw_status draw_box(const pen *with, lw_rect box, bool hollow) {
    lw_rect inside = {box.x + 1, box.y + 1, box.width - 2, box.height - 2};
    lw_rect shown = lw_rect_overlap(box, lw_map_bounds(with->draft));
    LW_EACH_CELL(cell, shown) {
        if (!hollow || !lw_rect_holds(inside, cell)) {
            LW_TRY(touch(with, cell));
        }
    }
    return LW_OK;
}

/* Pieces above the pen's layer do not stop a flood. */
static bool alike(const pen *with, lw_stack a, lw_stack b) {
    for (int i = 0;; i++) {
        bool in_a = i < a.count && (i == 0 || a.pieces[i]->layer <= with->layer);
        bool in_b = i < b.count && (i == 0 || b.pieces[i]->layer <= with->layer);
        if (!in_a || !in_b || a.pieces[i] != b.pieces[i]) {
            return !in_a && !in_b;
        }
    }
}

static lw_status flood(const pen *with, lw_cell start) {
    lw_rect map = lw_map_bounds(with->draft);
    if (!lw_rect_holds(map, start)) {
        return LW_OK;
    }
    lw_stack wanted = lw_draft_stack(with->draft, start);
    size_t area = (size_t)map.width * (size_t)map.height;
    bool *seen = calloc(area, sizeof *seen);
    lw_cell *pending = malloc(area * sizeof *pending);
    lw_status status = seen && pending ? LW_OK : lw_fail_memory(with->error);
    size_t count = 0;
    if (seen && pending) {
        pending[count++] = start;
        seen[start.y * map.width + start.x] = true;
    }
    while (count > 0 && status == LW_OK) {
        lw_cell cell = pending[--count];
        status = touch(with, cell);
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell next = lw_neighbour(cell, direction);
            if (lw_rect_holds(map, next) && !seen[next.y * map.width + next.x] &&
                alike(with, lw_draft_stack(with->draft, next), wanted)) {
                seen[next.y * map.width + next.x] = true;
                pending[count++] = next;
            }
        }
    }
    free(seen);
    free(pending);
    return status;
}

static lw_status draw(const pen *with, lw_stroke stroke) {
    switch (stroke.shape) {
    case LW_STROKE_LINE:
        return draw_line(with, stroke.from, stroke.to);
    case LW_STROKE_BOX:
    case LW_STROKE_FRAME:
        return draw_box(with, stroke_bounds(stroke), stroke.shape == LW_STROKE_FRAME);
    case LW_STROKE_FLOOD:
        return flood(with, stroke.to);
    }
    return lw_fail(with->error, LW_E_ARGUMENT, "there is no shape %d", (int)stroke.shape);
}

static lw_status paint(lw_canvas *canvas, lw_stroke stroke, const char *text, lw_error *error) {
    pen with = {.draft = canvas->draft, .error = error};
    LW_TRY(lw_complete_piece(canvas->draft, text, &with.piece, error));
    with.layer = with.piece->layer;
    if (lw_piece_is_sole_hero(canvas->draft, with.piece)) {
        LW_TRY(lw_remove_heroes(canvas->draft, error));
    }
    if (lw_piece_is_sole_hero(canvas->draft, with.piece) || lw_piece_pair(with.piece)) {
        stroke = (lw_stroke){LW_STROKE_LINE, stroke.to, stroke.to};
    }
    if (stroke.shape != LW_STROKE_FLOOD) {
        lw_rect asked = stroke_bounds(stroke);
        lw_rect moved = asked;
        LW_TRY(lw_canvas_grow(canvas, &moved, error));
        int right = moved.x - asked.x;
        int down = moved.y - asked.y;
        stroke.from = lw_cell_at(stroke.from.x + right, stroke.from.y + down);
        stroke.to = lw_cell_at(stroke.to.x + right, stroke.to.y + down);
    }
    return draw(&with, stroke);
}

lw_status lw_editor_paint(lw_editor *editor, lw_stroke stroke, const char *piece, lw_error *error) {
    lw_canvas canvas;
    LW_TRY(lw_edit_begin(editor, &canvas, error));
    return lw_edit_end(editor, &canvas, "paint", paint(&canvas, stroke, piece, error), error);
}

int lw_editor_top_layer(const lw_editor *editor, lw_cell cell) {
    const lw_piece *top = lw_piece_over_ground(lw_editor_canvas(editor)->draft, cell);
    return top ? top->layer : LW_EVERY_LAYER;
}

lw_status lw_editor_erase(lw_editor *editor, lw_stroke stroke, int layer, lw_error *error) {
    const lw_registry *registry = lw_draft_registry(lw_editor_canvas(editor)->draft);
    if (layer < LW_EVERY_LAYER || layer >= lw_registry_layer_count(registry)) {
        return lw_fail(error, LW_E_ARGUMENT, "there is no layer %d", layer);
    }
    lw_canvas canvas;
    LW_TRY(lw_edit_begin(editor, &canvas, error));
    pen with = {.draft = canvas.draft, .layer = layer, .error = error};
    return lw_edit_end(editor, &canvas, "erase", draw(&with, stroke), error);
}

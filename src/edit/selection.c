/* The selection, and the cells that float in it while they are moved, turned or pasted. */
#include "edit/editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void lw_editor_select(lw_editor *editor, lw_rect rect) {
    lw_canvas *canvas = lw_editor_canvas(editor);
    canvas->selection = lw_rect_overlap(rect, lw_map_bounds(canvas->draft));
    lw_floating_release(&editor->floating);
}

/* Makes a draft of the selected cells, which is the caller's even after a failure. */
static lw_status copy_selected(const lw_canvas *canvas, lw_draft **cells, lw_error *error) {
    lw_rect area = canvas->selection;
    *cells = lw_draft_create(lw_draft_registry(canvas->draft));
    if (!*cells) {
        return lw_fail_memory(error);
    }
    LW_TRY(lw_draft_resize(*cells, area.width, area.height, 0, 0, error));
    LW_EACH_CELL(cell, area) {
        lw_cell target = lw_cell_at(cell.x - area.x, cell.y - area.y);
        LW_TRY(lw_copy_cell(canvas->draft, cell, *cells, target, error));
    }
    return LW_OK;
}

char *lw_editor_copy(const lw_editor *editor) {
    const lw_canvas *canvas = lw_editor_canvas(editor);
    lw_draft *cells = NULL;
    bool copied = canvas->selection.width > 0 && copy_selected(canvas, &cells, NULL) == LW_OK;
    char *text = copied ? lw_draft_write(cells) : NULL;
    lw_draft_destroy(cells);
    return text;
}

static lw_status clear_selected(lw_canvas *canvas, lw_error *error) {
    lw_rect area = canvas->selection;
    lw_rect around = {area.x - 1, area.y - 1, area.width + 2, area.height + 2};
    bool surrounded = false;
    LW_EACH_CELL(cell, around) {
        surrounded |= !lw_rect_holds(area, cell) && !lw_is_void(canvas->draft, cell);
    }
    LW_EACH_CELL(cell, area) {
        if (!lw_is_void(canvas->draft, cell)) {
            LW_TRY(surrounded ? lw_put_ground(canvas->draft, cell, error)
                              : lw_draft_put_stack(canvas->draft, cell, NULL, error));
        }
    }
    return LW_OK;
}

/* The top piece of an area of one cell; otherwise NULL. */
static const lw_piece *lone_piece(const lw_draft *draft, lw_rect area) {
    bool single = area.width == 1 && area.height == 1;
    return single ? lw_piece_over_ground(draft, lw_cell_at(area.x, area.y)) : NULL;
}

/* Fills in a copy of what floats, or else lifts the selection: all of it if `whole`. */
static lw_status lift(const lw_editor *editor, bool whole, lw_floating *lifted, lw_error *error) {
    if (editor->floating.cells) {
        LW_TRY(lw_canvas_copy(&editor->floating.under, &lifted->under, error));
        lifted->cells = lw_draft_copy(editor->floating.cells);
        return lifted->cells ? LW_OK : lw_fail_memory(error);
    }
    lw_rect area = lw_editor_canvas(editor)->selection;
    if (area.width == 0) {
        return LW_NO;
    }
    LW_TRY(lw_edit_begin(editor, &lifted->under, error));
    LW_TRY(copy_selected(&lifted->under, &lifted->cells, error));
    const lw_piece *piece = whole ? NULL : lone_piece(lifted->under.draft, area);
    if (!piece) {
        return clear_selected(&lifted->under, error);
    }
    LW_TRY(lw_draft_set_stack(lifted->cells, lw_cell_at(0, 0), (lw_stack){&piece, 1}, error));
    return lw_draft_remove(lifted->under.draft, lw_cell_at(area.x, area.y), piece->layer, error);
}

/* Adds the pieces of one cell, less its ground, to what is at the target. */
static lw_status join(const lw_draft *cell, lw_draft *draft, lw_cell target, lw_error *error) {
    lw_stack stack = lw_draft_stack(cell, lw_cell_at(0, 0));
    for (int i = 0; i < stack.count; i++) {
        if (!lw_piece_is_ground(cell, stack.pieces[i])) {
            LW_TRY(lw_lay_piece(draft, target, stack.pieces[i], error));
        }
    }
    return LW_OK;
}

static lw_status stamp(lw_canvas *canvas, const lw_draft *cells, lw_error *error) {
    lw_rect source = lw_map_bounds(cells);
    lw_rect area = {canvas->selection.x, canvas->selection.y, source.width, source.height};
    LW_TRY(lw_canvas_grow(canvas, &area, error));
    canvas->selection = area;
    if (lone_piece(cells, source)) {
        return join(cells, canvas->draft, lw_cell_at(area.x, area.y), error);
    }
    LW_EACH_CELL(cell, source) {
        if (!lw_is_void(cells, cell)) {
            lw_cell target = lw_cell_at(area.x + cell.x, area.y + cell.y);
            LW_TRY(lw_copy_cell(cells, cell, canvas->draft, target, error));
        }
    }
    return LW_OK;
}

/* Ends an edit of floating cells: on LW_OK they show on the map and float on. */
static lw_status lay_down(lw_editor *editor, lw_floating *lifted, const char *name,
                          lw_status status, lw_error *error) {
    lw_canvas canvas;
    if (status == LW_OK) {
        status = lw_canvas_copy(&lifted->under, &canvas, error);
    }
    if (status == LW_OK) {
        status = lw_edit_end(editor, &canvas, name, stamp(&canvas, lifted->cells, error), error);
    }
    if (status == LW_OK) {
        editor->floating = *lifted;
    } else {
        lw_floating_release(lifted);
    }
    return status;
}

lw_status lw_editor_delete(lw_editor *editor, lw_error *error) {
    lw_floating lifted = {0};
    lw_status status = lift(editor, true, &lifted, error);
    lw_draft_destroy(lifted.cells);
    lifted.under.selection = (lw_rect){0};
    return lw_edit_end(editor, &lifted.under, "delete", status, error);
}

lw_status lw_editor_move(lw_editor *editor, int right, int down, lw_error *error) {
    if (llabs(right) > LW_MAX_SIDE || llabs(down) > LW_MAX_SIDE) {
        return lw_fail(error, LW_E_TOO_LARGE, "a move may be at most %d cells", LW_MAX_SIDE);
    }
    lw_floating lifted = {0};
    lw_status status = lift(editor, false, &lifted, error);
    lifted.under.selection.x += right;
    lifted.under.selection.y += down;
    return lay_down(editor, &lifted, "move", status, error);
}

lw_status lw_editor_transform(lw_editor *editor, int quarters, bool mirror, lw_error *error) {
    const char *name = mirror ? "mirror" : "rotate";
    lw_floating lifted = {0};
    lw_status status = lift(editor, false, &lifted, error);
    if (status == LW_NO) {
        lw_canvas canvas;
        LW_TRY(lw_edit_begin(editor, &canvas, error));
        status = lw_draft_transform(canvas.draft, quarters, mirror, error);
        return lw_edit_end(editor, &canvas, name, status, error);
    }
    if (status == LW_OK) {
        lw_rect before = lw_map_bounds(lifted.cells);
        status = lw_draft_transform(lifted.cells, quarters, mirror, error);
        /* Rounding toward zero makes opposite turns cancel. */
        lifted.under.selection.x += (before.width - lw_draft_width(lifted.cells)) / 2;
        lifted.under.selection.y += (before.height - lw_draft_height(lifted.cells)) / 2;
    }
    return lay_down(editor, &lifted, name, status, error);
}

/* The pair names on both sides of a paste, and the number that each pasted one is changed to. */
typedef struct renaming {
    lw_pairs taken, pasted;
    int *numbers; /* by place in `pasted`; 0 until one is chosen */
    int last_number;
} renaming;

static lw_status rename_piece(renaming *names, lw_draft *cells, lw_cell cell, const lw_piece *piece,
                              lw_error *error) {
    const char *old = lw_piece_pair(piece);
    if (!old || lw_pairs_find(&names->taken, old) < 0 || lw_pairs_is_single(&names->pasted, old)) {
        return LW_OK;
    }
    int *number = &names->numbers[lw_pairs_find(&names->pasted, old)];
    char name[16];
    while (*number == 0) {
        snprintf(name, sizeof name, "%d", ++names->last_number);
        if (lw_pairs_find(&names->taken, name) < 0 && lw_pairs_find(&names->pasted, name) < 0) {
            *number = names->last_number;
        }
    }
    snprintf(name, sizeof name, "%d", *number);
    const char *option = piece->kind->options[lw_kind_pair_option(piece->kind)].name;
    return lw_change_option(cells, cell, piece->layer, option, name, error);
}

static lw_status rename_pairs(renaming *names, const lw_floating *pasted, lw_error *error) {
    LW_TRY(lw_pairs_collect(&names->taken, pasted->under.draft, error));
    LW_TRY(lw_pairs_collect(&names->pasted, pasted->cells, error));
    names->numbers = calloc(names->pasted.count + 1, sizeof *names->numbers);
    if (!names->numbers) {
        return lw_fail_memory(error);
    }
    lw_rect area = lw_map_bounds(pasted->cells);
    LW_EACH_CELL(cell, area) {
        lw_stack stack = lw_draft_stack(pasted->cells, cell);
        for (int i = 0; i < stack.count; i++) {
            LW_TRY(rename_piece(names, pasted->cells, cell, stack.pieces[i], error));
        }
    }
    return LW_OK;
}

static bool has_hero(const lw_draft *draft) {
    lw_rect map = lw_map_bounds(draft);
    LW_EACH_CELL(cell, map) {
        if (lw_piece_is_sole_hero(draft, lw_draft_actor(draft, cell))) {
            return true;
        }
    }
    return false;
}

static lw_status read_pasted(const lw_editor *editor, const char *text, lw_floating *pasted,
                             lw_error *error) {
    LW_TRY(lw_edit_begin(editor, &pasted->under, error));
    const lw_registry *registry = lw_draft_registry(pasted->under.draft);
    LW_TRY(lw_draft_read(registry, text, strlen(text), &pasted->cells, error));
    if (lw_map_content(pasted->cells).width == 0) {
        return lw_fail(error, LW_E_MISSING, "there are no cells to paste");
    }
    if (has_hero(pasted->under.draft)) {
        LW_TRY(lw_remove_heroes(pasted->cells, error));
    }
    renaming names = {0};
    lw_status status = rename_pairs(&names, pasted, error);
    free(names.taken.names);
    free(names.pasted.names);
    free(names.numbers);
    return status;
}

lw_status lw_editor_paste(lw_editor *editor, const char *text, lw_cell at, lw_error *error) {
    lw_floating pasted = {0};
    lw_status status = read_pasted(editor, text, &pasted, error);
    pasted.under.selection = (lw_rect){.x = at.x, .y = at.y};
    return lay_down(editor, &pasted, "paste", status, error);
}

/* Locked cells. An edit marks them one by one, and they are written back as blocks. */
#include "edit/editor.h"

#include "level/draft/locks.h"

#include <stdlib.h>

static bool is_locked(const lw_draft *draft, lw_cell cell) {
    return lw_is_locked(draft, NULL, cell, NULL);
}

bool lw_editor_is_locked(const lw_editor *editor, lw_cell cell) {
    return is_locked(lw_editor_canvas(editor)->draft, cell);
}

static bool all_marked(const bool *marks, lw_rect map, lw_rect area) {
    LW_EACH_CELL(cell, area) {
        if (!lw_rect_holds(map, cell) || !marks[cell.y * map.width + cell.x]) {
            return false;
        }
    }
    return true;
}

/* Unmarks the block that reaches furthest right, and then down, from a marked cell. */
static lw_rect take_block(bool *marks, lw_rect map, lw_cell corner) {
    lw_rect block = {corner.x, corner.y, 1, 1};
    while (all_marked(marks, map, (lw_rect){block.x + block.width, block.y, 1, 1})) {
        block.width++;
    }
    while (all_marked(marks, map, (lw_rect){block.x, block.y + block.height, block.width, 1})) {
        block.height++;
    }
    LW_EACH_CELL(cell, block) {
        marks[cell.y * map.width + cell.x] = false;
    }
    return block;
}

/* Frees the marks. Locked kinds and limits stay. */
static lw_status write_marks(lw_draft *draft, bool *marks, lw_error *error) {
    lw_rect map = lw_map_bounds(draft);
    lw_buffer text = {0};
    const char *old = lw_draft_get(draft, "locked", 0);
    const lw_cell_mapping drop_every_cell = {0};
    lw_write_moved_locks(old ? old : "", drop_every_cell, &text);
    LW_EACH_CELL(cell, map) {
        if (marks[cell.y * map.width + cell.x]) {
            lw_rect block = take_block(marks, map, cell);
            lw_buffer_format(&text, " %d,%d", block.x, block.y);
            if (block.width > 1 || block.height > 1) {
                lw_buffer_format(&text, "-%d,%d", block.x + block.width - 1,
                                 block.y + block.height - 1);
            }
        }
    }
    lw_status status = text.failed
                           ? lw_fail_memory(error)
                           : lw_draft_set(draft, "locked", text.size ? text.text : NULL, error);
    lw_buffer_release(&text);
    free(marks);
    return status;
}

static bool *create_marks(lw_rect map) {
    return calloc((size_t)map.width * (size_t)map.height + 1, sizeof(bool));
}

static lw_status lock(lw_draft *draft, lw_rect area, bool locked, lw_error *error) {
    lw_rect map = lw_map_bounds(draft);
    bool *marks = create_marks(map);
    if (!marks) {
        return lw_fail_memory(error);
    }
    LW_EACH_CELL(cell, map) {
        marks[cell.y * map.width + cell.x] =
            lw_rect_holds(area, cell) ? locked : is_locked(draft, cell);
    }
    return write_marks(draft, marks, error);
}

lw_status lw_editor_lock(lw_editor *editor, lw_rect area, bool locked, lw_error *error) {
    lw_canvas canvas;
    LW_TRY(lw_edit_begin(editor, &canvas, error));
    return lw_edit_end(editor, &canvas, "lock", lock(canvas.draft, area, locked, error), error);
}

lw_status lw_shift_locks(const lw_draft *old, lw_draft *draft, bool column, int at, int change,
                         lw_error *error) {
    if (!lw_draft_get(old, "locked", 0)) {
        return LW_OK;
    }
    lw_rect map = lw_map_bounds(draft);
    bool *marks = create_marks(map);
    if (!marks) {
        return lw_fail_memory(error);
    }
    LW_EACH_CELL(cell, map) {
        int shift = (column ? cell.x : cell.y) >= at + (change > 0) ? change : 0;
        lw_cell source = lw_cell_at(cell.x - column * shift, cell.y - !column * shift);
        marks[cell.y * map.width + cell.x] = is_locked(old, source);
    }
    return write_marks(draft, marks, error);
}

/* An editor holds one level twice over, as a draft and as text, and keeps the two in step through
 * edits, undo and redo. Every edit happens whole or not at all, and one that changes nothing adds
 * nothing to the history. */
#ifndef LOOPWRIGHT_EDIT_H
#define LOOPWRIGHT_EDIT_H

#include "draft.h"

/* The oldest steps are forgotten past either of these; the last one can always be undone. */
#define LW_MAX_UNDO_STEPS 1000
#define LW_MAX_UNDO_BYTES ((size_t)128 << 20)

typedef struct lw_editor lw_editor;

/* Empty when it has no width. */
typedef struct lw_rect {
    int x, y, width, height;
} lw_rect;

/* Opens .level text, even broken text: see lw_editor_type. The registry must outlive the editor. */
LW_API lw_status lw_editor_create(const lw_registry *registry, const char *text, size_t size,
                                  lw_editor **editor, lw_error *error);
LW_API void lw_editor_destroy(lw_editor *editor);

/* All of this lasts until the editor next changes. */
typedef struct lw_editor_view {
    const char *text;
    const lw_draft *draft;   /* of the last text that could be read */
    const lw_error *mistake; /* why `text` cannot be read, or NULL */
    const char *readable;    /* that last text, letter for letter; NULL if there has been none */
    lw_rect selection;
    /* Where the cell that began as (0, 0) is now. It moves when the map grows up or left, so a
     * front end can hold its picture still. */
    lw_cell origin;
    int top; /* void rows above the map, which the text leaves out: add it to a solver's y */
    const char *undo, *redo; /* the edit that each would take back or repeat, or NULL */
} lw_editor_view;

LW_API lw_editor_view lw_editor_now(const lw_editor *editor);

/* ---- History ---- */

/* Edits in a row that are made under one number other than 0 undo as one: a stroke of the brush,
 * or a burst of typing. The number holds until it is set again. */
LW_API void lw_editor_group(lw_editor *editor, uint32_t group);

/* Each returns false when there is nothing to do. */
LW_API bool lw_editor_undo(lw_editor *editor);
LW_API bool lw_editor_redo(lw_editor *editor);

/* ---- Text and keys ---- */

/* Replaces the text, which is kept letter for letter until the next edit of another sort. Text that
 * cannot be read is kept too, and answers LW_OK: the view then has a `mistake`, and all the edits
 * below are refused with it, so that none writes over what was typed. */
LW_API lw_status lw_editor_type(lw_editor *editor, const char *text, size_t size, lw_error *error);

/* Gives up broken text for the last that could be read. Like any edit, it can be undone. Answers
 * LW_NO, and changes nothing, if there has been none. */
LW_API lw_status lw_editor_revert_text(lw_editor *editor, lw_error *error);

/* Sets a key to one value for each line of `values` that is not blank; none removes the key. */
LW_API lw_status lw_editor_set_key(lw_editor *editor, const char *key, const char *values,
                                   lw_error *error);

/* ---- Drawing ---- */

typedef enum lw_stroke_shape {
    LW_STROKE_LINE,  /* from one cell to the other, with no gap that a hero could not walk */
    LW_STROKE_BOX,   /* the rectangle with these corners */
    LW_STROKE_FRAME, /* its edge alone */
    LW_STROKE_FLOOD, /* `to`, and the cells joined to it that match it up to the pen's layer */
} lw_stroke_shape;

typedef struct lw_stroke {
    lw_stroke_shape shape;
    lw_cell from, to;
} lw_stroke;

/* Paints a piece, written as in a legend. The map grows to hold it.
 * - Required options that are left out get a value; a pair's is that of a piece with no twin yet.
 * - The hero, who moves here, and a piece of a pair are painted at `to` alone.
 * - It replaces what is on its own layer and keeps the rest, but nothing stays on a solid piece. */
LW_API lw_status lw_editor_paint(lw_editor *editor, lw_stroke stroke, const char *piece,
                                 lw_error *error);

/* The piece that lw_editor_paint would make of this text, which lasts as the view does. */
LW_API lw_status lw_editor_brush(lw_editor *editor, const char *text, const lw_piece **piece,
                                 lw_error *error);

/* To erase it is to leave void. */
#define LW_EVERY_LAYER (-1)

/* For an eraser that peels one layer a stroke: that of the cell's top piece, or LW_EVERY_LAYER
 * where there is only the ruleset's ground. */
LW_API int lw_editor_top_layer(const lw_editor *editor, lw_cell cell);
LW_API lw_status lw_editor_erase(lw_editor *editor, lw_stroke stroke, int layer, lw_error *error);

/* Sets one option of the piece on a layer. "" restores the default. */
LW_API lw_status lw_editor_set_option(lw_editor *editor, lw_cell cell, int layer,
                                      const char *option, const char *value, lw_error *error);

/* ---- Locks: the cells in the `locked` key, which suggestions and the generator leave alone ----
 */

LW_API lw_status lw_editor_lock(lw_editor *editor, lw_rect area, bool locked, lw_error *error);
LW_API bool lw_editor_is_locked(const lw_editor *editor, lw_cell cell);

/* ---- The selection ----
 * Cells that are moved, turned or pasted float over the map until the next selection or edit of
 * another sort, so passing over something does not destroy it. Their void is see-through. They
 * leave ground behind, or void where nothing stood around them.
 *
 * Of a single cell, only the top piece is moved or turned. It joins what it is put on, as a painted
 * piece does, and so do the pieces of a single cell that is pasted. */

/* Selects as much of the rectangle as is on the map. */
LW_API void lw_editor_select(lw_editor *editor, lw_rect rect);

/* The selection as .level text, for lw_free; NULL when it is empty, or out of memory. */
LW_API char *lw_editor_copy(const lw_editor *editor);

/* These two answer LW_NO when nothing is selected. */
LW_API lw_status lw_editor_delete(lw_editor *editor, lw_error *error);
LW_API lw_status lw_editor_move(lw_editor *editor, int right, int down, lw_error *error);

/* Lays the map of any .level text down, and selects it. A second hero is left out, and a whole
 * pair whose name is taken gets a new one. */
LW_API lw_status lw_editor_paste(lw_editor *editor, const char *text, lw_cell at, lw_error *error);

/* lw_draft_transform on the selection, about its centre, or with none on the whole level. */
LW_API lw_status lw_editor_transform(lw_editor *editor, int quarters, bool mirror, lw_error *error);

/* ---- The size of the map ---- */

/* Makes this rectangle, which may reach past the map, the whole map. New cells are void. */
LW_API lw_status lw_editor_resize(lw_editor *editor, lw_rect bounds, lw_error *error);

/* Drops the void around the map. */
LW_API lw_status lw_editor_trim(lw_editor *editor, lw_error *error);

/* Adds a column, or else a row, before number `at` by stretching: it copies that one's solid
 * pieces, and has ground beside its other pieces. */
LW_API lw_status lw_editor_insert_line(lw_editor *editor, bool column, int at, lw_error *error);
LW_API lw_status lw_editor_remove_line(lw_editor *editor, bool column, int at, lw_error *error);

#endif

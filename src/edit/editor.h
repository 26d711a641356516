/* What the editor's files share. */
#ifndef LW_EDIT_EDITOR_H
#define LW_EDIT_EDITOR_H

#include "base/error.h"
#include "loopwright/edit.h"

/* The part of the editor that an edit works on. */
typedef struct lw_canvas {
    lw_draft *draft;
    lw_cell origin;
    lw_rect selection;
} lw_canvas;

typedef struct lw_edit_step {
    lw_canvas canvas;
    char *text;
    lw_error *mistake; /* or NULL */
    char *readable;    /* with a mistake: the last text that had none, or NULL */
    const char *name;  /* of the edit that led here */
    size_t bytes;
} lw_edit_step;

/* Cells that float: `cells` lie over `under` at its selection's corner. */
typedef struct lw_floating {
    lw_canvas under;
    lw_draft *cells; /* NULL when nothing floats */
} lw_floating;

struct lw_editor {
    lw_edit_step *steps;
    size_t count, capacity, now;
    uint32_t group;
    uint32_t open_group; /* that of the step at `now`, while more may join it; or 0 */
    lw_floating floating;
};

static inline lw_canvas *lw_editor_canvas(const lw_editor *editor) {
    return &editor->steps[editor->now].canvas;
}

static inline bool lw_rect_holds(lw_rect rect, lw_cell cell) {
    return cell.x >= rect.x && cell.x < rect.x + rect.width && cell.y >= rect.y &&
           cell.y < rect.y + rect.height;
}

static inline bool lw_is_void(const lw_draft *draft, lw_cell cell) {
    return lw_draft_stack(draft, cell).count == 0;
}

static inline bool lw_is_free_map(const lw_draft *draft) {
    return lw_registry_ruleset(lw_draft_registry(draft))->has_free_maps;
}

/* Visits a rectangle's cells in reading order. */
#define LW_EACH_CELL(cell, rect)                                                                   \
    for (lw_cell cell = lw_cell_at((rect).x, (rect).y);                                            \
         (rect).width > 0 && (cell).y < (rect).y + (rect).height;                                  \
         (cell) = (cell).x + 1 < (rect).x + (rect).width ? lw_neighbour(cell, LW_RIGHT)            \
                                                         : lw_cell_at((rect).x, (cell).y + 1))

/* ---- history.c ---- */

/* An edit works on a copy: begin makes it, and end keeps it if `status` is LW_OK or else frees it.
 * `name` is a constant. */
lw_status lw_edit_begin(const lw_editor *editor, lw_canvas *canvas, lw_error *error);
lw_status lw_edit_end(lw_editor *editor, lw_canvas *canvas, const char *name, lw_status status,
                      lw_error *error);
void lw_floating_release(lw_floating *floating);

/* ---- extent.c ---- */

lw_rect lw_map_bounds(const lw_draft *draft);
/* The smallest rectangle around all that is not void. */
lw_rect lw_map_content(const lw_draft *draft);
lw_rect lw_rect_overlap(lw_rect a, lw_rect b);

lw_status lw_canvas_copy(const lw_canvas *from, lw_canvas *to, lw_error *error);
/* Grows the map to hold `area`, which is moved along with the map's cells. */
lw_status lw_canvas_grow(lw_canvas *canvas, lw_rect *area, lw_error *error);

lw_status lw_copy_cell(const lw_draft *from, lw_cell source, lw_draft *to, lw_cell target,
                       lw_error *error);

/* ---- locking.c ---- */

/* Gives `draft` the locks of `old`, with those from column or row `at` on moved by `change`. */
lw_status lw_shift_locks(const lw_draft *old, lw_draft *draft, bool column, int at, int change,
                         lw_error *error);

/* ---- pieces.c ---- */

bool lw_piece_is_ground(const lw_draft *draft, const lw_piece *piece);
/* NULL where there is nothing, or only ground. */
const lw_piece *lw_piece_over_ground(const lw_draft *draft, lw_cell cell);
/* Leaves a cell with the ruleset's ground alone, or void if it has none. */
lw_status lw_put_ground(lw_draft *draft, lw_cell cell, lw_error *error);
/* Puts a piece on its layer. A solid piece and those above it cannot both stay. */
lw_status lw_lay_piece(lw_draft *draft, lw_cell cell, const lw_piece *piece, lw_error *error);

/* A hero of which the map may have only one. */
bool lw_piece_is_sole_hero(const lw_draft *draft, const lw_piece *piece);
lw_status lw_remove_heroes(lw_draft *draft, lw_error *error);
/* The number of the kind's LW_OPTION_PAIR, or -1. */
int lw_kind_pair_option(const lw_kind *kind);
/* The name of the piece's pair; NULL for a piece with none, and for no piece. */
const char *lw_piece_pair(const lw_piece *piece);

/* The pair name of each piece that has one, sorted. Start from {0}, and free `names`. */
typedef struct lw_pairs {
    const char **names;
    size_t count, capacity;
} lw_pairs;

lw_status lw_pairs_collect(lw_pairs *pairs, const lw_draft *draft, lw_error *error);
/* The first place of a name, or -1. */
int lw_pairs_find(const lw_pairs *pairs, const char *name);
/* Whether a name that is there is there only once. */
bool lw_pairs_is_single(const lw_pairs *pairs, const char *name);

/* Reads a piece, giving its required options values where they have none. */
lw_status lw_complete_piece(lw_draft *draft, const char *text, const lw_piece **piece,
                            lw_error *error);
lw_status lw_change_option(lw_draft *draft, lw_cell cell, int layer, const char *option,
                           const char *value, lw_error *error);

#endif

/* The `locked` key: cells, blocks of cells, kinds and limits that the tools leave as they are. */
#ifndef LW_LEVEL_DRAFT_LOCKS_H
#define LW_LEVEL_DRAFT_LOCKS_H

#include "base/buffer.h"
#include "base/text.h"
#include "loopwright/draft.h"

/* After LW_INVALID, `fault` points at the word to blame. */
lw_status lw_read_locks(const lw_draft *draft, const char *text, const char **fault,
                        lw_error *error);

/* `more` is text of the same form as the key's, or NULL, and counts as well as the key. */
lw_status lw_check_locks(const lw_draft *draft, const char *more, lw_error *error);

/* Whether the cell is locked, or the kind or key of this name. Either may be nowhere or NULL. */
bool lw_is_locked(const lw_draft *draft, const char *more, lw_cell cell, const char *name);

/* Where a map's cells go: x' = xx * x + xy * y + x0, and likewise y'. Those outside are dropped. */
typedef struct lw_cell_mapping {
    int xx, xy, x0, yx, yy, y0;
    int width, height;
} lw_cell_mapping;

void lw_write_moved_locks(const char *text, lw_cell_mapping mapping, lw_buffer *out);

/* Makes the draft's locks follow its cells. */
lw_status lw_move_locks(lw_draft *draft, lw_cell_mapping mapping, lw_error *error);

#endif

/* The colours of paint, and the commands that depend on them. */
#ifndef LW_LEVEL_COLOUR_H
#define LW_LEVEL_COLOUR_H

#include "base/text.h"
#include "loopwright/draft.h"

/* Writes a colour's name in its one spelling. */
lw_status lw_colour_read(lw_span word, char colour[LW_MAX_COLOUR + 1], lw_error *error);

/* Reads "cw" or "cw@red". The colour of the first is "". */
lw_status lw_command_read(const lw_registry *registry, lw_span word, const lw_kind **kind,
                          char colour[LW_MAX_COLOUR + 1], lw_error *error);

/* NULL for a piece that has none. */
const char *lw_piece_colour(const lw_piece *piece);

/* The mark that is drawn in this colour. Any other word gets one that no other paint in the draft
 * has. */
int lw_colour_mark(const lw_draft *draft, const char *colour);

/* The colour that a mark is drawn in. */
const char *lw_mark_colour(int mark);

#endif

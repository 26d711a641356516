/* LURD, in which Sokoban's players write walks: a letter for each move, a capital if it pushes, and
 * perhaps run lengths such as "3l" and "2(ur)". */
#ifndef LW_LEVEL_LURD_H
#define LW_LEVEL_LURD_H

#include "base/buffer.h"
#include "base/text.h"

/* Adds text with its run lengths spelled out. False if its brackets do not match, a count has
 * nothing after it, or `out` would grow past `most` bytes. */
bool lw_expand_runs(lw_span text, size_t most, lw_buffer *out);

/* Whether the text has some of these letters, and nothing else but counts, brackets and spaces. */
bool lw_is_lurd(lw_span text);

/* The same walk as names between spaces, for free(). */
lw_status lw_lurd_read(lw_span text, char **names, lw_error *error);

#endif

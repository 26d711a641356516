#ifndef LW_LEVEL_DRAFT_PIECE_OPTIONS_H
#define LW_LEVEL_DRAFT_PIECE_OPTIONS_H

#include "base/buffer.h"
#include "base/text.h"
#include "loopwright/kind.h"

#define LW_MAX_OPTION_NUMBER 1000000
#define LW_MAX_WORD 100 /* bytes in the name of a channel or pair */

/* Checks an option's value and adds its one spelling to `out`, whose text is then not NULL. On
 * failure `*fault` points at the word to blame. */
lw_status lw_option_spell(const lw_registry *registry, const lw_option *option, lw_span value,
                          lw_buffer *out, const char **fault, lw_error *error);

/* The index of a word among them, in any letter case, or -1. */
int lw_option_choice(const lw_option *option, lw_span word);

#endif

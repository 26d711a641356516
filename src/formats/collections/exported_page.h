/* The page that PuzzleScript's editor exports, which holds its game's source as a string. */
#ifndef LW_FORMATS_COLLECTIONS_EXPORTED_PAGE_H
#define LW_FORMATS_COLLECTIONS_EXPORTED_PAGE_H

#include "base/buffer.h"
#include "base/text.h"

/* The inside of that string, as written. Its `at` is NULL if the text is no such page. */
lw_span lw_page_game_string(lw_span text);

/* Appends what the inside of a JavaScript string stands for. */
void lw_unescape_string(lw_span inside, lw_buffer *out);

#endif

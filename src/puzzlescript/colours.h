/* The colours that a game may name, in each of PuzzleScript's palettes. */
#ifndef LW_PUZZLESCRIPT_COLOURS_H
#define LW_PUZZLESCRIPT_COLOURS_H

#include "base/text.h"

/* Takes a name, "#rgb" or "#rrggbb" in lower case off the front. It is empty if there is none. */
lw_span lw_ps_take_colour(lw_span *rest);

/* As 0xrrggbb, or -1 for "transparent". The palette is a name, a number or NULL. */
int32_t lw_ps_colour(const char *palette, const char *colour);

#endif

/* A whole set of colours from the few that a pack gives. */
#ifndef LW_DRAW_THEME_COLOURS_H
#define LW_DRAW_THEME_COLOURS_H

#include "base/text.h"
#include "loopwright/theme.h"

/* "#rgb" or "#rrggbb", with or without the '#'. */
bool lw_read_hex_colour(lw_span text, uint32_t *colour);

/* Fills in those that are LW_NO_COLOUR, so that they can be read on the background. */
void lw_complete_colours(uint32_t colours[LW_COLOUR_ROLES]);

#endif

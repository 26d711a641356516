/* The sprite of a kind that has none. */
#ifndef LW_DRAW_SPRITES_BADGE_H
#define LW_DRAW_SPRITES_BADGE_H

#include "base/buffer.h"
#include "loopwright/kind.h"

/* Writes a <symbol>: its shape tells the category, and its colour and letters the kind. Badges
 * with numbers near each other get colours far apart. Returns the colour. */
uint32_t lw_write_badge(lw_buffer *out, const char *id, const lw_kind *kind, int number);

#endif

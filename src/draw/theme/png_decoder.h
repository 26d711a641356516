#ifndef LW_DRAW_THEME_PNG_DECODER_H
#define LW_DRAW_THEME_PNG_DECODER_H

#include "base/text.h"

/* Four bytes a pixel, for free(); NULL if it is damaged, or when out of memory. */
uint8_t *lw_png_decode(lw_span file, int *width, int *height);

#endif

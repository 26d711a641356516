/* PNG pictures as sprites. */
#ifndef LW_DRAW_THEME_PNG_H
#define LW_DRAW_THEME_PNG_H

#include "base/buffer.h"
#include "base/text.h"

typedef struct lw_pixels {
    uint8_t *rgba; /* for free() */
    int width, height;
} lw_pixels;

typedef struct lw_region {
    int x, y, width, height;
} lw_region;

bool lw_is_png(lw_span file);
lw_status lw_png_read(lw_span file, lw_pixels *pixels, lw_error *error);

/* Whether it has few colours, and at most `most_blocks` blocks of one colour a side. */
bool lw_is_pixel_art(const lw_pixels *pixels, lw_region region, int most_blocks);

/* Writes a symbol from its viewBox on, as paths. librsvg and Godot blur any picture that they
 * enlarge, and only shapes stay crisp in both. */
void lw_write_pixel_art(const lw_pixels *pixels, lw_region region, lw_buffer *out);

/* 0xRRGGBB, of what is not transparent. */
uint32_t lw_mean_colour(const lw_pixels *pixels, lw_region region);

#endif

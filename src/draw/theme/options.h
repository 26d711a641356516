/* What may follow a file's name in a theme's line, such as "x=16 y=0 under=floor". */
#ifndef LW_DRAW_THEME_OPTIONS_H
#define LW_DRAW_THEME_OPTIONS_H

#include "base/text.h"

/* Gives `values[i]` for `names[i]`, and leaves those that are not given alone. */
lw_status lw_read_asset_options(const char *options, const char *const *names, int count,
                                lw_span *values, lw_error *error);

/* The option `smooth`, which overrides whether a PNG is taken for pixel art. */
lw_status lw_read_smooth(lw_span value, bool *is_pixel_art, lw_error *error);

#endif

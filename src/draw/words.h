/* Fits users' text into a space. Fonts vary between viewers, so widths are generous estimates. */
#ifndef LW_DRAW_WORDS_H
#define LW_DRAW_WORDS_H

#include "draw/picture.h"

#define LW_LINE_SPACING 1.4

/* Sets `text` in at most `lines` lines, the first with its baseline at `at`, and ends it with an
 * ellipsis if it does not fit. Returns the height used. */
double lw_add_words(lw_picture *picture, lw_point at, lw_font font, double width, int lines,
                    const char *text);

/* "loop 4 · budget 20 · defeat" */
typedef struct lw_facts {
    char text[320];
} lw_facts;

lw_facts lw_level_facts(const lw_level *level);

static inline const char *lw_plural(int64_t count) {
    return count == 1 ? "" : "s";
}

#endif

#include "draw/theme/colours.h"

#include "base/memory.h"
#include "loopwright/sheet.h"

#include <math.h>
#include <string.h>

enum { BLACK = 0, WHITE = 0xffffff };

#define READABLE 4.5 /* WCAG's least contrast for text */

bool lw_read_hex_colour(lw_span text, uint32_t *colour) {
    static const char digits[] = "0123456789abcdef";
    size_t start = text.size && *text.at == '#', count = text.size - start;
    *colour = 0;
    for (size_t i = 0; i < 6 && (count == 3 || count == 6); i++) {
        char digit = text.at[start + i * count / 6];
        const char *found = digit > ' ' ? strchr(digits, digit | ' ') : NULL;
        if (!found) {
            return false;
        }
        *colour = *colour << 4 | (uint32_t)(found - digits);
    }
    return count == 3 || count == 6;
}

static uint32_t mixed(uint32_t from, uint32_t to, unsigned percent) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        colour |= ((from >> shift & 255) * (100 - percent) + (to >> shift & 255) * percent) / 100
                  << shift;
    }
    return colour;
}

static double luminance(uint32_t colour) {
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int part = 0; part < 3; part++) {
        double value = (colour >> 8 * part & 255) / 255.0;
        sum +=
            weights[part] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(uint32_t a, uint32_t b) {
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return LW_MAX(ratio, 1 / ratio);
}

static uint32_t opposite(uint32_t colour) {
    return contrast(colour, WHITE) > contrast(colour, BLACK) ? WHITE : BLACK;
}

/* As near to `colour` as stands out from `behind`. */
static uint32_t legible(uint32_t colour, uint32_t behind, double least) {
    unsigned percent = 0;
    while (percent < 100 && contrast(mixed(colour, opposite(behind), percent), behind) < least) {
        percent += 2;
    }
    return mixed(colour, opposite(behind), percent);
}

static uint32_t settle(uint32_t *colours, lw_colour_role role, uint32_t otherwise) {
    return colours[role] = colours[role] == LW_NO_COLOUR ? otherwise : colours[role];
}

/* Our own shades suit our own background and text. */
static void complete_shades(uint32_t *colours) {
    static const struct {
        lw_colour_role role;
        unsigned percent;
    } steps[] = {
        {LW_COLOUR_PANEL, 5}, {LW_COLOUR_BUTTON, 12}, {LW_COLOUR_HOVER, 18}, {LW_COLOUR_LINE, 25}};
    uint32_t background = colours[LW_COLOUR_BACKGROUND], text = colours[LW_COLOUR_TEXT];
    for (int role = LW_COLOUR_PANEL; role <= LW_COLOUR_CHIP; role++) {
        if (background == lw_theme_colour(NULL, LW_COLOUR_BACKGROUND)) {
            settle(colours, role, lw_theme_colour(NULL, role));
        }
    }
    for (size_t i = 0; i < LW_COUNT_OF(steps); i++) {
        settle(colours, steps[i].role, mixed(background, text, steps[i].percent));
    }
    settle(colours, LW_COLOUR_MUTED,
           legible(mixed(background, text, 65), colours[LW_COLOUR_BUTTON], READABLE));
    /* Our commands' icons are pale, on any background. */
    settle(colours, LW_COLOUR_CHIP, legible(mixed(background, text, 28), WHITE, 7));
}

void lw_complete_colours(uint32_t colours[LW_COLOUR_ROLES]) {
    uint32_t background =
        settle(colours, LW_COLOUR_BACKGROUND, lw_theme_colour(NULL, LW_COLOUR_BACKGROUND));
    bool is_dark = opposite(background) == WHITE;
    uint32_t usual_text =
        is_dark ? lw_theme_colour(NULL, LW_COLOUR_TEXT) : mixed(background, BLACK, 85);
    uint32_t text = settle(colours, LW_COLOUR_TEXT, legible(usual_text, background, 7));
    complete_shades(colours);
    for (int role = LW_COLOUR_ACCENT; role <= LW_COLOUR_MAGIC; role++) {
        settle(colours, role,
               legible(lw_theme_colour(NULL, role), colours[LW_COLOUR_PANEL], READABLE));
    }
    uint32_t accent = colours[LW_COLOUR_ACCENT];
    uint32_t on_accent = contrast(accent, text) > contrast(accent, background) ? text : background;
    on_accent = settle(colours, LW_COLOUR_ON_ACCENT, legible(on_accent, accent, READABLE));
    settle(colours, LW_COLOUR_ACCENT_LIGHT, mixed(accent, opposite(on_accent), 30));
    settle(colours, LW_COLOUR_ACCENT_DARK, mixed(accent, BLACK, 28));
    settle(colours, LW_COLOUR_GLOW, mixed(background, is_dark ? accent : WHITE, is_dark ? 14 : 60));
}

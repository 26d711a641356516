#include "draw/raster/colours.h"

#include <limits.h>
#include <stddef.h>
#include <stdlib.h>

/* Colours nearer than this to one in the table look the same, and only make the file larger. */
enum { ALIKE = 40 };

typedef struct candidate {
    uint32_t colour, count;
    int distance; /* to the nearest in the table */
} candidate;

static struct lw_colour_bin *bin_of(lw_colours *colours, uint32_t pixel) {
    return &colours->bins[(pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f)];
}

static uint8_t *entry_of(lw_colours *colours, int entry) {
    return colours->table + (ptrdiff_t)3 * entry;
}

/* Squared, with the eye's greater care for green. */
static int distance(uint32_t colour, const uint8_t *entry) {
    int red = (int)(colour >> 16 & 255) - entry[0];
    int green = (int)(colour >> 8 & 255) - entry[1];
    int blue = (int)(colour & 255) - entry[2];
    return 2 * red * red + 3 * green * green + blue * blue;
}

void lw_colours_count(lw_colours *colours, uint32_t pixel) {
    struct lw_colour_bin *bin = bin_of(colours, pixel);
    bin->count++;
    if (!bin->lead) {
        bin->leader = pixel;
    }
    bin->lead = bin->leader == pixel ? bin->lead + 1 : bin->lead - 1;
}

/* The candidate whose pixels are worst served so far, or NULL if all are served well. */
static const candidate *neediest(const candidate *candidates, size_t count) {
    const candidate *worst = NULL;
    int64_t most = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t need = (int64_t)candidates[i].count * candidates[i].distance;
        if (candidates[i].distance >= ALIKE && need > most) {
            most = need;
            worst = &candidates[i];
        }
    }
    return worst;
}

bool lw_colours_choose(lw_colours *colours) {
    candidate *candidates = malloc(LW_COLOUR_BINS * sizeof *candidates);
    if (!candidates) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < LW_COLOUR_BINS; i++) {
        if (colours->bins[i].count) {
            candidates[count++] =
                (candidate){colours->bins[i].leader, colours->bins[i].count, INT_MAX};
        }
    }
    const candidate *next = NULL;
    while (colours->count < LW_GIF_COLOURS && (next = neediest(candidates, count)) != NULL) {
        uint8_t *entry = entry_of(colours, colours->count++);
        for (int channel = 0; channel < 3; channel++) {
            entry[channel] = (uint8_t)(next->colour >> (16 - 8 * channel));
        }
        for (size_t i = 0; i < count; i++) {
            int gap = distance(candidates[i].colour, entry);
            candidates[i].distance = gap < candidates[i].distance ? gap : candidates[i].distance;
        }
    }
    free(candidates);
    return true;
}

uint8_t lw_colours_nearest(lw_colours *colours, uint32_t pixel) {
    struct lw_colour_bin *bin = bin_of(colours, pixel);
    if (!bin->entry) {
        int least = INT_MAX;
        for (int i = 0; i < colours->count; i++) {
            int gap = distance(bin->count ? bin->leader : pixel, entry_of(colours, i));
            if (gap < least) {
                least = gap;
                bin->entry = (uint16_t)(i + 1);
            }
        }
    }
    return (uint8_t)(bin->entry - 1);
}

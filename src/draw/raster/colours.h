/* Chooses a GIF's colours. The art is flat, so its own colours are kept as they are and the rest of
 * the table goes to the edges between them. */
#ifndef LW_DRAW_RASTER_COLOURS_H
#define LW_DRAW_RASTER_COLOURS_H

#include <stdbool.h>
#include <stdint.h>

/* One entry of the table is left for "unchanged". A bin is 6 bits each of red, green and blue. */
enum { LW_GIF_COLOURS = 255, LW_COLOUR_BINS = 1 << 18 };

/* Start from zeroed memory. */
typedef struct lw_colours {
    struct lw_colour_bin {
        uint32_t count;
        uint32_t leader, lead; /* a majority vote for the bin's exact colour */
        uint16_t entry;        /* in the table, plus 1; 0 until it is asked for */
    } bins[LW_COLOUR_BINS];
    int count;
    uint8_t table[3 * LW_GIF_COLOURS];
} lw_colours;

/* Pixels are 0x??RRGGBB. */
void lw_colours_count(lw_colours *colours, uint32_t pixel);

/* Fills the table from what was counted. Returns false when out of memory. */
bool lw_colours_choose(lw_colours *colours);

uint8_t lw_colours_nearest(lw_colours *colours, uint32_t pixel);

#endif

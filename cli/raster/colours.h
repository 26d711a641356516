/* Chooses a GIF's colours. The art is flat, so its own colours are kept as they are and the rest of
 * the table goes to the edges between them. */
#ifndef CLI_RASTER_COLOURS_H
#define CLI_RASTER_COLOURS_H

#include <stdbool.h>
#include <stdint.h>

/* One entry of the table is left for "unchanged". A bin is 6 bits each of red, green and blue. */
enum { CLI_GIF_COLOURS = 255, CLI_COLOUR_BINS = 1 << 18 };

/* Start from zeroed memory. */
typedef struct cli_colours {
    struct cli_colour_bin {
        uint32_t count;
        uint32_t leader, lead; /* a majority vote for the bin's exact colour */
        uint16_t entry;        /* in the table, plus 1; 0 until it is asked for */
    } bins[CLI_COLOUR_BINS];
    int count;
    uint8_t table[3 * CLI_GIF_COLOURS];
} cli_colours;

/* Pixels are 0x??RRGGBB. */
void cli_colours_count(cli_colours *colours, uint32_t pixel);

/* Fills the table from what was counted. Returns false when out of memory. */
bool cli_colours_choose(cli_colours *colours);

uint8_t cli_colours_nearest(cli_colours *colours, uint32_t pixel);

#endif

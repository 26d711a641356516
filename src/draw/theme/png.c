#include "draw/theme/png.h"

#include "base/memory.h"
#include "draw/theme/png_decoder.h"
#include "loopwright/theme.h"

#include <string.h>

enum { MOST_COLOURS = 256, OPAQUE = 255 };

static uint32_t number_at(const void *bytes) {
    const uint8_t *at = bytes;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

bool lw_is_png(lw_span file) {
    return file.size >= 4 && memcmp(file.at, "\x89PNG", 4) == 0;
}

/* The decoder does not check these, but browsers and librsvg do, and then draw nothing. */
static bool has_sound_chunks(lw_span file) {
    uint32_t table[256];
    for (uint32_t i = 0; i < LW_COUNT_OF(table); i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) {
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
        }
    }
    for (size_t at = 8; at + 12 <= file.size && number_at(file.at + at) <= file.size - at - 12;) {
        size_t end = at + 8 + number_at(file.at + at);
        uint32_t sum = UINT32_MAX;
        for (size_t i = at + 4; i < end; i++) {
            sum = table[(sum ^ (uint8_t)file.at[i]) & 255] ^ sum >> 8;
        }
        bool is_needed = !(file.at[at + 4] & ' ');
        if (is_needed && ~sum != number_at(file.at + end)) {
            return false;
        }
        if (memcmp(file.at + at + 4, "IEND", 4) == 0) {
            return true;
        }
        at = end + 4;
    }
    return false;
}

lw_status lw_png_read(lw_span file, lw_pixels *pixels, lw_error *error) {
    *pixels = (lw_pixels){0};
    if (file.size < 33 || !has_sound_chunks(file)) {
        return lw_fail(error, LW_E_SYNTAX, "the PNG is cut short or damaged");
    }
    uint32_t width = number_at(file.at + 16), height = number_at(file.at + 20);
    if (LW_MAX(width, height) > LW_MAX_PICTURE_SIDE) {
        return lw_fail(error, LW_E_TOO_LARGE, "it is %u by %u pixels, and the most is %d a side",
                       (unsigned)width, (unsigned)height, LW_MAX_PICTURE_SIDE);
    }
    pixels->rgba = lw_png_decode(file, &pixels->width, &pixels->height);
    return pixels->rgba ? LW_OK
                        : lw_fail(error, LW_E_SYNTAX,
                                  "the PNG is damaged, or there is not the memory to read it");
}

/* 0xRRGGBBAA, and 0 for all that is transparent. */
static uint32_t pixel_at(const lw_pixels *pixels, lw_region region, int x, int y) {
    size_t place = (size_t)(region.y + y) * (size_t)pixels->width + (size_t)(region.x + x);
    uint32_t colour = number_at(pixels->rgba + 4 * place);
    return colour & OPAQUE ? colour : 0;
}

static int common_divisor(int a, int b) {
    return b ? common_divisor(b, a % b) : a;
}

/* Pixel art is often saved enlarged. */
static int block_side(const lw_pixels *pixels, lw_region region) {
    int side = common_divisor(region.width, region.height);
    for (int y = 0; y < region.height && side > 1; y++) {
        for (int x = 0; x < region.width; x++) {
            uint32_t colour = pixel_at(pixels, region, x, y);
            side =
                x && colour != pixel_at(pixels, region, x - 1, y) ? common_divisor(x, side) : side;
            side =
                y && colour != pixel_at(pixels, region, x, y - 1) ? common_divisor(y, side) : side;
        }
    }
    return side;
}

typedef struct palette {
    uint32_t colours[MOST_COLOURS];
    int uses[MOST_COLOURS];
    int count;
} palette;

/* False if there are too many. */
static bool count_colours(const lw_pixels *pixels, lw_region region, int side, palette *found) {
    for (int y = 0; y < region.height; y += side) {
        for (int x = 0; x < region.width; x += side) {
            uint32_t colour = pixel_at(pixels, region, x, y);
            int i = 0;
            while (i < found->count && found->colours[i] != colour) {
                i++;
            }
            if (i == MOST_COLOURS) {
                return false;
            }
            found->colours[i] = colour;
            found->uses[i]++;
            found->count += i == found->count;
        }
    }
    return true;
}

bool lw_is_pixel_art(const lw_pixels *pixels, lw_region region, int most_blocks) {
    int side = block_side(pixels, region);
    return LW_MAX(region.width, region.height) / side <= most_blocks &&
           count_colours(pixels, region, side, &(palette){0});
}

/* The blocks whose colour, under `mask`, is this one's. */
static void write_blocks(const lw_pixels *pixels, lw_region region, int side, uint32_t colour,
                         uint32_t mask, lw_buffer *out) {
    lw_buffer_format(out, "<path fill=\"#%06x\"", (unsigned)(colour >> 8));
    if ((colour & OPAQUE) != OPAQUE) {
        lw_buffer_format(out, " fill-opacity=\"0.%03u\"", (unsigned)(colour & OPAQUE) * 1000 / 255);
    }
    lw_buffer_text(out, " d=\"");
    for (int y = 0; y < region.height; y += side) {
        for (int x = 0; x < region.width; x += side) {
            int start = x;
            while (x < region.width && !((pixel_at(pixels, region, x, y) ^ colour) & mask)) {
                x += side;
            }
            if (x > start) {
                lw_buffer_format(out, "M%d %dH%dv1H%dz", start / side, y / side, x / side,
                                 start / side);
            }
        }
    }
    lw_buffer_text(out, "\"/>");
}

void lw_write_pixel_art(const lw_pixels *pixels, lw_region region, lw_buffer *out) {
    int side = block_side(pixels, region), base = -1;
    palette found = {0};
    count_colours(pixels, region, side, &found);
    lw_buffer_format(out, " viewBox=\"0 0 %d %d\">", region.width / side, region.height / side);
    for (int i = 0; i < found.count; i++) {
        bool is_opaque = (found.colours[i] & OPAQUE) == OPAQUE;
        base = is_opaque && (base < 0 || found.uses[i] > found.uses[base]) ? i : base;
    }
    /* The commonest colour goes under all that is opaque, so that no seam shows what is behind. */
    if (base >= 0) {
        write_blocks(pixels, region, side, found.colours[base], OPAQUE, out);
    }
    for (int i = 0; i < found.count; i++) {
        if (i != base && found.colours[i]) {
            write_blocks(pixels, region, side, found.colours[i], UINT32_MAX, out);
        }
    }
    lw_buffer_text(out, "</symbol>\n");
}

uint32_t lw_mean_colour(const lw_pixels *pixels, lw_region region) {
    enum { SAMPLES = 32 };
    uint32_t sums[3] = {0}, count = 0, mean = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        uint32_t colour = pixel_at(pixels, region, i % SAMPLES * region.width / SAMPLES,
                                   i / SAMPLES * region.height / SAMPLES);
        count += colour != 0;
        for (int part = 0; part < 3; part++) {
            sums[part] += colour >> (24 - 8 * part) & 255;
        }
    }
    for (int part = 0; part < 3; part++) {
        mean = mean << 8 | sums[part] / LW_MAX(count, 1);
    }
    return mean;
}

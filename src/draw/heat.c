/* A count for each cell, as colour. */
#include "draw/frame.h"
#include "draw/overlay.h"
#include "draw/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MIN_NUMBER_PIXELS = 32, SWATCH_WIDTH = 16 };

/* Each is lighter than the last, so the order survives grey print and colour blindness. */
static const lw_colour ramp[] = {0x5a3c9e, 0x8a3fa8, 0xb8449c, 0xe0527f,
                                 0xf7705e, 0xff9a4d, 0xffc654, 0xfff08a};

static uint32_t hottest(const lw_board *board, const uint32_t *heat) {
    uint32_t most = 0;
    for (int i = 0; i < board->columns * board->rows; i++) {
        most = LW_MAX(most, heat[i]);
    }
    return most;
}

static lw_colour colour_of(uint32_t count, uint32_t most) {
    double share = most == 1 ? 1 : (double)(count - 1) / (double)(most - 1);
    size_t last = LW_COUNT_OF(ramp) - 1;
    return ramp[(size_t)(share * (double)last)];
}

/* The colour goes between a piece and its floor, and lets a tile that fills its cell show through.
 */
static void add_warm_cell(lw_picture *picture, const lw_board *board, lw_cell cell,
                          lw_colour colour) {
    lw_box box = lw_cell_box(board, cell);
    lw_look tile = lw_start_tile(board, cell);
    lw_add_panel(picture, lw_square_around(lw_centre(box), box.width * 0.94), box.width / 10,
                 lw_faded(colour, 0.78));
    if (tile.kind && picture->sheet.sprites[lw_look_sprite(picture, tile)].under != LW_NO_SPRITE) {
        lw_add_look(picture, tile, lw_square_around(lw_centre(box), box.width * 0.75));
    }
}

void lw_add_heat(lw_picture *picture, const lw_board *board, const uint32_t *heat) {
    uint32_t most = hottest(board, heat);
    lw_mosaic *mosaic = NULL;
    if (lw_board_is_overview(board)) {
        mosaic = lw_add_mosaic(picture, lw_board_bounds(board), board->columns, board->rows);
    }
    for (int i = 0; !picture->failure && i < board->columns * board->rows; i++) {
        if (heat[i] && mosaic) {
            lw_mosaic_set(mosaic, lw_nth_cell(board, i), colour_of(heat[i], most));
        } else if (heat[i]) {
            add_warm_cell(picture, board, lw_nth_cell(board, i), colour_of(heat[i], most));
        }
    }
}

typedef struct short_count {
    char text[24];
} short_count;

/* At most five characters: 9999, 10k, 3200M. */
static short_count shorten(uint32_t count) {
    static const char *const suffixes[] = {"", "k", "M"};
    size_t power = 0;
    for (; count >= 10000; count /= 1000) {
        power++;
    }
    short_count result;
    snprintf(result.text, sizeof result.text, "%" PRIu32 "%s", count, suffixes[power]);
    return result;
}

void lw_add_heat_numbers(lw_picture *picture, const lw_board *board, const uint32_t *heat) {
    if (board->cell < MIN_NUMBER_PIXELS || lw_board_is_overview(board)) {
        return;
    }
    lw_font font = {board->cell * 0.2, LW_CREAM, true, LW_ALIGN_MIDDLE};
    for (int i = 0; i < board->columns * board->rows; i++) {
        if (heat[i]) {
            short_count count = shorten(heat[i]);
            lw_box cell = lw_cell_box(board, lw_nth_cell(board, i));
            lw_box tag = {cell.x + cell.width * 0.05, cell.y + cell.width * 0.69,
                          font.size * (0.6 + 0.72 * (double)strlen(count.text)), font.size * 1.3};
            lw_add_panel(picture, tag, font.size / 3, lw_faded(LW_INK, 0.85));
            lw_add_text(picture, (lw_point){lw_centre(tag).x, tag.y + font.size}, font, "%s",
                        count.text);
        }
    }
}

void lw_add_heat_legend(lw_picture *picture, const lw_board *board, const uint32_t *heat,
                        const char *caption, lw_box box) {
    lw_font font = {.size = 13, .colour = LW_STEEL};
    lw_point at = lw_caption_baseline(box);
    uint32_t most = hottest(board, heat);
    if (most) {
        lw_add_text(picture, at, font, "1");
        at.x += 14;
        for (size_t i = most == 1 ? LW_COUNT_OF(ramp) - 1 : 0; i < LW_COUNT_OF(ramp); i++) {
            lw_add_panel(picture, (lw_box){at.x, at.y - 12, SWATCH_WIDTH - 2, 14}, 2, ramp[i]);
            at.x += SWATCH_WIDTH;
        }
        if (most > 1) {
            lw_add_text(picture, (lw_point){at.x + 4, at.y}, font, "%s", shorten(most).text);
        }
        at.x += 54;
    }
    font.align = LW_ALIGN_END;
    lw_add_words(picture, (lw_point){box.x + box.width, at.y}, font, box.x + box.width - at.x, 1,
                 caption ? caption : "");
}

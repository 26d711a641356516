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
                                 0xf7705e, 0xff9a4d, 0xffbe4f, 0xffe27a};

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

/* The colour takes the place of the ruleset's ground; other pieces are drawn again on top of it. */
static void add_warm_cell(lw_picture *picture, const lw_board *board, lw_cell cell,
                          lw_colour colour) {
    lw_point centre = lw_cell_centre(board, cell);
    lw_add_panel(picture, lw_square_around(centre, board->cell * 0.94), board->cell / 10, colour);
    const char *ground = lw_level_ruleset(board->level)->ground;
    lw_look looks[LW_MAX_LAYERS];
    for (int i = 0, count = lw_scene_ground(board->scene, cell, LW_AT_REST, looks); i < count;
         i++) {
        if (!ground || strcmp(looks[i].kind->name, ground) != 0) {
            lw_add_look(picture, looks[i], lw_square_around(centre, board->cell * 0.72));
        }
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
    lw_font font = {board->cell * 0.2, lw_colour_for(picture, LW_COLOUR_TEXT), true,
                    LW_ALIGN_MIDDLE};
    for (int i = 0; i < board->columns * board->rows; i++) {
        if (heat[i]) {
            short_count count = shorten(heat[i]);
            lw_box cell = lw_cell_box(board, lw_nth_cell(board, i));
            lw_box tag = {cell.x + cell.width * 0.05, cell.y + cell.width * 0.69,
                          font.size * (0.6 + 0.72 * (double)strlen(count.text)), font.size * 1.3};
            lw_add_panel(picture, tag, font.size / 3, lw_colour_for(picture, LW_COLOUR_BACKGROUND));
            lw_add_text(picture, (lw_point){lw_centre(tag).x, tag.y + font.size}, font, "%s",
                        count.text);
        }
    }
}

void lw_add_heat_legend(lw_picture *picture, const lw_board *board, const uint32_t *heat,
                        const char *caption, lw_box box) {
    lw_font font = {.size = 13, .colour = lw_colour_for(picture, LW_COLOUR_MUTED)};
    lw_point at = lw_caption_baseline(box);
    uint32_t most = hottest(board, heat);
    if (most) {
        lw_add_text(picture, at, font, "1");
        at.x += 14;
        for (uint32_t i = 0; i < LW_MIN(most, LW_COUNT_OF(ramp)); i++) {
            lw_add_panel(picture, (lw_box){at.x, at.y - 12, SWATCH_WIDTH - 2, 14}, 2,
                         most < LW_COUNT_OF(ramp) ? colour_of(i + 1, most) : ramp[i]);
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

#include "draw/clues.h"

#include "loopwright/explain.h"
#include "loopwright/shape.h"

#include <string.h>

enum { SMALLEST_CELL_WITH_BARS = 24, COUNT_WIDTH = 28, ROW_GAP = 8 };

static void add_bars(lw_picture *picture, lw_box cell, const char *beats) {
    lw_add_panel(picture, (lw_box){cell.x, cell.y, cell.width, 0.26 * cell.height}, 0,
                 lw_colour_for(picture, LW_COLOUR_BACKGROUND));
    double gap = 0.04 * cell.width, pitch = (cell.width - gap) / (double)strlen(beats);
    for (int i = 0; beats[i]; i++) {
        lw_box bar = {cell.x + gap + i * pitch, cell.y + gap, pitch - gap, 0.18 * cell.height};
        lw_add_panel(picture, bar, 0,
                     lw_colour_for(picture, beats[i] == '1' ? LW_COLOUR_DANGER : LW_COLOUR_TEXT));
    }
}

void lw_add_rhythms(lw_picture *picture, const lw_board *board) {
    if (board->cell < SMALLEST_CELL_WITH_BARS || lw_board_is_overview(board)) {
        return;
    }
    for (int i = 0; i < board->columns * board->rows; i++) {
        lw_cell cell = lw_nth_cell(board, i);
        const char *beats = lw_tile_beats(lw_level_draft(board->level), cell);
        if (beats) {
            add_bars(picture, lw_cell_box(board, cell), beats);
        }
    }
}

/* Takes the place of a chip from the row, which goes on below when it has no room. */
static lw_box take_chip(lw_picture *picture, lw_box *row, int pitch) {
    if (row->width < pitch) {
        *row = lw_frame_extend(picture, LW_CHIP_PITCH);
    }
    lw_box chip = lw_square(row->x, row->y, LW_CHIP_SIDE);
    row->x += pitch;
    row->width -= pitch;
    return chip;
}

void lw_add_loop_shape(lw_picture *picture, const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    const lw_loop_shape *shape = &lw_level_model(level)->shape;
    if (!lw_is_shaped(shape)) {
        return;
    }
    lw_colour muted = lw_colour_for(picture, LW_COLOUR_MUTED);
    lw_box slots = {0}, palette = {0};
    for (int place = 0; place < info->max_loop; place++) {
        lw_box chip = take_chip(picture, &slots, LW_CHIP_PITCH);
        if (lw_fixed_at(shape, place) == LW_FREE_SLOT) {
            lw_add_outline(picture, chip, LW_CHIP_RADIUS, (lw_pen){muted, 1, 4});
        } else {
            lw_add_chip(picture, &info->palette[lw_fixed_at(shape, place)], chip, false);
        }
    }
    lw_frame_extend(picture, ROW_GAP);
    for (int command = 0; command < info->palette_size; command++) {
        bool is_counted = lw_stock_of(shape, command) < LW_MAX_LOOP;
        lw_box chip = take_chip(picture, &palette, LW_CHIP_PITCH + is_counted * COUNT_WIDTH);
        lw_add_chip(picture, &info->palette[command], chip, false);
        if (is_counted) {
            lw_add_text(picture, (lw_point){chip.x + LW_CHIP_SIDE + 3, chip.y + 23},
                        (lw_font){.size = 13, .colour = muted}, "×%d",
                        lw_stock_left(shape, NULL, 0, command));
        }
    }
}

#include "draw/clues.h"

#include "loopwright/explain.h"
#include "loopwright/shape.h"

#include <stdio.h>
#include <string.h>

enum { SMALLEST_CELL_WITH_BARS = 24, LABEL_WIDTH = 44, COUNT_WIDTH = 28 };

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

static void add_note(lw_picture *picture, double x, lw_box chip, const char *text) {
    lw_add_text(picture, (lw_point){x, chip.y + 23},
                (lw_font){.size = 13, .colour = lw_colour_for(picture, LW_COLOUR_MUTED)}, "%s",
                text);
}

/* Takes the place of a chip from the row, which is begun or continued below when it has no room. */
static lw_box take_chip(lw_picture *picture, lw_box *row, const char *label, int pitch) {
    if (row->width < pitch) {
        bool is_first = !row->height;
        *row = lw_frame_extend(picture, LW_CHIP_PITCH);
        if (is_first) {
            add_note(picture, row->x, *row, label);
        }
        row->x += LABEL_WIDTH;
        row->width -= LABEL_WIDTH;
    }
    lw_box chip = lw_square(row->x, row->y, LW_CHIP_SIDE);
    row->x += pitch;
    row->width -= pitch;
    return chip;
}

void lw_add_loop_shape(lw_picture *picture, const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    const lw_loop_shape *shape = &lw_level_model(level)->shape;
    lw_box slots = {0}, stock = {0};
    for (int place = 0; place < shape->slot_count; place++) {
        lw_box chip = take_chip(picture, &slots, "slots", LW_CHIP_PITCH);
        if (lw_fixed_at(shape, place) == LW_FREE_SLOT) {
            lw_add_outline(picture, chip, LW_CHIP_RADIUS,
                           (lw_pen){lw_colour_for(picture, LW_COLOUR_MUTED), 1, 4});
        } else {
            lw_add_chip(picture, &info->palette[lw_fixed_at(shape, place)], chip, false);
        }
    }
    for (int command = 0; command < info->palette_size; command++) {
        if (lw_stock_of(shape, command) < LW_MAX_LOOP) {
            lw_box chip = take_chip(picture, &stock, "stock", LW_CHIP_PITCH + COUNT_WIDTH);
            lw_add_chip(picture, &info->palette[command], chip, false);
            char count[16];
            snprintf(count, sizeof count, "×%d", lw_stock_of(shape, command));
            add_note(picture, chip.x + LW_CHIP_SIDE + 3, chip, count);
        }
    }
}

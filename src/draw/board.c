#include "draw/board.h"

#include "draw/scene/scene.h"

enum {
    MAX_SPRITE_CELLS = 128 * 128,
    MIN_SPRITE_PIXELS = 6,
    OVERVIEW_PIECE_PIXELS = 40,
    MAX_OVERVIEW_SPRITES = 300, /* more would hide the map, so they become dots */
};

lw_status lw_board_open(lw_board *board, const lw_picture *picture, const lw_level *level, int side,
                        int largest, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    *board = (lw_board){.level = level,
                        .scene = lw_scene_create(level, picture->sheet),
                        .columns = LW_MAX(info->width, 1),
                        .rows = LW_MAX(info->height, 1)};
    int longest = LW_MAX(board->columns, board->rows);
    int whole = LW_MIN(side / longest, largest);
    board->cell = whole ? whole : (double)side / longest;
    return board->scene ? LW_OK : lw_fail_memory(error);
}

bool lw_board_is_overview(const lw_board *board) {
    return board->cell < MIN_SPRITE_PIXELS || board->columns * board->rows > MAX_SPRITE_CELLS;
}

lw_box lw_board_bounds(const lw_board *board) {
    return (lw_box){board->origin.x, board->origin.y, board->columns * board->cell,
                    board->rows * board->cell};
}

lw_box lw_cell_box(const lw_board *board, lw_cell cell) {
    return lw_square(board->origin.x + cell.x * board->cell, board->origin.y + cell.y * board->cell,
                     board->cell);
}

lw_point lw_cell_centre(const lw_board *board, lw_cell cell) {
    return lw_centre(lw_cell_box(board, cell));
}

double lw_piece_side(const lw_board *board) {
    double enlarged =
        LW_MIN(board->cell * LW_MAX(board->columns, board->rows) / 24, OVERVIEW_PIECE_PIXELS);
    return lw_board_is_overview(board) ? LW_MAX(board->cell, enlarged) : board->cell;
}

void lw_add_background(lw_picture *picture, lw_box box) {
    if (picture->sheet->background != LW_CLEAR) {
        lw_add_panel(picture, box, 0, picture->sheet->background);
    }
}

void lw_add_cell(lw_picture *picture, const lw_board *board, lw_cell cell, double beat) {
    lw_pose pose = lw_pose_at(lw_cell_at(0, 0));
    pose.size = board->crowded ? 1 : lw_piece_side(board) / board->cell;
    lw_sprites_add_stack(&picture->pending, board->scene, cell, beat, picture->page_height, pose);
    lw_add_pending(picture, lw_cell_box(board, cell));
}

static void add_overview(lw_picture *picture, lw_board *board) {
    lw_mosaic *mosaic = lw_add_mosaic(picture, lw_board_bounds(board), board->columns, board->rows);
    lw_cell notable[MAX_OVERVIEW_SPRITES];
    int notable_count = 0;
    lw_look looks[LW_MAX_LAYERS], last = {0};
    const lw_sprite_symbol *symbol = NULL;
    for (int i = 0; mosaic && i < board->columns * board->rows; i++) {
        lw_cell cell = lw_nth_cell(board, i);
        int count = lw_scene_ground(board->scene, cell, LW_AT_REST, looks);
        if (!count) {
            continue;
        }
        lw_look top = looks[count - 1];
        if (!symbol || top.kind != last.kind || top.variant != last.variant) {
            symbol = &picture->sheet->symbols[lw_look_sprite(picture->sheet, top)];
            last = top;
        }
        lw_mosaic_set(mosaic, cell, symbol->tint);
        if (!symbol->is_plain && notable_count++ < MAX_OVERVIEW_SPRITES) {
            notable[notable_count - 1] = cell;
        }
    }
    board->crowded = notable_count > MAX_OVERVIEW_SPRITES;
    for (int i = 0; !board->crowded && i < notable_count; i++) {
        lw_add_cell(picture, board, notable[i], LW_AT_REST);
    }
}

void lw_add_ground(lw_picture *picture, lw_board *board) {
    lw_add_background(picture, lw_board_bounds(board));
    if (lw_board_is_overview(board)) {
        add_overview(picture, board);
        return;
    }
    for (int i = 0; i < board->columns * board->rows; i++) {
        lw_add_cell(picture, board, lw_nth_cell(board, i), LW_AT_REST);
    }
}

const lw_figure *lw_board_figures(lw_picture *picture, const lw_board *board, double beat,
                                  size_t *count) {
    *count = 0;
    const lw_figure *figures = lw_scene_figures(board->scene, beat, count);
    picture->pending.failed |= !figures;
    return figures;
}

void lw_add_figures(lw_picture *picture, const lw_board *board, double beat) {
    size_t count = 0;
    const lw_figure *figures = lw_board_figures(picture, board, beat, &count);
    for (size_t i = 0; i < count; i++) {
        lw_pose pose = figures[i].pose;
        if (figures[i].look.kind->category == LW_ACTOR) {
            pose.size *= lw_piece_side(board) / board->cell;
        }
        lw_sprites_add_look(&picture->pending, picture->sheet, figures[i].look, pose);
    }
    lw_add_pending(picture, lw_cell_box(board, lw_cell_at(0, 0)));
}

#include "draw/board.h"

enum {
    MAX_SPRITE_CELLS = 128 * 128,
    MIN_SPRITE_PIXELS = 6,
    OVERVIEW_PIECE_PIXELS = 40,
    MAX_OVERVIEW_SPRITES = 300, /* more would hide the map, so they become dots */
};

lw_board lw_board_fitting(const lw_level *level, int side, int largest) {
    const lw_level_info *info = lw_level_about(level);
    lw_board board = {
        .level = level, .columns = LW_MAX(info->width, 1), .rows = LW_MAX(info->height, 1)};
    int longest = LW_MAX(board.columns, board.rows);
    int whole = LW_MIN(side / longest, largest);
    board.cell = whole ? whole : (double)side / longest;
    return board;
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

void lw_add_tile(lw_picture *picture, const lw_board *board, lw_look tile) {
    lw_box box = lw_square_around(lw_cell_centre(board, tile.cell),
                                  board->crowded ? board->cell : lw_piece_side(board));
    int sprite = lw_look_sprite(picture, tile);
    lw_add_underlay(picture, sprite, tile.cell, box);
    int stacked = picture->sheet.sprites[sprite].stacked;
    if (stacked != LW_NO_SPRITE && !picture->page_height) {
        lw_look below = lw_start_tile(board, lw_neighbour(tile.cell, LW_DOWN));
        sprite = below.kind && lw_look_sprite(picture, below) == sprite ? stacked : sprite;
    }
    lw_add_piece(picture, lw_sprite_in_place(picture, sprite, tile.cell), tile, box, 0);
}

/* Remembers the tints of the first few kinds, since a large map asks millions of times. */
typedef struct tints {
    int count;
    const lw_kind *kinds[32];
    lw_colour colours[32];
} tints;

static lw_colour tint_of(const lw_sheet *sheet, tints *known, const lw_kind *kind) {
    for (int i = 0; i < known->count; i++) {
        if (known->kinds[i] == kind) {
            return known->colours[i];
        }
    }
    lw_colour tint = sheet->sprites[lw_sheet_find(sheet, kind->name, NULL)].tint;
    if (known->count < (int)LW_COUNT_OF(known->kinds)) {
        known->kinds[known->count] = kind;
        known->colours[known->count++] = tint;
    }
    return tint;
}

static void add_overview(lw_picture *picture, lw_board *board) {
    lw_mosaic *mosaic = lw_add_mosaic(picture, lw_board_bounds(board), board->columns, board->rows);
    tints known = {0};
    lw_cell untinted[MAX_OVERVIEW_SPRITES];
    int untinted_count = 0;
    for (int y = 0; mosaic && y < board->rows; y++) {
        for (int x = 0; x < board->columns; x++) {
            const lw_part *tile = lw_level_tile(board->level, lw_cell_at(x, y));
            lw_colour tint = tile ? tint_of(&picture->sheet, &known, tile->kind) : LW_CLEAR;
            lw_mosaic_set(mosaic, lw_cell_at(x, y), tint ? tint : LW_MAGIC);
            if (!tint && untinted_count++ < MAX_OVERVIEW_SPRITES) {
                untinted[untinted_count - 1] = lw_cell_at(x, y);
            }
        }
    }
    board->crowded = untinted_count > MAX_OVERVIEW_SPRITES;
    for (int i = 0; !board->crowded && i < untinted_count; i++) {
        lw_add_tile(picture, board, lw_start_tile(board, untinted[i]));
    }
}

void lw_add_tiles(lw_picture *picture, lw_board *board) {
    if (lw_board_is_overview(board)) {
        add_overview(picture, board);
        return;
    }
    for (int y = 0; y < board->rows; y++) {
        for (int x = 0; x < board->columns; x++) {
            lw_look tile = lw_start_tile(board, lw_cell_at(x, y));
            if (tile.kind) {
                lw_add_tile(picture, board, tile);
            }
        }
    }
}

void lw_add_actors(lw_picture *picture, const lw_board *board) {
    for (int i = 0; i < lw_level_about(board->level)->actor_count; i++) {
        lw_look actor = lw_start_actor(board, i);
        if (actor.kind) {
            lw_add_look(picture, actor,
                        lw_square_around(lw_cell_centre(board, actor.cell), lw_piece_side(board)));
        }
    }
}

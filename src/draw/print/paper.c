/* A kit for playing a level by hand. */
#include "draw/board.h"
#include "draw/print/pages.h"
#include "draw/words.h"
#include "loopwright/shape.h"
#include "play/describe.h"

#include <stdio.h>
#include <string.h>

enum {
    LARGEST_CELL = 76,  /* 20 mm */
    SMALLEST_CELL = 46, /* 12 mm: a smaller piece is hard to pick up */
    RULER = 18,
    TITLE_HEIGHT = 100,
    BOARD_WIDTH = LW_PRINT_WIDTH - RULER,
    BOARD_HEIGHT = LW_PRINT_HEIGHT - TITLE_HEIGHT - RULER,
    CARD_WIDTH = 71,
    CARD_HEIGHT = 84,
    KEY_HEIGHT = 60,
    TRACK_LENGTH = 42,
};

static const lw_pen scissors = {LW_PENCIL, 0.8, 4};
static const lw_font small_print = {10, LW_PENCIL, false, LW_ALIGN_MIDDLE};

static void add_title(lw_pages *pages, const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    lw_box room = lw_pages_take(pages, LW_PRINT_WIDTH, TITLE_HEIGHT);
    lw_add_icon(pages->picture, "logo", NULL, lw_square(room.x, room.y, 52));
    lw_add_words(pages->picture, (lw_point){room.x + 64, room.y + 25},
                 (lw_font){.size = 24, .colour = LW_INK, .bold = true}, room.width - 64, 1,
                 *info->name ? info->name : "Loopwright");
    lw_font plain = {.size = 13, .colour = LW_PENCIL};
    lw_add_words(pages->picture, (lw_point){room.x + 64, room.y + 46}, plain, room.width - 64, 1,
                 lw_level_facts(level).text);
    lw_add_words(pages->picture, (lw_point){room.x, room.y + 72}, plain, room.width, 2, info->hint);
}

/* The cells from `first` up to, but not including, `end`. Actors are pale, to mark their starts. */
static void add_board_part(lw_pages *pages, lw_board board, lw_cell first, lw_cell end) {
    lw_picture *picture = pages->picture;
    double width = (end.x - first.x) * board.cell;
    lw_box room = lw_pages_take(pages, LW_PRINT_WIDTH, RULER + (end.y - first.y) * board.cell);
    lw_point corner = {room.x + RULER + (int)((BOARD_WIDTH - width) / 2), room.y + RULER};
    board.origin = (lw_point){corner.x - first.x * board.cell, corner.y - first.y * board.cell};
    lw_add_background(picture, (lw_box){corner.x, corner.y, width, room.height - RULER});
    for (int x = first.x; x < end.x; x++) {
        lw_add_text(picture, (lw_point){lw_cell_centre(&board, lw_cell_at(x, 0)).x, corner.y - 5},
                    small_print, "%d", x);
    }
    for (int y = first.y; y < end.y; y++) {
        lw_add_text(picture,
                    (lw_point){corner.x - 10, lw_cell_centre(&board, lw_cell_at(0, y)).y + 4},
                    small_print, "%d", y);
        for (int x = first.x; x < end.x; x++) {
            lw_add_cell(picture, &board, lw_cell_at(x, y), LW_AT_REST);
        }
    }
    size_t count = 0;
    const lw_figure *figures = lw_board_figures(picture, &board, LW_AT_REST, &count);
    for (size_t i = 0; i < count; i++) {
        lw_cell at = figures[i].look.cell;
        if (at.x >= first.x && at.x < end.x && at.y >= first.y && at.y < end.y) {
            lw_box box = lw_square_around(lw_cell_centre(&board, at), board.cell * 0.66);
            lw_add_look(picture, figures[i].look, box);
            lw_add_panel(picture, box, 6, lw_faded(LW_WHITE, 0.55));
        }
    }
}

static void add_board(lw_pages *pages, const lw_board *board) {
    int across = BOARD_WIDTH / (int)board->cell;
    int down = BOARD_HEIGHT / (int)board->cell;
    for (int y = 0; y < board->rows; y += down) {
        for (int x = 0; x < board->columns; x += across) {
            add_board_part(
                pages, *board, lw_cell_at(x, y),
                lw_cell_at(LW_MIN(x + across, board->columns), LW_MIN(y + down, board->rows)));
        }
    }
}

typedef struct piece_name {
    char text[256];
} piece_name;

/* With the options that a legend may leave out, since on paper no program knows them. */
static piece_name name_in_full(lw_picture *picture, const lw_piece *piece, lw_cell cell) {
    piece_name name;
    snprintf(name.text, sizeof name.text, piece->kind->category == LW_ACTOR ? "%s (%d,%d)" : "%s",
             lw_picture_reword(picture, NULL, lw_noun_for(piece->kind)), cell.x, cell.y);
    for (int i = 0; i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        size_t used = strlen(name.text);
        if (*piece->option[i]) {
            snprintf(name.text + used, sizeof name.text - used, " %s=%s",
                     piece->kind->options[i].name, piece->option[i]);
        }
    }
    return name;
}

static void add_key_entry(lw_pages *pages, const lw_piece *piece, lw_look look) {
    lw_box room = lw_pages_take(pages, LW_PRINT_WIDTH / 2.0, KEY_HEIGHT);
    lw_picture *picture = pages->picture;
    lw_box icon = lw_square(room.x, room.y + 2, 44);
    int sprite = lw_look_sprite(picture->sheet, look);
    lw_add_background(picture, icon);
    lw_add_look_as(picture, lw_sprite_in_place(picture->sheet, sprite, look.cell, true), look,
                   icon);
    piece_name name = name_in_full(picture, piece, look.cell);
    lw_point at = {room.x + 52, room.y + 12};
    double height = lw_add_words(picture, at, (lw_font){.size = 11, .colour = LW_INK, .bold = true},
                                 room.width - 62, 2, name.text);
    at.y += height;
    lw_add_words(
        picture, at, (lw_font){.size = 10, .colour = LW_PENCIL}, room.width - 62, 2,
        lw_picture_reword(picture, NULL, piece->kind->summary ? piece->kind->summary : ""));
}

/* `listed` has a flag for each of the draft's pieces. */
static void explain_once(lw_pages *pages, const lw_board *board, lw_look look, bool *listed) {
    int layer = lw_registry_layer_of(lw_level_registry(board->level), look.kind);
    const lw_piece *piece = lw_draft_piece_on(lw_level_draft(board->level), look.cell, layer);
    if (piece && piece->kind == look.kind && !listed[piece->number]) {
        listed[piece->number] = true;
        add_key_entry(pages, piece, look);
    }
}

static void add_key(lw_pages *pages, const lw_board *board) {
    const char *order = lw_level_ruleset(board->level)->tick_summary;
    lw_pages_heading(pages, "Key",
                     lw_picture_reword(pages->picture, board->level, order ? order : ""),
                     KEY_HEIGHT);
    bool *listed = lw_picture_alloc(
        pages->picture, (size_t)lw_draft_piece_count(lw_level_draft(board->level)) + 1, 1);
    size_t count = 0;
    const lw_figure *figures = lw_board_figures(pages->picture, board, LW_AT_REST, &count);
    while (listed && count-- > 0) {
        explain_once(pages, board, figures[count].look, listed);
    }
    lw_look looks[LW_MAX_LAYERS];
    for (int i = 0; listed && i < board->columns * board->rows; i++) {
        int height = lw_scene_ground(board->scene, lw_nth_cell(board, i), LW_AT_REST, looks);
        for (int j = 0; j < height; j++) {
            explain_once(pages, board, looks[j], listed);
        }
    }
}

static void add_token(lw_pages *pages, int sprite, lw_look look, double side) {
    if (sprite == LW_NO_SPRITE) {
        return;
    }
    lw_box room = lw_pages_take(pages, side + 6, side + 20);
    lw_box token = lw_square(room.x, room.y, side);
    lw_add_background(pages->picture, token);
    lw_add_look_as(pages->picture, sprite, look, lw_square_around(lw_centre(token), side - 4));
    lw_add_outline(pages->picture, token, 0, scissors);
    lw_add_text(pages->picture, (lw_point){lw_centre(token).x, token.y + side + 12}, small_print,
                "%d,%d", look.cell.x, look.cell.y);
}

/* A piece that its sprite says nothing about may still be carried off, unless it is fixed. */
static int cover_for(const lw_picture *picture, const lw_board *board, lw_look look) {
    int layer = lw_registry_layer_of(lw_level_registry(board->level), look.kind);
    int changed = lw_look_link(picture->sheet, look, LW_BECOMES);
    bool is_loose =
        look.kind->category == LW_ITEM && !lw_level_is_fixed(board->level, look.cell, layer);
    return changed == LW_NO_SPRITE && is_loose ? lw_look_sprite(picture->sheet, look) : changed;
}

static void add_tokens(lw_pages *pages, const lw_board *board) {
    lw_pages_heading(pages, "Pieces",
                     "Cut along the dashes. Characters start on the cells given; the other pieces "
                     "cover their cells when those change.",
                     board->cell + 20);
    const lw_sheet *sheet = pages->picture->sheet;
    size_t count = 0;
    const lw_figure *figures = lw_board_figures(pages->picture, board, LW_AT_REST, &count);
    while (count-- > 0) {
        lw_look look = figures[count].look;
        add_token(pages, lw_look_sprite(sheet, look), look, board->cell);
        add_token(pages, lw_look_link(sheet, look, LW_BECOMES), look, board->cell);
    }
    lw_look looks[LW_MAX_LAYERS];
    for (int i = 0; i < board->columns * board->rows; i++) {
        int height = lw_scene_ground(board->scene, lw_nth_cell(board, i), LW_AT_REST, looks);
        for (int j = 0; j < height; j++) {
            add_token(pages, cover_for(pages->picture, board, looks[j]), looks[j], board->cell);
        }
    }
}

static void add_face(lw_pages *pages, lw_box card, const lw_level_info *info, int command) {
    const lw_offer *offer = &info->palette[command];
    lw_point at = {lw_centre(card).x, card.y + 29};
    const lw_theme *theme = pages->picture->theme;
    if (theme && theme->sprites) { /* its icons may be white */
        lw_add_panel(pages->picture, lw_square_around(at, 50), 8,
                     lw_theme_colour(theme, LW_COLOUR_CHIP));
    }
    lw_add_command(pages->picture, offer, lw_square_around(at, 46));
    at.y += 37;
    lw_add_words(pages->picture, at, (lw_font){11, LW_INK, true, LW_ALIGN_MIDDLE}, CARD_WIDTH - 4,
                 1, offer->name);
    if (info->budget != LW_UNLIMITED) {
        lw_add_text(pages->picture, (lw_point){at.x, at.y + 12}, small_print, "cost %d",
                    offer->cost);
    }
}

/* Enough of each card to fill the free slots with it, or as many as are in stock. */
static void add_cards(lw_pages *pages, const lw_level_info *info, const lw_loop_shape *shape) {
    bool loops = info->mode == LW_MODE_LOOP;
    lw_pages_heading(pages, "Commands",
                     loops ? "Cut these out and lay a loop of them in the slots."
                           : "Choose one of these each tick.",
                     CARD_HEIGHT);
    for (int i = 0; i < info->palette_size; i++) {
        int copies =
            LW_MIN(lw_free_slots(shape, 0, info->max_loop), lw_stock_left(shape, NULL, 0, i));
        for (int copy = 0; copy < (loops ? copies : 1); copy++) {
            lw_box card = lw_pages_take(pages, CARD_WIDTH, CARD_HEIGHT);
            lw_add_outline(pages->picture, card, 0, scissors);
            add_face(pages, card, info, i);
        }
    }
}

static void add_slots(lw_pages *pages, int first, int count, double width, double height) {
    for (int i = 0; i < count; i++) {
        lw_box slot = lw_pages_take(pages, width, height);
        lw_add_outline(pages->picture, slot, 6, (lw_pen){LW_FAINT_INK, 1, 0});
        lw_add_text(pages->picture, (lw_point){lw_centre(slot).x, lw_centre(slot).y + 5},
                    (lw_font){13, LW_FAINT_INK, true, LW_ALIGN_MIDDLE}, "%d", first + i);
    }
}

static void add_loop(lw_pages *pages, const lw_level_info *info, const lw_loop_shape *shape) {
    const char *note = shape->slot_count
                           ? "Fill every slot. The hero repeats them until the run ends."
                           : "The hero repeats the cards here until the run ends.";
    lw_pages_heading(pages, "Loop", lw_picture_reword(pages->picture, NULL, note), CARD_HEIGHT);
    for (int place = 0; place < info->max_loop; place++) {
        if (lw_fixed_at(shape, place) == LW_FREE_SLOT) {
            add_slots(pages, place + 1, 1, CARD_WIDTH, CARD_HEIGHT);
            continue;
        }
        lw_box slot = lw_pages_take(pages, CARD_WIDTH, CARD_HEIGHT);
        lw_add_outline(pages->picture, slot, 6, (lw_pen){LW_FAINT_INK, 1, 0});
        add_face(pages, slot, info, lw_fixed_at(shape, place));
    }
}

static void add_tracks(lw_pages *pages, const lw_level_info *info, const lw_loop_shape *shape) {
    if (info->mode == LW_MODE_LOOP) {
        add_loop(pages, info, shape);
    }
    double side = LW_PRINT_WIDTH / (TRACK_LENGTH / 2.0);
    lw_pages_heading(pages, "Ticks", "Move a coin along, and read each rhythm from it.", 2 * side);
    add_slots(pages, 0, TRACK_LENGTH, side, side);
}

lw_status lw_draw_paper(const lw_level *level, lw_picture **picture, lw_error *error) {
    return lw_draw_paper_themed(level, NULL, picture, error);
}

lw_status lw_draw_paper_themed(const lw_level *level, const lw_theme *theme, lw_picture **picture,
                               lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    if (info->width > LW_MAX_PAPER_SIDE || info->height > LW_MAX_PAPER_SIDE) {
        return lw_fail(error, LW_E_TOO_LARGE,
                       "a paper board is at most %d cells each way, and this map is %d by %d",
                       LW_MAX_PAPER_SIDE, info->width, info->height);
    }
    lw_picture *paper = NULL;
    LW_TRY(lw_picture_create(lw_level_registry(level), theme, info->name, LW_WHITE, NULL, &paper,
                             error));
    lw_board board;
    if (lw_board_open(&board, paper, level, BOARD_WIDTH, LARGEST_CELL, error) != LW_OK) {
        return lw_picture_finish(paper, LW_STOPPED, picture, error);
    }
    int fitting = LW_MIN(BOARD_WIDTH / board.columns, BOARD_HEIGHT / board.rows);
    board.cell = LW_MAX(LW_MIN(fitting, LARGEST_CELL), SMALLEST_CELL);
    lw_pages pages = lw_pages_begin(paper);
    add_title(&pages, level);
    add_board(&pages, &board);
    add_tracks(&pages, info, &lw_level_model(level)->shape);
    int playing_pages_end = paper->height;
    add_key(&pages, &board);
    if (paper->height == playing_pages_end) {
        lw_pages_turn(&pages); /* so that scissors spare the board and the tracks */
    }
    add_tokens(&pages, &board);
    add_cards(&pages, info, &lw_level_model(level)->shape);
    lw_scene_destroy(board.scene);
    return lw_picture_finish(paper, LW_OK, picture, error);
}

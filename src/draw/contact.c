/* Many levels at a glance. */
#include "draw/board.h"
#include "draw/words.h"

#include <stdio.h>
#include <string.h>

enum {
    MARGIN = 28,
    GAP = 14,
    PADDING = 12,
    LABEL_HEIGHT = 46,
    LARGEST_CELL = 32,
    MAX_COLUMNS = 100
};

/* Thumbnails shrink as they multiply, to keep the sheet to a size that viewers open. */
static int thumbnail_side(int count) {
    return count <= 100 ? 264 : count <= 400 ? 192 : 144;
}

/* A row for each chapter if they are all short, and otherwise a sheet of a pleasant shape. */
static int usual_columns(const lw_pack *pack) {
    lw_pack_info info = lw_pack_about(pack);
    int longest = 1;
    for (int i = 0; i < info.chapter_count; i++) {
        longest = LW_MAX(longest, lw_pack_chapter(pack, i).count);
    }
    int columns = 4;
    while (columns * columns < info.level_count) {
        columns++;
    }
    return longest <= columns + 2 ? longest : columns;
}

static lw_status add_card(lw_picture *picture, const lw_level *level, int number, const char *file,
                          lw_box card, lw_error *error) {
    int side = (int)card.width - 2 * PADDING;
    lw_add_panel(picture, card, 12, lw_colour_for(picture, LW_COLOUR_PANEL));
    lw_board board;
    LW_TRY(lw_board_open(&board, picture, level, side, LARGEST_CELL, error));
    lw_box bounds = lw_board_bounds(&board);
    board.origin = (lw_point){card.x + PADDING + (int)((side - bounds.width) / 2),
                              card.y + PADDING + (int)((side - bounds.height) / 2)};
    lw_add_ground(picture, &board);
    lw_add_figures(picture, &board, LW_AT_REST);
    lw_scene_destroy(board.scene);

    const char *name = lw_level_about(level)->name;
    char label[512];
    snprintf(label, sizeof label, "%d. %s", number, *name ? name : file);
    lw_point at = {card.x + PADDING, card.y + card.height - 32};
    lw_add_words(picture, at,
                 (lw_font){.size = LW_MIN(side / 13.0, 15),
                           .colour = lw_colour_for(picture, LW_COLOUR_TEXT),
                           .bold = true},
                 side, 1, label);
    at.y += 19;
    lw_add_words(picture, at,
                 (lw_font){.size = LW_MIN(side / 14.0, 12),
                           .colour = lw_colour_for(picture, LW_COLOUR_MUTED)},
                 side, 1, lw_level_facts(level).text);
    return LW_OK;
}

static void add_title(lw_picture *picture) {
    lw_add_icon(picture, "logo", NULL, lw_square(MARGIN, MARGIN - 4, 48));
    lw_add_words(
        picture, (lw_point){MARGIN + 60, MARGIN + 30},
        (lw_font){.size = 28, .colour = lw_colour_for(picture, LW_COLOUR_TEXT), .bold = true},
        picture->width - 2 * MARGIN - 60, 1, picture->title);
    picture->height = MARGIN + 60;
}

static bool look_alike(const lw_level *a, const lw_level *b) {
    const char *first = lw_level_ruleset(a)->sprites;
    const char *second = lw_level_ruleset(b)->sprites;
    return first == second || (first && second && strcmp(first, second) == 0);
}

/* Grows the picture downward, and holds one level in memory at a time. */
static lw_status add_chapter(lw_picture *picture, const lw_pack *pack, lw_chapter chapter,
                             const lw_registry *registry, const lw_level *first, int card_width,
                             lw_error *error) {
    if (*chapter.title) {
        lw_add_words(
            picture, (lw_point){MARGIN, picture->height + 28},
            (lw_font){.size = 20, .colour = lw_colour_for(picture, LW_COLOUR_ACCENT), .bold = true},
            picture->width - 2 * MARGIN, 1, chapter.title);
        picture->height += 42;
    }
    lw_box card = {picture->width, 0, card_width, card_width + LABEL_HEIGHT};
    for (int i = chapter.first; i < chapter.first + chapter.count && !picture->failure; i++) {
        if (card.x + card.width > picture->width - MARGIN) {
            card.x = MARGIN;
            card.y = picture->height;
            picture->height += (int)card.height + GAP;
        }
        lw_level *level = NULL;
        LW_TRY(lw_pack_load(pack, i, registry, &level, error));
        const char *file = lw_pack_level(pack, i).file;
        lw_status status = look_alike(first, level)
                               ? add_card(picture, level, i + 1, file, card, error)
                               : lw_fail(error, LW_E_BAD_VALUE,
                                         "'%.100s' is of another game than the first level, and a "
                                         "contact sheet has the sprites of one",
                                         file);
        lw_level_destroy(level);
        LW_TRY(status);
        card.x += card.width + GAP;
    }
    return LW_OK;
}

static lw_status compose(const lw_pack *pack, const lw_registry *registry, const lw_level *first,
                         const lw_theme *theme, int columns, lw_picture **picture,
                         lw_error *error) {
    lw_pack_info info = lw_pack_about(pack);
    lw_picture *sheet = NULL;
    LW_TRY(lw_picture_create(lw_draft_registry(lw_level_draft(first)), theme, info.title,
                             lw_theme_colour(theme, LW_COLOUR_BACKGROUND), NULL, &sheet, error));
    lw_status status = LW_OK;
    int card_width = thumbnail_side(info.level_count) + 2 * PADDING;
    sheet->width =
        2 * MARGIN - GAP + (columns ? columns : usual_columns(pack)) * (card_width + GAP);
    add_title(sheet);
    for (int i = 0; i < info.chapter_count && status == LW_OK; i++) {
        status =
            add_chapter(sheet, pack, lw_pack_chapter(pack, i), registry, first, card_width, error);
    }
    sheet->height += MARGIN - GAP;
    return lw_picture_finish(sheet, status, picture, error);
}

lw_status lw_draw_pack(const lw_pack *pack, const lw_registry *registry, int columns,
                       lw_picture **picture, lw_error *error) {
    lw_pack_info info = lw_pack_about(pack);
    if (info.level_count < 1 || info.level_count > LW_MAX_CONTACT_LEVELS) {
        return lw_fail(error, info.level_count ? LW_E_TOO_LARGE : LW_E_MISSING,
                       "a contact sheet holds 1 to %d levels, not %d", LW_MAX_CONTACT_LEVELS,
                       info.level_count);
    }
    if (columns < 0 || columns > MAX_COLUMNS) {
        return lw_fail(error, LW_E_BAD_VALUE, "a contact sheet has 1 to %d columns", MAX_COLUMNS);
    }
    lw_level *first = NULL;
    LW_TRY(lw_pack_load(pack, 0, registry, &first, error));
    lw_theme *theme = NULL;
    lw_status status = lw_theme_load(pack, registry, &theme, error);
    if (status == LW_OK) {
        status = compose(pack, registry, first, theme, columns, picture, error);
    }
    lw_theme_destroy(theme);
    lw_level_destroy(first);
    return status == LW_NO ? LW_INVALID : status;
}

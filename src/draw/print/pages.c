#include "draw/print/pages.h"

#include "draw/words.h"

enum { HEADING_HEIGHT = 62 };

lw_pages lw_pages_begin(lw_picture *picture) {
    picture->width = LW_PAGE_WIDTH;
    picture->height = picture->page_height = LW_PAGE_HEIGHT;
    return (lw_pages){picture, {LW_PAGE_MARGIN, LW_PAGE_MARGIN}, 0};
}

void lw_pages_turn(lw_pages *pages) {
    pages->next = (lw_point){LW_PAGE_MARGIN, pages->picture->height + LW_PAGE_MARGIN};
    pages->row_height = 0;
    pages->picture->height += LW_PAGE_HEIGHT;
}

static void make_room(lw_pages *pages, double width, double height) {
    if (pages->next.x + width > LW_PAGE_MARGIN + LW_PRINT_WIDTH) {
        pages->next = (lw_point){LW_PAGE_MARGIN, pages->next.y + pages->row_height};
        pages->row_height = 0;
    }
    int top = pages->picture->height - LW_PAGE_HEIGHT + LW_PAGE_MARGIN;
    if (pages->next.y + height > top + LW_PRINT_HEIGHT) {
        lw_pages_turn(pages);
    }
}

lw_box lw_pages_take(lw_pages *pages, double width, double height) {
    make_room(pages, width, height);
    lw_box room = {pages->next.x, pages->next.y, width, height};
    pages->next.x += width;
    pages->row_height = LW_MAX(pages->row_height, height);
    return room;
}

void lw_pages_heading(lw_pages *pages, const char *heading, const char *note, double keep) {
    make_room(pages, LW_PRINT_WIDTH, HEADING_HEIGHT + keep);
    lw_box room = lw_pages_take(pages, LW_PRINT_WIDTH, HEADING_HEIGHT);
    lw_add_text(pages->picture, (lw_point){room.x, room.y + 34},
                (lw_font){.size = 16, .colour = LW_INK, .bold = true}, "%s", heading);
    lw_add_words(pages->picture, (lw_point){room.x, room.y + 52},
                 (lw_font){.size = 11, .colour = LW_PENCIL}, room.width, 1, note);
}

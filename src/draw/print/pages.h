/* Lays things out on A4 pages, in rows, within the part that US Letter also covers. */
#ifndef LW_DRAW_PRINT_PAGES_H
#define LW_DRAW_PRINT_PAGES_H

#include "draw/picture.h"

enum {
    LW_PAGE_WIDTH = 794,
    LW_PAGE_HEIGHT = 1123,
    LW_PAGE_MARGIN = 40,
    LW_PRINT_WIDTH = LW_PAGE_WIDTH - 2 * LW_PAGE_MARGIN,
    LW_PRINT_HEIGHT = 976,
    LW_PENCIL = 0x565f80,
};

typedef struct lw_pages {
    lw_picture *picture;
    lw_point next;     /* where the next thing goes */
    double row_height; /* of the row being filled */
} lw_pages;

/* Makes the picture one empty page. */
lw_pages lw_pages_begin(lw_picture *picture);

void lw_pages_turn(lw_pages *pages);

/* Room in this row, or else on a new row or page. */
lw_box lw_pages_take(lw_pages *pages, double width, double height);

/* Starts a section, on a new page unless `keep` pixels fit below its heading. */
void lw_pages_heading(lw_pages *pages, const char *heading, const char *note, double keep);

#endif

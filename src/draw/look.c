#include "draw/look.h"

#include <stdio.h>

enum { MARK_SHAPES = 12 };

int lw_look_sprite(const lw_picture *picture, lw_look look) {
    return lw_sheet_find(&picture->sheet, look.kind->name, look.variant);
}

static void add_numbered(lw_picture *picture, const char *family, int number, lw_box box) {
    char variant[12];
    snprintf(variant, sizeof variant, "%d", number);
    lw_add_icon(picture, family, variant, box);
}

static void add_mark(lw_picture *picture, int mark, lw_box box) {
    add_numbered(picture, "mark", mark % MARK_SHAPES, box);
    lw_box digit = lw_square(box.x + 0.4 * box.width, box.y + 0.4 * box.width, 0.6 * box.width);
    for (int rest = mark < MARK_SHAPES ? 0 : mark / MARK_SHAPES + 1; rest; rest /= 10) {
        add_numbered(picture, "digit", rest % 10, digit);
        digit.x -= 0.36 * box.width;
    }
}

void lw_add_piece(lw_picture *picture, int sprite, lw_look look, lw_box box, double degrees) {
    const lw_sprite *hints = &picture->sheet.sprites[sprite];
    bool directed = look.direction != LW_NO_DIRECTION;
    degrees += 90 * look.direction;
    lw_add_sprite(picture, sprite, box, directed && hints->rotates ? degrees : 0);
    if (directed && hints->facing != LW_NO_SPRITE) {
        lw_add_sprite(picture, hints->facing, box, degrees);
    }
    if (look.mark >= 0) {
        double unit = box.width / LW_SPRITE_SIDE;
        add_mark(picture, look.mark,
                 lw_square(box.x + unit * hints->mark[0], box.y + unit * hints->mark[1],
                           unit * hints->mark[2]));
    }
}

void lw_add_look(lw_picture *picture, lw_look look, lw_box box) {
    lw_add_piece(picture, lw_look_sprite(picture, look), look, box, 0);
}

int lw_sprite_in_place(const lw_picture *picture, int sprite, lw_cell cell) {
    const lw_sprite *hints = &picture->sheet.sprites[sprite];
    if (picture->page_height && hints->paper != LW_NO_SPRITE) {
        return hints->paper;
    }
    if (hints->alternate_count) {
        return hints->alternates[(3 * cell.x + 5 * cell.y) % hints->alternate_count];
    }
    return sprite;
}

void lw_add_underlay(lw_picture *picture, int sprite, lw_cell cell, lw_box box) {
    int under = picture->sheet.sprites[sprite].under;
    if (under != LW_NO_SPRITE) {
        lw_add_sprite(picture, lw_sprite_in_place(picture, under, cell), box, 0);
    }
}

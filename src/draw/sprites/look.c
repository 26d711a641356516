#include "draw/sprites/look.h"

#include <stdio.h>

enum { MARK_SHAPES = 12 };

static void add(lw_sprites *sprites, int number, lw_pose pose, double degrees, bool is_pointer) {
    pose.degrees = degrees;
    if (sprites->count < sprites->capacity ||
        LW_RESERVE(sprites->items, sprites->capacity, sprites->count + 1)) {
        sprites->items[sprites->count++] = (lw_sprite){number, is_pointer, pose};
    } else {
        sprites->failed = true;
    }
}

/* A square within a pose, in shares of its side. */
static lw_pose part_of(lw_pose whole, double left, double top, double size) {
    whole.x += (left + size / 2 - 0.5) * whole.size * (1 - whole.stretch);
    whole.y += (top + size / 2 - 0.5) * whole.size * (1 + whole.stretch);
    whole.size *= size;
    return whole;
}

static int numbered(const lw_sheet *sheet, const char *family, int number) {
    char variant[12];
    snprintf(variant, sizeof variant, "%d", number);
    return lw_sheet_find(sheet, family, variant);
}

static void add_mark(lw_sprites *sprites, const lw_sheet *sheet, int mark, lw_pose pose) {
    add(sprites, numbered(sheet, "mark", mark % MARK_SHAPES), pose, 0, false);
    double left = 0.4;
    for (int rest = mark < MARK_SHAPES ? 0 : mark / MARK_SHAPES + 1; rest; rest /= 10) {
        add(sprites, numbered(sheet, "digit", rest % 10), part_of(pose, left, 0.4, 0.6), 0, false);
        left -= 0.36;
    }
}

void lw_sprites_add_as(lw_sprites *sprites, const lw_sheet *sheet, int sprite, lw_look look,
                       lw_pose pose) {
    if (sprite == LW_NO_SPRITE) {
        return;
    }
    const lw_sprite_symbol *hints = &sheet->symbols[sprite];
    bool directed = look.direction != LW_NO_DIRECTION;
    double degrees = pose.degrees + 90 * look.direction;
    add(sprites, sprite, pose, directed && hints->rotates ? degrees : 0, false);
    if (directed && hints->links[LW_FACING] != LW_NO_SPRITE) {
        add(sprites, hints->links[LW_FACING], pose, degrees, true);
    }
    if (look.mark >= 0) {
        double unit = 1.0 / LW_SPRITE_SIDE;
        add_mark(
            sprites, sheet, look.mark,
            part_of(pose, unit * hints->mark[0], unit * hints->mark[1], unit * hints->mark[2]));
    }
}

void lw_sprites_add_look(lw_sprites *sprites, const lw_sheet *sheet, lw_look look, lw_pose pose) {
    if (look.kind) {
        lw_sprites_add_as(sprites, sheet, lw_look_sprite(sheet, look), look, pose);
    }
}

int lw_sprite_in_place(const lw_sheet *sheet, int sprite, lw_cell cell, bool on_paper) {
    const lw_sprite_symbol *hints = &sheet->symbols[sprite];
    int paler = hints->links[LW_ON_PAPER];
    if (on_paper && paler != LW_NO_SPRITE) {
        return paler;
    }
    if (hints->alternate_count) {
        return hints->alternates[(unsigned)(3 * cell.x + 5 * cell.y) % hints->alternate_count];
    }
    return sprite;
}

void lw_sprites_add_underlay(lw_sprites *sprites, const lw_sheet *sheet, int sprite, lw_cell cell,
                             bool on_paper, lw_pose pose) {
    int under = sheet->symbols[sprite].links[LW_UNDER];
    if (under != LW_NO_SPRITE) {
        add(sprites, lw_sprite_in_place(sheet, under, cell, on_paper), pose, 0, false);
    }
}

void lw_sprites_add_tile(lw_sprites *sprites, const lw_sheet *sheet, lw_look look, lw_pose pose) {
    if (look.kind) {
        lw_sprites_add_underlay(sprites, sheet, lw_look_sprite(sheet, look), lw_cell_at(0, 0),
                                false, pose);
    }
    lw_sprites_add_look(sprites, sheet, look, pose);
}

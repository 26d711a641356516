/* Gathers a pack's pictures into one sheet, to go over its ruleset's. */
#ifndef LW_DRAW_THEME_SPRITES_H
#define LW_DRAW_THEME_SPRITES_H

#include "draw/sprites/sheet.h"
#include "draw/theme/png.h"

/* The hints of art/README.md, without their "data-". */
enum { LW_ALTERNATES = LW_LINK_COUNT, LW_TURN, LW_MARK, LW_TINT, LW_HINT_COUNT };

/* Ranks. A sprite with a line of its own goes over the sheet's. */
enum { LW_FROM_SHEET = 1, LW_FROM_LINE };

typedef struct lw_own_sprite {
    const char *id;
    const char *markup;               /* from after "<symbol" and its id */
    const char *hints[LW_HINT_COUNT]; /* NULL where it keeps that of the sprite that it replaces */
    int rank;
} lw_own_sprite;

/* Start from {0}, with `pack` and `base`. */
typedef struct lw_own_sprites {
    const lw_pack *pack;
    const lw_sheet *base;
    lw_own_sprite *items;
    size_t count, capacity, bytes;
    lw_buffer shared;
    const char *decoded_file; /* many sprites may be cut from one PNG */
    lw_pixels decoded;
    int shared_image; /* the number in the id of that PNG, once it is in `shared` */
    int file_count;
    lw_arena arena;
} lw_own_sprites;

void lw_own_sprites_release(lw_own_sprites *sprites);

/* For the lines `sheet:` and `sprite:`. The sheet comes first. */
lw_status lw_own_sprites_add_sheet(lw_own_sprites *sprites, lw_span file, lw_error *error);
lw_status lw_own_sprites_add(lw_own_sprites *sprites, lw_theme_line line, lw_span file,
                             lw_error *error);

/* NULL if there is none. */
const lw_own_sprite *lw_own_sprite_named(const lw_own_sprites *sprites, lw_span id);

extern const char *const lw_hint_names[LW_HINT_COUNT];

/* The sheet, with every hint filled in. */
void lw_own_sprites_write(const lw_own_sprites *sprites, lw_buffer *out);

#endif

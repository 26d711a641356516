/* The embedded sprite sheet: its symbols by number, and their hints, as in art/README.md. */
#ifndef LW_DRAW_SHEET_H
#define LW_DRAW_SHEET_H

#include "base/text.h"

enum { LW_MAX_SPRITES = 192, LW_MAX_ALTERNATES = 12, LW_NO_SPRITE = -1, LW_SPRITE_SIDE = 64 };

typedef struct lw_sprite {
    lw_span id;
    lw_span tag;                                /* its attributes */
    lw_span shapes;                             /* its content */
    int under, stacked, facing, paper, becomes; /* sprites, or LW_NO_SPRITE */
    int alternate_count;
    int alternates[LW_MAX_ALTERNATES];
    bool rotates;
    int mark[3];   /* x, y and size */
    uint32_t tint; /* 0 when it has none */
} lw_sprite;

typedef struct lw_sheet {
    int count;
    lw_sprite sprites[LW_MAX_SPRITES];
} lw_sheet;

void lw_sheet_load(lw_sheet *sheet);

/* The first of "NAME-VARIANT", "NAME" and "unknown" that exists. `variant` may be NULL. */
int lw_sheet_find(const lw_sheet *sheet, const char *name, const char *variant);

#endif

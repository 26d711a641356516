/* A sheet's symbols by number, and their hints, as in art/README.md. */
#ifndef LW_DRAW_SPRITES_SHEET_H
#define LW_DRAW_SPRITES_SHEET_H

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "loopwright/sheet.h"

enum { LW_MAX_ALTERNATES = 12 };

/* The hints that name one other sprite. */
enum { LW_UNDER, LW_STACKED, LW_FACING, LW_ON_PAPER, LW_BECOMES, LW_LINK_COUNT };

typedef struct lw_sprite_symbol {
    const char *id;
    const char *markup; /* the whole element, safe to use */
    int drawn_as;       /* its own number, unless it borrows another's */
    bool is_own;        /* the ruleset's */
    bool is_badge, is_themed;
    int links[LW_LINK_COUNT];
    int alternate_count;
    int alternates[LW_MAX_ALTERNATES];
    bool rotates;
    int mark[3]; /* x, y and size */
    uint32_t tint;
    bool is_plain; /* it has a tint of its own, and so need not stand out on a large map */
    const char *link_ids[LW_LINK_COUNT], *alternate_ids; /* until all symbols are known */
} lw_sprite_symbol;

struct lw_sheet {
    lw_sprite_symbol *symbols;
    size_t count, capacity;
    uint16_t slots[2 * LW_MAX_SPRITES]; /* a hash table of ids: each is a number plus 1, or 0 */
    lw_buffer shared;
    uint32_t background;
    lw_arena arena;
};

/* The sprite with just this id, or LW_NO_SPRITE. */
int lw_sheet_number(const lw_sheet *sheet, lw_span id);

/* Writes <defs> with the sprites that are marked in `used`, and marks and adds all that they refer
 * to. */
void lw_sheet_write_defs(const lw_sheet *sheet, bool *used, lw_buffer *out);

/* Writes a <use> element as far as its position. */
void lw_sheet_begin_use(const lw_sheet *sheet, int sprite, lw_buffer *out);

#define LW_SVG_OPENING                                                                             \
    "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""       \
    " width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""

#endif

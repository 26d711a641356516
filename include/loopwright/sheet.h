/* Which sprites show a look. Link loopwright_draw. art/README.md describes sprite sheets. */
#ifndef LOOPWRIGHT_SHEET_H
#define LOOPWRIGHT_SHEET_H

#include "kind.h"
#include "look.h"
#include "theme.h"

/* The text of art/sprites.svg. */
LW_API const char *lw_sprite_sheet(void);

/* Numbered sprites: the built-in ones, replaced and added to by a ruleset's own, and a lettered
 * badge for each kind that still has none. It does not refer to its registry. */
typedef struct lw_sheet lw_sheet;

#define LW_MAX_SPRITES 8192
#define LW_NO_SPRITE (-1)

/* `registry` may be NULL for the built-in sprites alone. Whatever in the ruleset's sheet could run
 * script or fetch anything is left out; a sheet that is not well-formed SVG is LW_INVALID. */
LW_API lw_status lw_sheet_create(const lw_registry *registry, lw_sheet **sheet, lw_error *error);
/* The same, with a theme's sprites over them. */
LW_API lw_status lw_sheet_create_themed(const lw_registry *registry, const lw_theme *theme,
                                        lw_sheet **sheet, lw_error *error);
LW_API void lw_sheet_destroy(lw_sheet *sheet);

LW_API int lw_sheet_count(const lw_sheet *sheet);
LW_API const char *lw_sheet_id(const lw_sheet *sheet, int sprite);

/* The first of "NAME-VARIANT", "NAME" and "unknown" that exists. `variant` may be NULL. */
LW_API int lw_sheet_find(const lw_sheet *sheet, const char *name, const char *variant);

/* Draws a kind of the registry as it would the kind named `model`, unless a theme draws it. */
LW_API void lw_sheet_borrow(lw_sheet *sheet, const lw_kind *kind, const char *model);

/* Colours are 0xRRGGBB. */
#define LW_NO_COLOUR 0xff000000U

/* What goes behind the map, or LW_NO_COLOUR. */
LW_API uint32_t lw_sheet_background(const lw_sheet *sheet);

/* What stands for a sprite where it would be too small to see. */
LW_API uint32_t lw_sheet_tint(const lw_sheet *sheet, int sprite);

#define LW_ATLAS_COLUMNS 12
#define LW_SPRITE_SIDE 64

/* An SVG document, for lw_free, of every sprite in order, LW_ATLAS_COLUMNS to a row, in squares of
 * LW_SPRITE_SIDE; or of one sprite. NULL when out of memory. */
LW_API char *lw_sheet_svg(const lw_sheet *sheet);
LW_API char *lw_sprite_svg(const lw_sheet *sheet, int sprite);

/* Lengths are in cells. To draw: go to the centre, stretch, and then turn. */
typedef struct lw_pose {
    double x, y; /* the centre */
    double size;
    double degrees; /* clockwise */
    double stretch; /* the height is size * (1 + stretch), and the width size * (1 - stretch) */
    double opacity;
} lw_pose;

static inline lw_pose lw_pose_at(lw_cell cell) {
    lw_pose pose = {cell.x + 0.5, cell.y + 0.5, 1, 0, 0, 1};
    return pose;
}

typedef struct lw_sprite {
    int number;
    bool is_pointer; /* it only shows which way the sprite before it faces */
    lw_pose pose;
} lw_sprite;

/* A growing list, back to front. Start from {0}, set `count` to 0 to reuse it, and lw_free the
 * items. A failed allocation is remembered. */
typedef struct lw_sprites {
    lw_sprite *items;
    size_t count, capacity;
    bool failed;
} lw_sprites;

/* Adds a piece with its direction and mark. The pose's `degrees` add to its direction, if it has
 * one. A look with no kind adds nothing. */
LW_API void lw_sprites_add_look(lw_sprites *sprites, const lw_sheet *sheet, lw_look look,
                                lw_pose pose);

/* The same, after whatever its sprite needs beneath it when it is the lowest piece of its cell. */
LW_API void lw_sprites_add_tile(lw_sprites *sprites, const lw_sheet *sheet, lw_look look,
                                lw_pose pose);

#endif

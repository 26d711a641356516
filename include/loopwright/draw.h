/* Pictures of levels, in their ruleset's sprites. Link loopwright_draw. These need only libc. */
#ifndef LOOPWRIGHT_DRAW_H
#define LOOPWRIGHT_DRAW_H

#include "pack.h"
#include "scene.h"

/* A finished drawing, ready to be written in any format. It does not refer to its levels. */
typedef struct lw_picture lw_picture;

LW_API void lw_picture_destroy(lw_picture *picture);

/* In pixels, of which a printed picture has 96 to the inch. Pages lie one below another. */
LW_API int lw_picture_width(const lw_picture *picture);
LW_API int lw_picture_height(const lw_picture *picture);

/* A document that stands alone and holds only the sprites that it uses, for lw_free; NULL when out
 * of memory, or past what was left to the job that it was drawn under. */
LW_API char *lw_picture_svg(const lw_picture *picture);

#define LW_MAX_CELL_PIXELS 256
#define LW_MAX_DRAWN_TICKS 100000

typedef struct lw_draw_options {
    int cell;  /* pixels; 0 picks a size that suits the map */
    bool bare; /* the board alone, with no title, margin or backdrop */
    /* A loop or a walk to draw the route of, for up to LW_MAX_DRAWN_TICKS; or NULL. */
    const lw_commands *route;
    /* A count for each cell, row by row, to show as a heat map; or NULL. */
    const uint32_t *heat;
    const char *heat_caption; /* what was counted; may be NULL */
    const lw_theme *theme;    /* or NULL for ours */
    LW_ROOM_TO_GROW;
} lw_draw_options;

/* A level at its start. `options` may be NULL. The job limits memory and the playing of a route;
 * with no route it may be NULL, and the level may be a preview. A map that is too large for a
 * sprite in each cell is drawn in flat colours. */
LW_API lw_status lw_draw_level(const lw_level *level, const lw_draw_options *options, lw_job *job,
                               lw_picture **picture, lw_error *error);

#define LW_MAX_CONTACT_LEVELS 2000

/* A contact sheet: numbered thumbnails under their chapters, in rows of `columns` (0: to suit their
 * number). It is in the pack's theme, and the pack must hold every level and asset. */
LW_API lw_status lw_draw_pack(const lw_pack *pack, const lw_registry *registry, int columns,
                              lw_picture **picture, lw_error *error);

#define LW_MAX_PAPER_SIDE 64 /* cells */

/* A4 pages, which also fit US Letter, for playing a level by hand: the board, a key, and pieces and
 * command cards to cut out. */
LW_API lw_status lw_draw_paper(const lw_level *level, lw_picture **picture, lw_error *error);

/* The same with a theme's sprites and names. */
LW_API lw_status lw_draw_paper_themed(const lw_level *level, const lw_theme *theme,
                                      lw_picture **picture, lw_error *error);

/* A tileset on a clear ground, with no margin or spacing: looks[i], with its direction and mark,
 * fills the square of `cell` pixels at column i % columns and row i / columns. Tiles include their
 * floor. A look with no kind leaves its square empty. */
LW_API lw_status lw_draw_atlas(const lw_look *looks, size_t count, int columns, int cell,
                               lw_picture **picture, lw_error *error);

/* The same in a registry's sprites, where the first has only the built-in ones. */
LW_API lw_status lw_draw_atlas_for(const lw_registry *registry, const lw_look *looks, size_t count,
                                   int columns, int cell, lw_picture **picture, lw_error *error);

#endif

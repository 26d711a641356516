/* A picture is a list of shapes, back to front, in pixels. Each file format is one reader of that
 * list. A failure to add a shape is remembered until lw_picture_finish. */
#ifndef LW_DRAW_PICTURE_H
#define LW_DRAW_PICTURE_H

#include "base/memory.h"
#include "base/text.h"
#include "draw/sprites/look.h"
#include "loopwright/draw.h"

/* 0xTTRRGGBB, where TT is how transparent it is. */
typedef uint32_t lw_colour;

#define LW_CLEAR LW_NO_COLOUR

/* For paper, which is white whatever the theme. */
enum { LW_INK = 0x191426, LW_FAINT_INK = 0x9aa4c0, LW_WHITE = 0xffffff };

typedef struct lw_point {
    double x, y;
} lw_point;

typedef struct lw_box {
    double x, y, width, height;
} lw_box;

typedef struct lw_pen {
    lw_colour colour;
    double width;
    double dash; /* the length of each dash and gap; 0 for a solid line */
} lw_pen;

typedef enum lw_align { LW_ALIGN_START, LW_ALIGN_MIDDLE, LW_ALIGN_END } lw_align;

typedef struct lw_font {
    double size;
    lw_colour colour;
    bool bold;
    lw_align align;
} lw_font;

/* Flat colours on a grid. */
typedef struct lw_mosaic {
    int columns, rows;
    int colour_count;
    lw_colour colours[256];
    uint8_t *cells; /* indices into `colours`, row by row; 0 is clear */
} lw_mosaic;

typedef enum lw_shape_type {
    LW_SHAPE_SPRITE,
    LW_SHAPE_PANEL,
    LW_SHAPE_LINE,
    LW_SHAPE_TEXT,
    LW_SHAPE_MOSAIC,
} lw_shape_type;

typedef struct lw_shape {
    lw_shape_type type;
    lw_box box; /* text has only the point on its baseline; a line has its first point */
    union {
        struct {
            int number;
            double degrees; /* clockwise about its centre */
        } sprite;
        struct {
            lw_colour fill;
            double radius;
            lw_pen pen; /* no outline when its width is 0 */
        } panel;
        struct {
            const lw_point *points;
            size_t count;
            lw_pen pen;
        } line;
        struct {
            const char *text;
            lw_font font;
        } text;
        const lw_mosaic *mosaic;
    };
} lw_shape;

struct lw_picture {
    int width, height;
    int page_height; /* 0 unless it is meant for print */
    const char *title;
    lw_colour backdrop;
    lw_shape *shapes;
    size_t count, capacity;
    lw_arena arena;
    lw_code failure;
    lw_sheet *sheet;
    const lw_theme *theme; /* only while it is being drawn */
    lw_sprites pending;    /* until lw_add_pending */
};

/* `registry` and `theme`, which give the sprites, and `job`, which limits memory, may be NULL. The
 * title is copied. */
lw_status lw_picture_create(const lw_registry *registry, const lw_theme *theme, const char *title,
                            lw_colour backdrop, const lw_job *job, lw_picture **picture,
                            lw_error *error);

/* Removes the shapes and the title. */
void lw_picture_clear(lw_picture *picture);

/* Reports any failure to add a shape. */
lw_status lw_picture_check(const lw_picture *picture, lw_error *error);

/* Hands the picture over, unless `status` or a shape has failed; then it is destroyed. */
lw_status lw_picture_finish(lw_picture *picture, lw_status status, lw_picture **result,
                            lw_error *error);

/* Zeroed memory that lasts as long as the shapes, or NULL. */
void *lw_picture_alloc(lw_picture *picture, size_t count, size_t item_size);

/* As lw_theme_reword. It lasts as long as the shapes. */
const char *lw_picture_reword(lw_picture *picture, const lw_level *level, const char *text);

static inline lw_colour lw_colour_for(const lw_picture *picture, lw_colour_role role) {
    return lw_theme_colour(picture->theme, role);
}

void lw_add_sprite(lw_picture *picture, int sprite, lw_box box, double degrees);
/* Turns the pending sprites, whose cell (0, 0) fills `box`, into shapes. */
void lw_add_pending(lw_picture *picture, lw_box box);
/* One piece, with nothing beneath it: as its own sprite, or as another. */
void lw_add_look(lw_picture *picture, lw_look look, lw_box box);
void lw_add_look_as(lw_picture *picture, int sprite, lw_look look, lw_box box);
/* The sprite that lw_sheet_find picks, upright. */
void lw_add_icon(lw_picture *picture, const char *name, const char *variant, lw_box box);
/* A command's icon, with the mark of any paint that it needs. */
void lw_add_command(lw_picture *picture, const lw_offer *offer, lw_box box);
void lw_add_panel(lw_picture *picture, lw_box box, double radius, lw_colour fill);
void lw_add_outline(lw_picture *picture, lw_box box, double radius, lw_pen pen);
void lw_add_line(lw_picture *picture, const lw_point *points, size_t count, lw_pen pen);
void lw_add_text(lw_picture *picture, lw_point at, lw_font font, const char *format, ...)
    LW_PRINTF(4, 5);
/* A clear mosaic for the caller to fill in, or NULL. */
lw_mosaic *lw_add_mosaic(lw_picture *picture, lw_box box, int columns, int rows);
void lw_mosaic_set(lw_mosaic *mosaic, lw_cell cell, lw_colour colour);

static inline lw_box lw_square(double x, double y, double side) {
    return (lw_box){x, y, side, side};
}

static inline lw_point lw_centre(lw_box box) {
    return (lw_point){box.x + box.width / 2, box.y + box.height / 2};
}

static inline lw_box lw_square_around(lw_point centre, double side) {
    return lw_square(centre.x - side / 2, centre.y - side / 2, side);
}

static inline lw_point lw_between(lw_point from, lw_point to, double share) {
    return (lw_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline lw_point lw_toward(lw_point from, int direction, double distance) {
    lw_cell step = lw_neighbour(lw_cell_at(0, 0), direction);
    return (lw_point){from.x + step.x * distance, from.y + step.y * distance};
}

static inline lw_colour lw_faded(lw_colour colour, double opacity) {
    return (lw_colour)(255 * (1 - opacity)) << 24 | (colour & 0xffffff);
}

static inline double lw_opacity(lw_colour colour) {
    return 1 - (colour >> 24) / 255.0;
}

#endif

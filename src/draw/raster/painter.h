/* Paints pictures with cairo. Each sprite goes through librsvg once for each size, and is then
 * copied. */
#ifndef LW_DRAW_RASTER_PAINTER_H
#define LW_DRAW_RASTER_PAINTER_H

#include "draw/picture.h"
#include "draw/raster/graphics.h"
#include "loopwright/image.h"

typedef struct lw_painter {
    lw_graphics api;
    bool vector;        /* sprites stay shapes, for PDF */
    double zoom;        /* device pixels for each of the picture's */
    GHashTable *stamps; /* surfaces, by sprite and size */
    PangoContext *fonts;
    bool failed; /* to make a stamp */
} lw_painter;

/* After a failure there is nothing to close. */
lw_status lw_painter_open(lw_painter *painter, bool vector, double zoom, lw_error *error);
void lw_painter_close(lw_painter *painter);

void lw_paint_backdrop(const lw_painter *painter, cairo_t *cr, const lw_picture *picture);
void lw_paint_shape(lw_painter *painter, cairo_t *cr, const lw_sheet *sheet, const lw_shape *shape);
void lw_paint_shapes(lw_painter *painter, cairo_t *cr, const lw_picture *picture);

/* An image whose pixels are the job's. Start from {0}, and close it whatever opening answers. */
typedef struct lw_surface {
    cairo_t *cr;
    uint32_t *pixels; /* row by row */
} lw_surface;

lw_status lw_surface_open(const lw_graphics *api, cairo_format_t format, int width, int height,
                          lw_job *job, lw_surface *surface, lw_error *error);
void lw_surface_close(const lw_graphics *api, lw_job *job, lw_surface *surface);

/* Reports cairo's status, and any sprite that could not be painted. */
lw_status lw_painter_check(const lw_painter *painter, cairo_status_t status, lw_error *error);

/* Hands over the file's bytes if `status` is LW_OK, and otherwise frees them. */
lw_status lw_bytes_finish(lw_buffer *written, lw_status status, lw_bytes *file);

#endif

/* Paints pictures with cairo. Each sprite goes through librsvg once for each size, and is then
 * copied. */
#ifndef CLI_RASTER_PAINTER_H
#define CLI_RASTER_PAINTER_H

#include "draw/picture.h"
#include "raster/graphics.h"

typedef struct cli_painter {
    cli_graphics api;
    bool vector;        /* sprites stay shapes, for PDF */
    double zoom;        /* device pixels for each of the picture's */
    GHashTable *stamps; /* surfaces, by sprite and size */
    PangoContext *fonts;
} cli_painter;

/* After a failure there is nothing to close. */
lw_status cli_painter_open(cli_painter *painter, bool vector, double zoom, lw_error *error);
void cli_painter_close(cli_painter *painter);

void cli_paint_backdrop(const cli_painter *painter, cairo_t *cr, const lw_picture *picture);
void cli_paint_shape(cli_painter *painter, cairo_t *cr, const lw_sheet *sheet,
                     const lw_shape *shape);
void cli_paint_shapes(cli_painter *painter, cairo_t *cr, const lw_picture *picture);

/* A context on a new image that it owns, unless the size is past the limits. */
lw_status cli_canvas_create(const cli_graphics *api, cairo_format_t format, int width, int height,
                            cairo_t **cr, lw_error *error);

lw_status cli_cairo_check(const cli_graphics *api, cairo_status_t status, lw_error *error);

#endif

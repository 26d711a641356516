#include "draw/raster/painter.h"

#include "base/job.h"

#include <math.h>

enum { MAX_IMAGE_SIDE = 32767, MAX_IMAGE_PIXELS = 100000000 };

lw_status lw_painter_open(lw_painter *painter, bool vector, double zoom, lw_error *error) {
    *painter = (lw_painter){.vector = vector, .zoom = zoom};
    lw_graphics *api = &painter->api;
    LW_TRY(lw_graphics_open(api, LW_GRAPHICS_FILE, error));
    painter->stamps =
        api->g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)api->cairo_surface_destroy);
    return LW_OK;
}

void lw_painter_close(lw_painter *painter) {
    const lw_graphics *api = &painter->api;
    api->g_hash_table_destroy(painter->stamps);
    if (painter->fonts) {
        api->g_object_unref(painter->fonts);
    }
}

lw_status lw_bytes_finish(lw_buffer *written, lw_status status, lw_bytes *file) {
    if (status == LW_OK) {
        *file = (lw_bytes){written->text, written->size};
    } else {
        lw_buffer_release(written);
    }
    return status;
}

lw_status lw_painter_check(const lw_painter *painter, cairo_status_t status, lw_error *error) {
    const lw_graphics *api = &painter->api;
    if (painter->failed) {
        return lw_fail(error, LW_E_UNSUPPORTED, "a sprite of the sheet cannot be painted");
    }
    if (status == CAIRO_STATUS_NO_MEMORY || status == CAIRO_STATUS_WRITE_ERROR) {
        return lw_fail_memory(error);
    }
    return status == CAIRO_STATUS_SUCCESS
               ? LW_OK
               : lw_fail(error, LW_E_UNSUPPORTED, "cannot paint the picture: %s",
                         api->cairo_status_to_string(status));
}

lw_status lw_surface_open(const lw_graphics *api, cairo_format_t format, int width, int height,
                          lw_job *job, lw_surface *surface, lw_error *error) {
    if (LW_MAX(width, height) > MAX_IMAGE_SIDE || (int64_t)width * height > MAX_IMAGE_PIXELS) {
        return lw_fail(error, LW_E_TOO_LARGE,
                       "an image of %d by %d pixels is past the limit of %d a side and %d million "
                       "in all; use smaller cells, or SVG or PDF",
                       width, height, MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS / 1000000);
    }
    surface->pixels = lw_job_alloc(job, (size_t)width * (size_t)height, sizeof *surface->pixels);
    if (!surface->pixels) {
        return lw_job_fail(job, error);
    }
    cairo_surface_t *image = api->cairo_image_surface_create_for_data(
        (void *)surface->pixels, format, width, height, 4 * width);
    surface->cr = api->cairo_create(image);
    api->cairo_surface_destroy(image);
    return LW_OK;
}

void lw_surface_close(const lw_graphics *api, lw_job *job, lw_surface *surface) {
    api->cairo_destroy(surface->cr);
    lw_job_free(job, surface->pixels);
}

static void set_colour(const lw_graphics *api, cairo_t *cr, lw_colour colour) {
    api->cairo_set_source_rgba(cr, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                               (colour & 255) / 255.0, lw_opacity(colour));
}

static void stroke(const lw_graphics *api, cairo_t *cr, lw_pen pen) {
    set_colour(api, cr, pen.colour);
    api->cairo_set_line_width(cr, pen.width);
    api->cairo_set_dash(cr, &pen.dash, pen.dash > 0, 0);
    api->cairo_stroke(cr);
}

static cairo_surface_t *make_stamp(lw_painter *painter, const lw_sheet *sheet, int sprite,
                                   int side) {
    const lw_graphics *api = &painter->api;
    cairo_rectangle_t extent = {0, 0, side, side};
    cairo_surface_t *stamp =
        painter->vector ? api->cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extent)
                        : api->cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    char *svg = lw_sprite_svg(sheet, sprite);
    RsvgHandle *handle =
        svg ? api->rsvg_handle_new_from_data((guint8 *)svg, strlen(svg), NULL) : NULL;
    cairo_t *cr = api->cairo_create(stamp);
    painter->failed |= !handle || !api->rsvg_handle_render_document(
                                      handle, cr, &(RsvgRectangle){0, 0, side, side}, NULL);
    api->cairo_destroy(cr);
    if (handle) {
        api->g_object_unref(handle);
    }
    lw_free(svg);
    return stamp;
}

static cairo_surface_t *find_stamp(lw_painter *painter, const lw_sheet *sheet, int sprite,
                                   int side) {
    const lw_graphics *api = &painter->api;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's way to use a number as a key */
    gpointer key = GINT_TO_POINTER(side * LW_MAX_SPRITES + sprite);
    cairo_surface_t *stamp = api->g_hash_table_lookup(painter->stamps, key);
    if (!stamp) {
        stamp = make_stamp(painter, sheet, sprite, side);
        api->g_hash_table_insert(painter->stamps, key, stamp);
    }
    return stamp;
}

static void paint_sprite(lw_painter *painter, cairo_t *cr, const lw_sheet *sheet,
                         const lw_shape *shape) {
    const lw_graphics *api = &painter->api;
    lw_point centre = lw_centre(shape->box);
    int side = painter->vector ? LW_SPRITE_SIDE : (int)lround(shape->box.width * painter->zoom);
    double half = side / 2.0;
    if (painter->vector) {
        api->cairo_translate(cr, centre.x, centre.y);
        api->cairo_scale(cr, shape->box.width / side, shape->box.width / side);
    } else {
        /* On whole pixels, so that the copy is sharp. */
        api->cairo_identity_matrix(cr);
        api->cairo_translate(cr, round(centre.x * painter->zoom - half) + half,
                             round(centre.y * painter->zoom - half) + half);
    }
    api->cairo_rotate(cr, shape->sprite.degrees * G_PI / 180);
    api->cairo_set_source_surface(cr, find_stamp(painter, sheet, shape->sprite.number, side), -half,
                                  -half);
    api->cairo_paint(cr);
}

static void paint_panel(const lw_graphics *api, cairo_t *cr, const lw_shape *shape) {
    lw_box box = shape->box;
    double radius = shape->panel.radius;
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner < 2;
        bool bottom = corner == 1 || corner == 2;
        api->cairo_arc(cr, box.x + (right ? box.width - radius : radius),
                       box.y + (bottom ? box.height - radius : radius), radius,
                       (corner - 1) * G_PI_2, corner * G_PI_2);
    }
    api->cairo_close_path(cr);
    if (shape->panel.pen.width > 0) {
        stroke(api, cr, shape->panel.pen);
    } else {
        set_colour(api, cr, shape->panel.fill);
        api->cairo_fill(cr);
    }
}

static void paint_line(const lw_graphics *api, cairo_t *cr, const lw_shape *shape) {
    for (size_t i = 0; i < shape->line.count; i++) {
        api->cairo_line_to(cr, shape->line.points[i].x, shape->line.points[i].y);
    }
    api->cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    api->cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    stroke(api, cr, shape->line.pen);
}

/* Loading fonts is slow, so it waits until there is text. */
static PangoContext *fonts_of(lw_painter *painter) {
    const lw_graphics *api = &painter->api;
    if (!painter->fonts) {
        painter->fonts =
            api->pango_font_map_create_context(api->pango_cairo_font_map_get_default());
        api->pango_context_set_round_glyph_positions(painter->fonts, FALSE);
        cairo_font_options_t *options = api->cairo_font_options_create();
        api->cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        api->cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        api->pango_cairo_context_set_font_options(painter->fonts, options);
        api->cairo_font_options_destroy(options);
    }
    return painter->fonts;
}

static void paint_text(lw_painter *painter, cairo_t *cr, const lw_shape *shape) {
    const lw_graphics *api = &painter->api;
    lw_font font = shape->text.font;
    PangoFontDescription *face = api->pango_font_description_from_string("sans-serif");
    api->pango_font_description_set_weight(face,
                                           font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    api->pango_font_description_set_absolute_size(face, font.size * PANGO_SCALE);
    PangoLayout *layout = api->pango_layout_new(fonts_of(painter));
    api->pango_layout_set_font_description(layout, face);
    api->pango_layout_set_text(layout, shape->text.text, -1);
    int width = 0;
    api->pango_layout_get_size(layout, &width, NULL);
    set_colour(api, cr, font.colour);
    api->cairo_move_to(cr, shape->box.x - api->pango_units_to_double(width) * font.align / 2,
                       shape->box.y);
    api->pango_cairo_show_layout_line(cr, api->pango_layout_get_line_readonly(layout, 0));
    api->cairo_new_path(cr);
    api->g_object_unref(layout);
    api->pango_font_description_free(face);
}

static void paint_mosaic(const lw_graphics *api, cairo_t *cr, const lw_shape *shape) {
    const lw_mosaic *mosaic = shape->mosaic;
    cairo_surface_t *image =
        api->cairo_image_surface_create(CAIRO_FORMAT_ARGB32, mosaic->columns, mosaic->rows);
    /* Rows of 32-bit pixels have no padding. */
    uint32_t *pixels = (void *)api->cairo_image_surface_get_data(image);
    for (int i = 0; pixels && i < mosaic->columns * mosaic->rows; i++) {
        pixels[i] = mosaic->cells[i] ? 0xff000000U | mosaic->colours[mosaic->cells[i]] : 0;
    }
    api->cairo_surface_mark_dirty(image);
    double cell = shape->box.width / mosaic->columns;
    api->cairo_translate(cr, shape->box.x, shape->box.y);
    api->cairo_scale(cr, cell, cell);
    api->cairo_set_source_surface(cr, image, 0, 0);
    api->cairo_pattern_set_filter(api->cairo_get_source(cr),
                                  cell < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    api->cairo_paint(cr);
    api->cairo_surface_destroy(image);
}

void lw_paint_backdrop(const lw_painter *painter, cairo_t *cr, const lw_picture *picture) {
    const lw_graphics *api = &painter->api;
    set_colour(api, cr, picture->backdrop);
    api->cairo_paint(cr);
}

void lw_paint_shape(lw_painter *painter, cairo_t *cr, const lw_sheet *sheet,
                    const lw_shape *shape) {
    const lw_graphics *api = &painter->api;
    api->cairo_save(cr);
    api->cairo_scale(cr, painter->zoom, painter->zoom);
    switch (shape->type) {
    case LW_SHAPE_SPRITE:
        paint_sprite(painter, cr, sheet, shape);
        break;
    case LW_SHAPE_PANEL:
        paint_panel(api, cr, shape);
        break;
    case LW_SHAPE_LINE:
        paint_line(api, cr, shape);
        break;
    case LW_SHAPE_TEXT:
        paint_text(painter, cr, shape);
        break;
    case LW_SHAPE_MOSAIC:
        paint_mosaic(api, cr, shape);
        break;
    }
    api->cairo_restore(cr);
}

void lw_paint_shapes(lw_painter *painter, cairo_t *cr, const lw_picture *picture) {
    for (size_t i = 0; i < picture->count; i++) {
        lw_paint_shape(painter, cr, picture->sheet, &picture->shapes[i]);
    }
}

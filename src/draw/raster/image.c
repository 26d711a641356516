/* Pictures as PNG and PDF. */
#include "base/job.h"
#include "draw/raster/painter.h"

#define POINTS_PER_PIXEL 0.75

static cairo_status_t collect(void *user, const unsigned char *bytes, unsigned size) {
    lw_buffer *file = user;
    lw_buffer_add(file, bytes, size);
    return file->failed ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

/* What cairo takes to hold the picture's mosaics as images, and to compress them. */
static size_t mosaic_bytes(const lw_picture *picture) {
    size_t cells = 0;
    for (size_t i = 0; i < picture->count; i++) {
        const lw_shape *shape = &picture->shapes[i];
        cells += shape->type == LW_SHAPE_MOSAIC
                     ? (size_t)shape->mosaic->columns * (size_t)shape->mosaic->rows
                     : 0;
    }
    return 8 * cells;
}

/* For a picture whose painting would go past the job's memory. */
static lw_status check_room(const lw_picture *picture, lw_job *job, lw_error *error) {
    if (picture->arena.size + mosaic_bytes(picture) <= lw_job_memory_left(job)) {
        return LW_OK;
    }
    lw_job_stop(job, LW_E_MEMORY);
    return lw_job_fail(job, error);
}

lw_status lw_picture_png(const lw_picture *picture, lw_job *job, lw_bytes *file, lw_error *error) {
    LW_TRY(check_room(picture, job, error));
    int zoom = picture->page_height ? 2 : 1;
    lw_painter painter;
    lw_surface surface = {0};
    lw_buffer written = {0};
    LW_TRY(lw_painter_open(&painter, false, zoom, error));
    const lw_graphics *api = &painter.api;
    lw_status status = lw_surface_open(
        api, picture->backdrop == LW_CLEAR ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
        picture->width * zoom, picture->height * zoom, job, &surface, error);
    if (status == LW_OK) {
        lw_paint_backdrop(&painter, surface.cr, picture);
        lw_paint_shapes(&painter, surface.cr, picture);
        status = lw_painter_check(&painter, api->cairo_status(surface.cr), error);
    }
    if (status == LW_OK) {
        cairo_surface_t *image = api->cairo_get_target(surface.cr);
        status = lw_painter_check(
            &painter, api->cairo_surface_write_to_png_stream(image, collect, &written), error);
    }
    lw_surface_close(api, job, &surface);
    lw_painter_close(&painter);
    return lw_bytes_finish(&written, status, file);
}

/* A picture for print has its shapes in the order of its pages. */
static void paint_pages(lw_painter *painter, cairo_t *cr, const lw_picture *picture,
                        int page_height) {
    const lw_graphics *api = &painter->api;
    size_t next = 0;
    for (int end = page_height; end <= picture->height; end += page_height) {
        lw_paint_backdrop(painter, cr, picture);
        while (next < picture->count &&
               (end == picture->height || picture->shapes[next].box.y < end)) {
            lw_paint_shape(painter, cr, picture->sheet, &picture->shapes[next++]);
        }
        api->cairo_show_page(cr);
        api->cairo_translate(cr, 0, -page_height);
    }
}

lw_status lw_picture_pdf(const lw_picture *picture, lw_job *job, lw_bytes *file, lw_error *error) {
    LW_TRY(check_room(picture, job, error));
    lw_buffer written = {0};
    int page_height = picture->page_height ? picture->page_height : picture->height;
    lw_painter painter;
    LW_TRY(lw_painter_open(&painter, true, 1, error));
    const lw_graphics *api = &painter.api;
    /* Readers need not show a page past 14,400 points, and shapes lose nothing by shrinking. */
    double scale = LW_MIN(POINTS_PER_PIXEL, 14400.0 / LW_MAX(picture->width, page_height));
    cairo_surface_t *document = api->cairo_pdf_surface_create_for_stream(
        collect, &written, picture->width * scale, page_height * scale);
    cairo_t *cr = api->cairo_create(document);
    api->cairo_scale(cr, scale, scale);
    paint_pages(&painter, cr, picture, page_height);
    cairo_status_t result = api->cairo_status(cr);
    api->cairo_destroy(cr);
    api->cairo_surface_finish(document);
    if (result == CAIRO_STATUS_SUCCESS) {
        result = api->cairo_surface_status(document);
    }
    api->cairo_surface_destroy(document);
    lw_painter_close(&painter);
    return lw_bytes_finish(&written, lw_painter_check(&painter, result, error), file);
}

#include "raster/image.h"

#include "base/memory.h"
#include "files/files.h"
#include "raster/painter.h"

#define POINTS_PER_PIXEL 0.75

static cairo_status_t collect(void *user, const unsigned char *bytes, unsigned size) {
    lw_buffer *file = user;
    lw_buffer_add(file, bytes, size);
    return file->failed ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

lw_status cli_picture_png(const lw_picture *picture, lw_buffer *file, lw_error *error) {
    int zoom = picture->page_height ? 2 : 1;
    cli_painter painter;
    LW_TRY(cli_painter_open(&painter, false, zoom, error));
    const cli_graphics *api = &painter.api;
    cairo_t *cr = NULL;
    lw_status status = cli_canvas_create(
        api, picture->backdrop == LW_CLEAR ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
        picture->width * zoom, picture->height * zoom, &cr, error);
    if (status == LW_OK) {
        cli_paint_backdrop(&painter, cr, picture);
        cli_paint_shapes(&painter, cr, picture);
        status = cli_cairo_check(api, api->cairo_status(cr), error);
    }
    if (status == LW_OK) {
        status = cli_cairo_check(
            api, api->cairo_surface_write_to_png_stream(api->cairo_get_target(cr), collect, file),
            error);
    }
    api->cairo_destroy(cr);
    cli_painter_close(&painter);
    return status;
}

/* A picture for print has its shapes in the order of its pages. */
static void paint_pages(cli_painter *painter, cairo_t *cr, const lw_picture *picture,
                        int page_height) {
    const cli_graphics *api = &painter->api;
    size_t next = 0;
    for (int end = page_height; end <= picture->height; end += page_height) {
        cli_paint_backdrop(painter, cr, picture);
        while (next < picture->count &&
               (end == picture->height || picture->shapes[next].box.y < end)) {
            cli_paint_shape(painter, cr, &picture->sheet, &picture->shapes[next++]);
        }
        api->cairo_show_page(cr);
        api->cairo_translate(cr, 0, -page_height);
    }
}

static lw_status picture_pdf(const lw_picture *picture, lw_buffer *file, lw_error *error) {
    int page_height = picture->page_height ? picture->page_height : picture->height;
    cli_painter painter;
    LW_TRY(cli_painter_open(&painter, true, 1, error));
    const cli_graphics *api = &painter.api;
    /* Readers need not show a page past 14,400 points, and shapes lose nothing by shrinking. */
    double scale = LW_MIN(POINTS_PER_PIXEL, 14400.0 / LW_MAX(picture->width, page_height));
    cairo_surface_t *document = api->cairo_pdf_surface_create_for_stream(
        collect, file, picture->width * scale, page_height * scale);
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
    cli_painter_close(&painter);
    return cli_cairo_check(api, result, error);
}

static lw_status picture_svg(const lw_picture *picture, lw_buffer *file, lw_error *error) {
    char *text = lw_picture_svg(picture);
    if (!text) {
        return lw_fail_memory(error);
    }
    lw_buffer_text(file, text);
    lw_free(text);
    return file->failed ? lw_fail_memory(error) : LW_OK;
}

typedef lw_status encoder(const lw_picture *picture, lw_buffer *file, lw_error *error);

static encoder *encoder_for(const char *path) {
    if (cli_has_extension(path, ".svg") || strcmp(path, "-") == 0) {
        return picture_svg;
    }
    if (cli_has_extension(path, ".png")) {
        return cli_picture_png;
    }
    return cli_has_extension(path, ".pdf") ? picture_pdf : NULL;
}

bool cli_is_picture_path(const char *path) {
    return encoder_for(path);
}

lw_status cli_write_picture(const char *path, const lw_picture *picture, bool overwrite,
                            lw_error *error) {
    encoder *encode = encoder_for(path);
    if (!encode) {
        return lw_fail(error, LW_E_UNSUPPORTED, "a picture's name ends in .svg, .png or .pdf");
    }
    lw_buffer file = {0};
    lw_status status = encode(picture, &file, error);
    if (status == LW_OK) {
        status = cli_write_file(path, file.text, file.size, overwrite, error);
    }
    lw_buffer_release(&file);
    return status;
}

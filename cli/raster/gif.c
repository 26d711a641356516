/* A run as a GIF. The film is played twice: to choose the colours, and to write the frames. */
#include "raster/colours.h"
#include "raster/image.h"
#include "raster/painter.h"

#include <cgif.h>
#include <stdlib.h>
#include <string.h>

#define CGIF_FILE "libcgif.so.0"
#define CGIF_FUNCTIONS(X) X(cgif_newgif) X(cgif_addframe) X(cgif_close)
CLI_LATE_LIBRARY(cgif_api, CGIF_FUNCTIONS)

typedef struct camera {
    cgif_api cgif;
    cli_painter painter;
    cairo_t *ground, *scene;
    int width, height;
    bool fresh;       /* no frame of this playing has been seen */
    uint32_t *before; /* the last frame */
    uint8_t *indexed; /* and the same in the table's colours */
    cli_colours *colours;
    CGIF *gif; /* NULL while the colours are counted */
    lw_buffer *file;
} camera;

static lw_status load(camera *lens, const lw_picture *first, lw_error *error) {
    const cli_graphics *api = &lens->painter.api;
    lens->width = first->width;
    lens->height = first->height;
    LW_TRY(cli_canvas_create(api, CAIRO_FORMAT_RGB24, lens->width, lens->height, &lens->ground,
                             error));
    LW_TRY(
        cli_canvas_create(api, CAIRO_FORMAT_RGB24, lens->width, lens->height, &lens->scene, error));
    size_t pixels = (size_t)lens->width * (size_t)lens->height;
    lens->before = calloc(pixels, sizeof *lens->before);
    lens->indexed = calloc(pixels, 1);
    lens->colours = calloc(1, sizeof *lens->colours);
    return lens->before && lens->indexed && lens->colours ? LW_OK : lw_fail_memory(error);
}

static lw_status paint(camera *lens, const lw_frame *frame, lw_error *error) {
    const cli_graphics *api = &lens->painter.api;
    if (lens->fresh) {
        cli_paint_backdrop(&lens->painter, lens->ground, frame->ground);
    }
    cli_paint_shapes(&lens->painter, lens->ground, frame->ground);
    api->cairo_set_source_surface(lens->scene, api->cairo_get_target(lens->ground), 0, 0);
    api->cairo_paint(lens->scene);
    cli_paint_shapes(&lens->painter, lens->scene, frame->figures);
    api->cairo_surface_flush(api->cairo_get_target(lens->scene));
    LW_TRY(cli_cairo_check(api, api->cairo_status(lens->ground), error));
    return cli_cairo_check(api, api->cairo_status(lens->scene), error);
}

/* Counts, or looks up, only the pixels that differ from the last frame's. */
static void scan_row(camera *lens, const uint32_t *row, size_t start) {
    uint32_t *before = lens->before + start;
    size_t width = (size_t)lens->width;
    if (!lens->fresh && memcmp(row, before, width * sizeof *row) == 0) {
        return;
    }
    for (size_t x = 0; x < width; x++) {
        if (!lens->fresh && row[x] == before[x]) {
            continue;
        }
        before[x] = row[x];
        if (lens->gif) {
            lens->indexed[start + x] = cli_colours_nearest(lens->colours, row[x]);
        } else {
            cli_colours_count(lens->colours, row[x]);
        }
    }
}

static lw_status show(void *user, const lw_frame *frame, lw_error *error) {
    camera *lens = user;
    const cli_graphics *api = &lens->painter.api;
    if (!lens->ground) {
        LW_TRY(load(lens, frame->ground, error));
    }
    LW_TRY(paint(lens, frame, error));
    const uint32_t *pixels =
        (void *)api->cairo_image_surface_get_data(api->cairo_get_target(lens->scene));
    for (size_t y = 0; y < (size_t)lens->height; y++) {
        scan_row(lens, pixels + y * (size_t)lens->width, y * (size_t)lens->width);
    }
    lens->fresh = false;
    CGIF_FrameConfig config = {
        .pImageData = lens->indexed,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = (uint16_t)frame->hundredths,
    };
    return !lens->gif || lens->cgif.cgif_addframe(lens->gif, &config) == CGIF_OK
               ? LW_OK
               : lw_fail_memory(error);
}

static int collect(void *user, const uint8_t *bytes, const size_t size) {
    lw_buffer *file = user;
    lw_buffer_add(file, bytes, size);
    return file->failed ? -1 : 0;
}

static lw_status open_gif(camera *lens, lw_error *error) {
    if (cli_colours_choose(lens->colours)) {
        lens->gif = lens->cgif.cgif_newgif(&(CGIF_Config){
            .pGlobalPalette = lens->colours->table,
            .numGlobalPaletteEntries = (uint16_t)lens->colours->count,
            .attrFlags = CGIF_ATTR_IS_ANIMATED,
            .width = (uint16_t)lens->width,
            .height = (uint16_t)lens->height,
            .pWriteFn = collect,
            .pContext = lens->file,
        });
    }
    lens->fresh = true;
    return lens->gif ? LW_OK : lw_fail_memory(error);
}

lw_status cli_run_gif(const lw_level *level, const lw_commands *commands, lw_film_options options,
                      lw_job *job, lw_buffer *file, lw_film_report *report, lw_error *error) {
    camera lens = {.fresh = true, .file = file};
    LW_TRY(cgif_api_open(&lens.cgif, CGIF_FILE, error));
    LW_TRY(cli_painter_open(&lens.painter, false, 1, error));
    const cli_graphics *api = &lens.painter.api;
    lw_status status =
        lw_film_play(level, commands, options, job, (lw_screen){show, &lens, true}, report, error);
    if (status == LW_OK) {
        status = open_gif(&lens, error);
    }
    if (status == LW_OK) {
        status = lw_film_play(level, commands, options, job, (lw_screen){show, &lens, false},
                              report, error);
        if (lens.cgif.cgif_close(lens.gif) != CGIF_OK && status == LW_OK) {
            status = lw_fail_memory(error);
        }
    }
    api->cairo_destroy(lens.ground);
    api->cairo_destroy(lens.scene);
    cli_painter_close(&lens.painter);
    free(lens.before);
    free(lens.indexed);
    free(lens.colours);
    return status;
}

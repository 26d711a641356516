/* A run as a GIF. It is played twice: to choose the colours, and to write the frames. */
#include "base/job.h"
#include "draw/animation.h"
#include "draw/raster/colours.h"
#include "draw/raster/painter.h"

#include <cgif.h>
#include <string.h>

#define CGIF_FILE "libcgif.so.0"
#define CGIF_FUNCTIONS(X) X(cgif_newgif) X(cgif_addframe) X(cgif_close)
LW_DYNAMIC_LIBRARY(cgif_api, CGIF_FUNCTIONS)

typedef struct encoder {
    cgif_api cgif;
    lw_painter painter;
    lw_job *job;
    lw_surface ground, scene;
    int width, height;
    bool fresh;       /* no frame of this playing has been seen */
    uint32_t *before; /* the last frame */
    uint8_t *indexed; /* and the same in the table's colours */
    lw_colours *colours;
    CGIF *gif; /* NULL while the colours are counted */
    lw_buffer *file;
} encoder;

static lw_status load(encoder *self, const lw_picture *first, lw_error *error) {
    const lw_graphics *api = &self->painter.api;
    self->width = first->width;
    self->height = first->height;
    LW_TRY(lw_surface_open(api, CAIRO_FORMAT_RGB24, self->width, self->height, self->job,
                           &self->ground, error));
    LW_TRY(lw_surface_open(api, CAIRO_FORMAT_RGB24, self->width, self->height, self->job,
                           &self->scene, error));
    size_t pixels = (size_t)self->width * (size_t)self->height;
    self->before = lw_job_alloc(self->job, pixels, sizeof *self->before);
    self->indexed = lw_job_alloc(self->job, pixels, 1);
    self->colours = lw_job_alloc(self->job, 1, sizeof *self->colours);
    return self->before && self->indexed && self->colours ? LW_OK : lw_job_fail(self->job, error);
}

static lw_status paint(encoder *self, const lw_frame *frame, lw_error *error) {
    const lw_graphics *api = &self->painter.api;
    if (self->fresh) {
        lw_paint_backdrop(&self->painter, self->ground.cr, frame->ground);
    }
    lw_paint_shapes(&self->painter, self->ground.cr, frame->ground);
    api->cairo_set_source_surface(self->scene.cr, api->cairo_get_target(self->ground.cr), 0, 0);
    api->cairo_paint(self->scene.cr);
    lw_paint_shapes(&self->painter, self->scene.cr, frame->figures);
    api->cairo_surface_flush(api->cairo_get_target(self->scene.cr));
    LW_TRY(lw_painter_check(&self->painter, api->cairo_status(self->ground.cr), error));
    return lw_painter_check(&self->painter, api->cairo_status(self->scene.cr), error);
}

/* Counts, or looks up, only the pixels that differ from the last frame's. */
static void scan_row(encoder *self, const uint32_t *row, size_t start) {
    uint32_t *before = self->before + start;
    size_t width = (size_t)self->width;
    if (!self->fresh && memcmp(row, before, width * sizeof *row) == 0) {
        return;
    }
    for (size_t x = 0; x < width; x++) {
        if (!self->fresh && row[x] == before[x]) {
            continue;
        }
        before[x] = row[x];
        if (self->gif) {
            self->indexed[start + x] = lw_colours_nearest(self->colours, row[x]);
        } else {
            lw_colours_count(self->colours, row[x]);
        }
    }
}

static lw_status show(void *user, const lw_frame *frame, lw_error *error) {
    encoder *self = user;
    if (!self->ground.cr) {
        LW_TRY(load(self, frame->ground, error));
    }
    LW_TRY(paint(self, frame, error));
    for (size_t y = 0; y < (size_t)self->height; y++) {
        scan_row(self, self->scene.pixels + y * (size_t)self->width, y * (size_t)self->width);
    }
    self->fresh = false;
    CGIF_FrameConfig config = {
        .pImageData = self->indexed,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = (uint16_t)frame->hundredths,
    };
    return !self->gif || self->cgif.cgif_addframe(self->gif, &config) == CGIF_OK
               ? LW_OK
               : lw_fail_memory(error);
}

static int collect(void *user, const uint8_t *bytes, const size_t size) {
    lw_buffer *file = user;
    lw_buffer_add(file, bytes, size);
    return file->failed ? -1 : 0;
}

static lw_status open_gif(encoder *self, lw_error *error) {
    if (lw_colours_choose(self->colours)) {
        self->gif = self->cgif.cgif_newgif(&(CGIF_Config){
            .pGlobalPalette = self->colours->table,
            .numGlobalPaletteEntries = (uint16_t)self->colours->count,
            .attrFlags = CGIF_ATTR_IS_ANIMATED,
            .width = (uint16_t)self->width,
            .height = (uint16_t)self->height,
            .pWriteFn = collect,
            .pContext = self->file,
        });
    }
    self->fresh = true;
    return self->gif ? LW_OK : lw_fail_memory(error);
}

lw_status lw_draw_gif(const lw_level *level, const lw_commands *commands,
                      const lw_draw_options *options, lw_job *job, lw_bytes *file,
                      lw_gif_report *report, lw_error *error) {
    lw_draw_options chosen = options ? *options : (lw_draw_options){0};
    lw_buffer written = {0};
    encoder self = {.job = job, .fresh = true, .file = &written};
    LW_TRY(cgif_api_open(&self.cgif, CGIF_FILE, error));
    LW_TRY(lw_painter_open(&self.painter, false, 1, error));
    const lw_graphics *api = &self.painter.api;
    lw_status status =
        lw_animate(level, commands, chosen, job, (lw_screen){show, &self, true}, report, error);
    if (status == LW_OK) {
        status = open_gif(&self, error);
    }
    if (status == LW_OK) {
        status = lw_animate(level, commands, chosen, job, (lw_screen){show, &self, false}, report,
                            error);
        if (self.cgif.cgif_close(self.gif) != CGIF_OK && status == LW_OK) {
            status = lw_fail_memory(error);
        }
    }
    lw_surface_close(api, job, &self.ground);
    lw_surface_close(api, job, &self.scene);
    lw_painter_close(&self.painter);
    lw_job_free(job, self.before);
    lw_job_free(job, self.indexed);
    lw_job_free(job, self.colours);
    return lw_bytes_finish(&written, status, file);
}

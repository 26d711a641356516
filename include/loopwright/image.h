/* Pictures and runs as PNG, PDF and GIF. Link loopwright_draw. These open librsvg, with its cairo
 * and Pango, and cgif when they are called, so a program starts without them; where one is missing
 * the answer is LW_INVALID, naming it. Pixels count against the job's memory. */
#ifndef LOOPWRIGHT_IMAGE_H
#define LOOPWRIGHT_IMAGE_H

#include "draw.h"

/* A file's contents, written only on LW_OK. Give `data` to lw_free. */
typedef struct lw_bytes {
    char *data;
    size_t size;
} lw_bytes;

/* A picture that is meant for print gets twice its pixels each way. */
LW_API lw_status lw_picture_png(const lw_picture *picture, lw_job *job, lw_bytes *file,
                                lw_error *error);
LW_API lw_status lw_picture_pdf(const lw_picture *picture, lw_job *job, lw_bytes *file,
                                lw_error *error);

typedef struct lw_gif_report {
    lw_outcome outcome;
    int64_t ticks;       /* in the whole run */
    int64_t ticks_shown; /* fewer when the run is too long for one animation */
    int frames, width, height;
} lw_gif_report;

/* An endlessly repeating animation of a loop or a walk, won or not. Of `options` it reads `cell`
 * and `bare`. They and `report` may be NULL. */
LW_API lw_status lw_draw_gif(const lw_level *level, const lw_commands *commands,
                             const lw_draw_options *options, lw_job *job, lw_bytes *file,
                             lw_gif_report *report, lw_error *error);

#endif

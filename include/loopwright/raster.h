/* PNG, PDF and GIF. These need librsvg, cairo, Pango and cgif, so they are in a library of their
 * own, loopwright_raster. */
#ifndef LOOPWRIGHT_RASTER_H
#define LOOPWRIGHT_RASTER_H

#include "draw.h"

/* The contents of a file. `data` is for lw_free. */
typedef struct lw_image {
    char *data;
    size_t size;
} lw_image;

/* A larger PNG or GIF is LW_E_TOO_LARGE. */
#define LW_MAX_IMAGE_SIDE 32767
#define LW_MAX_IMAGE_PIXELS 100000000

/* A picture that is meant for print gets twice its pixels each way. */
LW_API lw_status lw_picture_png(const lw_picture *picture, lw_image *image, lw_error *error);

/* Vector pages at their true size. */
LW_API lw_status lw_picture_pdf(const lw_picture *picture, lw_image *image, lw_error *error);

typedef struct lw_film_options {
    int cell;  /* pixels; 0 picks a size that suits the map */
    bool bare; /* the board alone */
} lw_film_options;

typedef struct lw_film_report {
    lw_outcome outcome;
    int64_t ticks;       /* in the whole run */
    int64_t ticks_shown; /* fewer when the run is too long for one animation */
    int frames, width, height;
} lw_film_report;

/* An endlessly repeating animation of a loop or a walk, won or not. `options` may be NULL. */
LW_API lw_status lw_run_gif(const lw_level *level, const lw_commands *commands,
                            const lw_film_options *options, lw_job *job, lw_image *image,
                            lw_film_report *report, lw_error *error);

#endif

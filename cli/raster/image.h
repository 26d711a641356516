/* Pictures and runs as files. These fill in `error` and print nothing. */
#ifndef CLI_RASTER_IMAGE_H
#define CLI_RASTER_IMAGE_H

#include "base/buffer.h"
#include "draw/animation/animation.h"

/* Appends to `file`. A picture that is meant for print gets twice its pixels each way. */
lw_status cli_picture_png(const lw_picture *picture, lw_buffer *file, lw_error *error);

/* Whether the path ends in .svg, .png or .pdf, or is "-", for SVG on standard output. */
bool cli_is_picture_path(const char *path);

/* In the format that the path names. */
lw_status cli_write_picture(const char *path, const lw_picture *picture, bool overwrite,
                            lw_error *error);

/* Appends an endlessly repeating animation of a loop or a walk, won or not. */
lw_status cli_run_gif(const lw_level *level, const lw_commands *commands, lw_film_options options,
                      lw_job *job, lw_buffer *file, lw_film_report *report, lw_error *error);

#endif

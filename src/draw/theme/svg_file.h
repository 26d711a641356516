/* SVG files from anywhere, made fit to share one document. */
#ifndef LW_DRAW_THEME_SVG_FILE_H
#define LW_DRAW_THEME_SVG_FILE_H

#include "draw/sprites/markup.h"
#include "draw/theme/svg_styles.h"

/* As lw_markup_read, for the bytes of a file. What would have to be fetched is refused, since the
 * picture would not be whole without it. */
lw_status lw_svg_file_read(lw_span file, lw_markup_handler *handler, lw_error *error);

/* A whole file as one <symbol> with no id, isolated and checked. */
lw_status lw_svg_file_as_symbol(lw_span file, int number, lw_buffer *out, lw_error *error);

/* Copies what lw_markup_read wrote so that it reaches nothing else in a document: its styles go
 * onto its elements, and its ids get a prefix. */
lw_status lw_svg_isolate(const char *markup, const lw_svg_styles *styles, const char *prefix,
                         lw_buffer *out, lw_error *error);

/* Refuses such markup if its references go round in a circle, or multiply past LW_MAX_SVG_SHAPES.
 */
lw_status lw_svg_check_references(const char *markup, lw_error *error);

#endif

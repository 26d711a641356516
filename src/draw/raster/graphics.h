/* What painting uses from librsvg and from the cairo, Pango and GLib that it brings with it. */
#ifndef LW_DRAW_RASTER_GRAPHICS_H
#define LW_DRAW_RASTER_GRAPHICS_H

#include "base/dynamic_library.h"

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>
#include <pango/pangocairo.h>

#define LW_GRAPHICS_FILE "librsvg-2.so.2"

/* clang-format off */
#define LW_GRAPHICS_FUNCTIONS(X) \
    X(cairo_arc) X(cairo_close_path) X(cairo_create) X(cairo_destroy) X(cairo_fill) \
    X(cairo_font_options_create) X(cairo_font_options_destroy) \
    X(cairo_font_options_set_antialias) X(cairo_font_options_set_hint_metrics) \
    X(cairo_get_source) X(cairo_get_target) X(cairo_identity_matrix) \
    X(cairo_image_surface_create) X(cairo_image_surface_create_for_data) \
    X(cairo_image_surface_get_data) X(cairo_line_to) \
    X(cairo_move_to) X(cairo_new_path) X(cairo_paint) X(cairo_pattern_set_filter) \
    X(cairo_pdf_surface_create_for_stream) X(cairo_recording_surface_create) X(cairo_restore) \
    X(cairo_rotate) X(cairo_save) X(cairo_scale) X(cairo_set_dash) X(cairo_set_line_cap) \
    X(cairo_set_line_join) X(cairo_set_line_width) X(cairo_set_source_rgba) \
    X(cairo_set_source_surface) X(cairo_show_page) X(cairo_status) X(cairo_status_to_string) \
    X(cairo_stroke) X(cairo_surface_destroy) X(cairo_surface_finish) X(cairo_surface_flush) \
    X(cairo_surface_mark_dirty) X(cairo_surface_status) X(cairo_surface_write_to_png_stream) \
    X(cairo_translate) X(g_hash_table_destroy) X(g_hash_table_insert) \
    X(g_hash_table_lookup) X(g_hash_table_new_full) X(g_object_unref) \
    X(pango_cairo_context_set_font_options) X(pango_cairo_font_map_get_default) \
    X(pango_cairo_show_layout_line) X(pango_context_set_round_glyph_positions) \
    X(pango_font_description_free) X(pango_font_description_from_string) \
    X(pango_font_description_set_absolute_size) X(pango_font_description_set_weight) \
    X(pango_font_map_create_context) X(pango_layout_get_line_readonly) X(pango_layout_get_size) \
    X(pango_layout_new) X(pango_layout_set_font_description) X(pango_layout_set_text) \
    X(pango_units_to_double) X(rsvg_handle_new_from_data) X(rsvg_handle_render_document)
/* clang-format on */

LW_DYNAMIC_LIBRARY(lw_graphics, LW_GRAPHICS_FUNCTIONS)

#endif

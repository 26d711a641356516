/* The rules of an SVG's <style> elements, to be written onto the elements that they select. In a
 * document that many files share, a rule would reach other files' shapes; and Godot reads only one
 * <style>. All text here is as lw_markup_read wrote it. */
#ifndef LW_DRAW_THEME_SVG_STYLES_H
#define LW_DRAW_THEME_SVG_STYLES_H

#include "base/buffer.h"
#include "base/text.h"

/* Start from {0}, and free() the rules. They point into the markup. */
typedef struct lw_svg_styles {
    struct lw_svg_rule *rules; /* weakest first */
    size_t count, capacity;
} lw_svg_styles;

/* Refuses any selector but an element's name, a class, an id, or a name with one of the two. */
lw_status lw_svg_styles_read(const char *markup, lw_svg_styles *styles, lw_error *error);

/* Adds the declarations for an element, each rule's followed by ';'. */
void lw_svg_styles_apply(const lw_svg_styles *styles, lw_span element, lw_span id, lw_span classes,
                         lw_buffer *out);

#endif

/* Reads an SVG sprite sheet, and writes its parts anew from what is known only to draw. Nothing is
 * copied through unread, so the result can neither run script nor fetch anything. There is no XML
 * library in a browser's module or a game. */
#ifndef LW_DRAW_SPRITES_MARKUP_H
#define LW_DRAW_SPRITES_MARKUP_H

#include "base/buffer.h"
#include "base/text.h"

enum { LW_MAX_ATTRIBUTES = 96 };

typedef struct lw_tag {
    lw_span name;
    int count;
    struct lw_svg_attribute {
        lw_span name, value; /* as written */
    } attributes[LW_MAX_ATTRIBUTES];
} lw_tag;

/* Trimmed, and empty when there is none. */
lw_span lw_tag_value(const lw_tag *tag, const char *name);

typedef struct lw_markup_handler {
    void *user;
    /* Each <symbol> with an id, and the whole element as it is safe to use. */
    lw_status (*symbol)(void *user, const lw_tag *tag, const char *markup, lw_error *error);
    lw_buffer *shared;   /* gets what symbols may refer to: styles, gradients and the like */
    lw_span background;  /* gets the root's data-background */
    bool root_is_symbol; /* the whole picture is the one symbol, and has no id */
    bool is_strict;      /* a style or a picture that has to be left out is refused */
} lw_markup_handler;

lw_status lw_markup_read(const char *text, lw_markup_handler *handler, lw_error *error);

#endif

/* Writes a picture as SVG. */
#include "base/buffer.h"
#include "draw/picture.h"

#include <stdlib.h>

/* XML readers limit the length of an attribute, so a mosaic is written in bands. */
enum { BAND_ROWS = 64 };

/* To two places, and with a full stop whatever the host's locale. */
static void add_number(lw_buffer *out, double value) {
    long hundredths = (long)(value * 100 + (value < 0 ? -0.5 : 0.5));
    lw_buffer_format(out, "%s%ld", hundredths < 0 ? "-" : "", labs(hundredths) / 100);
    if (hundredths % 100) {
        lw_buffer_format(out, ".%02ld", labs(hundredths) % 100);
    }
}

static void add_attribute(lw_buffer *out, const char *name, double value) {
    lw_buffer_format(out, " %s=\"", name);
    add_number(out, value);
    lw_buffer_text(out, "\"");
}

static void add_point(lw_buffer *out, lw_point point) {
    lw_buffer_text(out, " ");
    add_number(out, point.x);
    lw_buffer_text(out, " ");
    add_number(out, point.y);
}

static void add_box(lw_buffer *out, lw_box box) {
    add_attribute(out, "x", box.x);
    add_attribute(out, "y", box.y);
    add_attribute(out, "width", box.width);
    add_attribute(out, "height", box.height);
}

static void add_paint(lw_buffer *out, const char *name, lw_colour colour) {
    if (colour == LW_CLEAR) {
        lw_buffer_format(out, " %s=\"none\"", name);
        return;
    }
    lw_buffer_format(out, " %s=\"#%06x\"", name, (unsigned)(colour & 0xffffff));
    if (lw_opacity(colour) < 1) {
        add_attribute(out, "opacity", lw_opacity(colour));
    }
}

static void add_pen(lw_buffer *out, lw_pen pen) {
    if (pen.width > 0) {
        add_paint(out, "stroke", pen.colour);
        add_attribute(out, "stroke-width", pen.width);
    }
    if (pen.dash > 0) {
        add_attribute(out, "stroke-dasharray", pen.dash);
    }
}

static void write_sprite(lw_buffer *out, const lw_sheet *sheet, const lw_shape *shape) {
    lw_sheet_begin_use(sheet, shape->sprite.number, out);
    add_box(out, shape->box);
    if (shape->sprite.degrees != 0) {
        lw_buffer_text(out, " transform=\"rotate(");
        add_number(out, shape->sprite.degrees);
        add_point(out, lw_centre(shape->box));
        lw_buffer_text(out, ")\"");
    }
    lw_buffer_text(out, "/>\n");
}

static void write_panel(lw_buffer *out, const lw_shape *shape) {
    lw_buffer_text(out, "<rect");
    add_box(out, shape->box);
    add_attribute(out, "rx", shape->panel.radius);
    add_paint(out, "fill", shape->panel.fill);
    add_pen(out, shape->panel.pen);
    lw_buffer_text(out, "/>\n");
}

static void write_line(lw_buffer *out, const lw_shape *shape) {
    lw_buffer_text(out, "<path d=\"M");
    for (size_t i = 0; i < shape->line.count; i++) {
        add_point(out, shape->line.points[i]);
    }
    lw_buffer_text(out, "\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
    add_pen(out, shape->line.pen);
    lw_buffer_text(out, "/>\n");
}

static void write_text(lw_buffer *out, const lw_shape *shape) {
    static const char *const anchors[] = {"start", "middle", "end"};
    lw_font font = shape->text.font;
    lw_buffer_text(out, "<text");
    add_attribute(out, "x", shape->box.x);
    add_attribute(out, "y", shape->box.y);
    add_attribute(out, "font-size", font.size);
    add_paint(out, "fill", font.colour);
    lw_buffer_format(out, " text-anchor=\"%s\"%s>", anchors[font.align],
                     font.bold ? " font-weight=\"bold\"" : "");
    lw_buffer_xml(out, shape->text.text);
    lw_buffer_text(out, "</text>\n");
}

/* Each run of the colour becomes a stroke one cell wide. */
static void add_runs(lw_buffer *out, const lw_mosaic *mosaic, int y, int colour) {
    const uint8_t *row = mosaic->cells + (size_t)y * (size_t)mosaic->columns;
    lw_buffer_format(out, "M0 %d.5", y);
    for (int x = 0, pen = 0; x < mosaic->columns; x++) {
        int start = x;
        while (x < mosaic->columns && row[x] == colour) {
            x++;
        }
        if (x > start) {
            lw_buffer_format(out, "m%d 0h%d", start - pen, x - start);
            pen = x;
        }
    }
}

/* The text may take what memory the picture has left. */
static void keep_within_limit(lw_buffer *out, const lw_picture *picture) {
    out->failed |= picture->arena.limit && picture->arena.size + out->size > picture->arena.limit;
}

static void write_mosaic(lw_buffer *out, const lw_picture *picture, const lw_shape *shape) {
    const lw_mosaic *mosaic = shape->mosaic;
    lw_buffer_text(out, "<svg");
    add_box(out, shape->box);
    lw_buffer_format(out, " viewBox=\"0 0 %d %d\" fill=\"none\" shape-rendering=\"crispEdges\">\n",
                     mosaic->columns, mosaic->rows);
    for (int top = 0; top < mosaic->rows; top += BAND_ROWS) {
        for (int colour = 1; colour < mosaic->colour_count; colour++) {
            lw_buffer_text(out, "<path");
            add_paint(out, "stroke", mosaic->colours[colour]);
            lw_buffer_text(out, " d=\"");
            for (int y = top; y < LW_MIN(top + BAND_ROWS, mosaic->rows); y++) {
                add_runs(out, mosaic, y, colour);
            }
            lw_buffer_text(out, "\"/>\n");
            keep_within_limit(out, picture);
        }
    }
    lw_buffer_text(out, "</svg>\n");
}

static void write_symbols(lw_buffer *out, const lw_picture *picture) {
    bool used[LW_MAX_SPRITES] = {0};
    for (size_t i = 0; i < picture->count; i++) {
        if (picture->shapes[i].type == LW_SHAPE_SPRITE) {
            used[picture->shapes[i].sprite.number] = true;
        }
    }
    lw_sheet_write_defs(picture->sheet, used, out);
}

static void write_shape(lw_buffer *out, const lw_picture *picture, const lw_shape *shape) {
    switch (shape->type) {
    case LW_SHAPE_SPRITE:
        write_sprite(out, picture->sheet, shape);
        break;
    case LW_SHAPE_PANEL:
        write_panel(out, shape);
        break;
    case LW_SHAPE_LINE:
        write_line(out, shape);
        break;
    case LW_SHAPE_TEXT:
        write_text(out, shape);
        break;
    case LW_SHAPE_MOSAIC:
        write_mosaic(out, picture, shape);
        break;
    }
}

char *lw_picture_svg(const lw_picture *picture) {
    lw_buffer out = {0};
    lw_buffer_format(&out, LW_SVG_OPENING " font-family=\"sans-serif\" role=\"img\">\n<title>",
                     picture->width, picture->height, picture->width, picture->height);
    lw_buffer_xml(&out, picture->title);
    lw_buffer_text(&out, "</title>\n");
    write_symbols(&out, picture);
    lw_shape backdrop = {.box = {0, 0, picture->width, picture->height},
                         .panel = {.fill = picture->backdrop}};
    write_panel(&out, &backdrop);
    for (size_t i = 0; i < picture->count; i++) {
        write_shape(&out, picture, &picture->shapes[i]);
        keep_within_limit(&out, picture);
    }
    lw_buffer_text(&out, "</svg>\n");
    return lw_buffer_take(&out);
}

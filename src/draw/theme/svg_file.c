#include "draw/theme/svg_file.h"

#include "base/memory.h"
#include "loopwright/theme.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

lw_status lw_svg_file_read(lw_span file, lw_markup_handler *handler, lw_error *error) {
    if (lw_span_as_text(&file, NULL) != LW_OK || !memchr(file.at, '<', file.size)) {
        return lw_fail(error, LW_E_UNSUPPORTED, "it is not a PNG, or an SVG in UTF-8");
    }
    lw_buffer text = {0};
    lw_buffer_add(&text, file.at, file.size);
    handler->is_strict = true;
    lw_status status =
        text.failed ? lw_fail_memory(error) : lw_markup_read(text.text, handler, error);
    lw_buffer_release(&text);
    return status;
}

/* What follows reads only what lw_markup_read writes: values are in double quotes, and every '<',
 * '>', '&' or quote within text is a numbered entity. */

typedef struct isolation {
    const lw_svg_styles *styles;
    const char *prefix;
    lw_buffer style; /* of the latest element */
    lw_buffer *out;
} isolation;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Takes ` name="value"`. */
static bool next_attribute(const char **at, lw_span *name, lw_span *value) {
    if (**at != ' ') {
        return false;
    }
    *name = (lw_span){*at + 1, strcspn(*at + 1, "=")};
    value->at = name->at + name->size + strlen("=\"");
    value->size = strcspn(value->at, "\"");
    *at = value->at + value->size + 1;
    return true;
}

static void write_attribute(const isolation *self, lw_span name, lw_span value) {
    lw_buffer_format(self->out, " %.*s=\"%s", (int)name.size, name.at,
                     lw_span_equals(name, "id") ? self->prefix : "");
    bool awaits_id = lw_span_equals(name, "xlink:href");
    const char *written = value.at, *end = value.at + value.size;
    for (const char *at = value.at; at < end; at++) {
        awaits_id |= *at == 'u' && starts_with(at, "url(");
        if (awaits_id && *at == '#' && at[-1] != '&') {
            lw_buffer_add(self->out, written, (size_t)(at + 1 - written));
            lw_buffer_text(self->out, self->prefix);
            written = at + 1;
            awaits_id = false;
        }
    }
    lw_buffer_add(self->out, written, (size_t)(end - written));
    lw_buffer_text(self->out, "\"");
}

/* From a start tag's '<' to before its '>' or '/>'. */
static const char *copy_tag(isolation *self, const char *at) {
    lw_span element = {at + 1, strcspn(at + 1, " />")}, id = {"", 0}, classes = id, own = id;
    lw_buffer_add(self->out, at, 1 + element.size);
    at += 1 + element.size;
    for (lw_span name, value; next_attribute(&at, &name, &value);) {
        id = lw_span_equals(name, "id") ? value : id;
        if (lw_span_equals(name, "class") || lw_span_equals(name, "style")) {
            *(*name.at == 'c' ? &classes : &own) = value;
        } else {
            write_attribute(self, name, value);
        }
    }
    self->style.size = 0;
    lw_buffer_add(&self->style, " ", 1);
    lw_svg_styles_apply(self->styles, element, id, classes, &self->style);
    lw_buffer_add(&self->style, own.at, own.size);
    self->out->failed |= self->style.failed;
    if (self->style.size > 1 && !self->style.failed) {
        write_attribute(self, lw_span_of("style"), lw_span_of(self->style.text + 1));
    }
    return at;
}

static const char *after_style(const char *at) {
    at += strcspn(at, ">") + 1;
    return at[-2] == '/' ? at : strstr(at, "</style>") + strlen("</style>");
}

lw_status lw_svg_isolate(const char *markup, const lw_svg_styles *styles, const char *prefix,
                         lw_buffer *out, lw_error *error) {
    isolation self = {.styles = styles, .prefix = prefix, .out = out};
    for (const char *at = markup; *at && out->size <= LW_MAX_THEME_SHEET;) {
        size_t plain = starts_with(at, "</") ? 2 : strcspn(at, "<");
        lw_buffer_add(out, at, plain);
        at = plain ? at + plain : starts_with(at, "<style") ? after_style(at) : copy_tag(&self, at);
    }
    lw_buffer_release(&self.style);
    lw_buffer_text(out, "");
    if (out->size > LW_MAX_THEME_SHEET) {
        return lw_fail(error, LW_E_TOO_LARGE, "with its styles written out, it is over %u MiB",
                       LW_MAX_THEME_SHEET >> 20);
    }
    return out->failed ? lw_fail_memory(error) : LW_OK;
}

typedef struct whole_file {
    char prefix[16];
    lw_buffer *out;
} whole_file;

/* A page that is not square leaves room in its cell, where what lies beside the page would show. */
static void clip_to_page(const char *symbol, const whole_file *in) {
    const char *content = symbol + strlen("<symbol");
    lw_span box = {"", 0}, sides[4];
    for (lw_span name, value; next_attribute(&content, &name, &value);) {
        box = lw_span_equals(name, "viewBox") ? value : box;
    }
    for (size_t i = 0; i < LW_COUNT_OF(sides); i++) {
        lw_skip_spaces(&box, ",");
        sides[i] = lw_take_token(&box, ",");
    }
    if (!sides[3].size || lw_same_span(sides[2], sides[3])) {
        lw_buffer_text(in->out, symbol);
        return;
    }
    lw_buffer_add(in->out, symbol, (size_t)(++content - symbol));
    lw_buffer_format(in->out, "<clipPath id=\"%s\"><rect", in->prefix);
    for (size_t i = 0; i < LW_COUNT_OF(sides); i++) {
        static const char *const names[] = {"x", "y", "width", "height"};
        lw_buffer_format(in->out, " %s=\"%.*s\"", names[i], (int)sides[i].size, sides[i].at);
    }
    lw_buffer_format(in->out, "/></clipPath><g clip-path=\"url(#%s)\">", in->prefix);
    lw_buffer_add(in->out, content, strlen(content) - strlen("</symbol>\n"));
    lw_buffer_text(in->out, "</g></symbol>\n");
}

static lw_status take_root(void *user, const lw_tag *tag, const char *markup, lw_error *error) {
    const whole_file *in = user;
    lw_svg_styles styles = {0};
    lw_buffer symbol = {0};
    lw_status status = lw_svg_styles_read(markup, &styles, error);
    status = status == LW_OK ? lw_svg_isolate(markup, &styles, in->prefix, &symbol, error) : status;
    if (status == LW_OK) {
        clip_to_page(symbol.text, in);
        status =
            in->out->failed ? lw_fail_memory(error) : lw_svg_check_references(in->out->text, error);
    }
    free(styles.rules);
    lw_buffer_release(&symbol);
    return status;
}

lw_status lw_svg_file_as_symbol(lw_span file, int number, lw_buffer *out, lw_error *error) {
    whole_file in = {.out = out};
    snprintf(in.prefix, sizeof in.prefix, "t%d_", number);
    lw_buffer unused = {0};
    lw_markup_handler handler = {
        .user = &in, .symbol = take_root, .shared = &unused, .root_is_symbol = true};
    lw_status status = lw_svg_file_read(file, &handler, error);
    lw_buffer_release(&unused);
    return status;
}

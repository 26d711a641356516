#include "draw/theme/svg_file.h"

#include "base/memory.h"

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
    char scope[16];  /* the class of all its elements, where a style needs that */
    char prefix[16]; /* of its classes */
    const char *id_prefix;
    bool marks_elements;
    lw_buffer *out;
} isolation;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The bytes of one character or entity. */
static size_t unit_size(const char *at) {
    return *at == '&' ? strcspn(at, ";") + 1 : 1;
}

static bool is_space(const char *at) {
    return *at == ' ' || starts_with(at, "&#10;") || starts_with(at, "&#9;");
}

/* Copies a value or declarations up to one of `ends`, and returns that place. */
static const char *copy_value(const isolation *self, const char *at, const char *ends) {
    for (bool in_url = false; *at && !strchr(ends, *at); at += unit_size(at)) {
        in_url |= starts_with(at, "url(");
        lw_buffer_add(self->out, at, unit_size(at));
        if (in_url && *at == '#') {
            lw_buffer_text(self->out, self->id_prefix);
            in_url = false;
        }
    }
    return at;
}

/* A selector that names no class or id of the file's is given its scope. */
static const char *copy_selector(const isolation *self, const char *at) {
    const char *end = at;
    for (const char *next = at; *next && !strchr(",{<", *next); next += unit_size(next)) {
        end = is_space(next) ? end : next + unit_size(next);
    }
    bool is_scoped = false;
    for (; at < end; at += unit_size(at)) {
        lw_buffer_add(self->out, at, unit_size(at));
        lw_buffer_text(self->out, *at == '.' ? self->prefix : *at == '#' ? self->id_prefix : "");
        is_scoped = *at == '.' || (is_scoped && !is_space(at) && !strchr("&+~", *at));
    }
    lw_buffer_format(self->out, "%s%s", is_scoped ? "" : ".", is_scoped ? "" : self->scope);
    return at + strcspn(at, ",{<");
}

static const char *copy_style(isolation *self, const char *at) {
    while (at[strcspn(at, "{<")] == '{') {
        size_t before = self->out->size;
        at = copy_selector(self, at);
        self->marks_elements |=
            !self->out->failed && self->out->size > before &&
            strcmp(strrchr(self->out->text + before, '.') + 1, self->scope) == 0;
        const char *end = *at == '{' ? copy_value(self, at, "}<") : at;
        lw_buffer_text(self->out, *at == '{' ? "}" : ",");
        at = end + (*end == '}' || *end == ',');
    }
    return at + strcspn(at, "<");
}

static const char *copy_classes(const isolation *self, const char *at) {
    lw_span rest = {at, strcspn(at, "\"")}, word;
    at += rest.size;
    for (const char *gap = ""; lw_next_word(&rest, &word); gap = " ") {
        lw_buffer_format(self->out, "%s%s%.*s", gap, self->prefix, (int)word.size, word.at);
    }
    lw_buffer_format(self->out, "%s%s", self->marks_elements ? " " : "",
                     self->marks_elements ? self->scope : "");
    return at;
}

/* From a start tag's '<' to before its '>' or '/>'. */
static const char *copy_tag(const isolation *self, const char *at) {
    bool has_class = false;
    at = copy_value(self, at, " />");
    while (*at == ' ') {
        const char *name = at;
        at += strcspn(at, "\"") + 1;
        at += starts_with(name, " xlink:href=\"#");
        lw_buffer_add(self->out, name, (size_t)(at - name));
        if (starts_with(name, " id=") || at[-1] == '#') {
            lw_buffer_text(self->out, self->id_prefix);
        }
        has_class |= starts_with(name, " class=");
        at = (starts_with(name, " class=") ? copy_classes(self, at) : copy_value(self, at, "\"")) +
             1;
        lw_buffer_text(self->out, "\"");
    }
    if (self->marks_elements && !has_class) {
        lw_buffer_format(self->out, " class=\"%s\"", self->scope);
    }
    return at;
}

static void copy_markup(isolation *self, const char *at) {
    while (*at) {
        size_t plain = starts_with(at, "</") ? 2 : strcspn(at, "<");
        lw_buffer_add(self->out, at, plain);
        bool is_style = starts_with(at, "<style");
        at = plain ? at + plain : copy_tag(self, at);
        if (is_style && *at == '>') {
            lw_buffer_text(self->out, ">");
            at = copy_style(self, at + 1);
        }
    }
}

void lw_svg_isolate(const char *markup, int number, bool is_whole_file, lw_buffer *out) {
    isolation self = {.out = out};
    snprintf(self.scope, sizeof self.scope, "t%d", number);
    snprintf(self.prefix, sizeof self.prefix, "t%d_", number);
    self.id_prefix = is_whole_file ? self.prefix : "";
    self.marks_elements = !is_whole_file; /* a sheet's style is in another part than its symbols */
    size_t start = out->size;
    copy_markup(&self, markup);
    /* Only now is it known that the elements before a style need the class too. */
    if (self.marks_elements && is_whole_file && !out->failed) {
        out->size = start;
        copy_markup(&self, markup);
    }
}

typedef struct whole_file {
    int number;
    lw_buffer *out;
} whole_file;

static lw_status take_root(void *user, const lw_tag *tag, const char *markup, lw_error *error) {
    const whole_file *in = user;
    lw_svg_isolate(markup, in->number, true, in->out);
    return in->out->failed ? lw_fail_memory(error) : lw_svg_check_references(in->out->text, error);
}

lw_status lw_svg_file_as_symbol(lw_span file, int number, lw_buffer *out, lw_error *error) {
    lw_buffer unused = {0};
    lw_markup_handler handler = {.user = &(whole_file){number, out},
                                 .symbol = take_root,
                                 .shared = &unused,
                                 .root_is_symbol = true};
    lw_status status = lw_svg_file_read(file, &handler, error);
    lw_buffer_release(&unused);
    return status;
}

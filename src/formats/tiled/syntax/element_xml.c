#include "formats/tiled/syntax/element.h"

#include "base/base64.h"

#include <expat.h>
#include <string.h>

enum { MOST_ATTRIBUTES = 256 };

typedef struct parser {
    XML_Parser expat;
    lw_tree *tree;
    lw_element *open; /* at first a stand-in for the document, which holds the root */
    int depth;
    lw_buffer text;
    const char *refusal;
    const char *source, *read; /* where the text starts, and the end of the last tag */
} parser;

static void stop(parser *self, const char *refusal) {
    self->refusal = refusal;
    XML_StopParser(self->expat, XML_FALSE);
}

/* The tag being parsed, which is empty for the end of <a/>. */
static lw_span current_tag(const parser *self) {
    return (lw_span){self->source + XML_GetCurrentByteIndex(self->expat),
                     (size_t)XML_GetCurrentByteCount(self->expat)};
}

static lw_element *add(parser *self, const char *tag) {
    lw_tree *tree = self->tree;
    lw_element *element = lw_element_link(tree, self->open, lw_tree_keep(tree, tag, strlen(tag)));
    if (!element) {
        stop(self, "out of memory");
        return NULL;
    }
    element->line = (int)XML_GetCurrentLineNumber(self->expat);
    element->start_tag = current_tag(self);
    element->before = (lw_span){self->read, (size_t)(element->start_tag.at - self->read)};
    self->read = element->start_tag.at + element->start_tag.size;
    return element;
}

/* XML cannot hold U+FFFE, U+FFFF or most control characters, even escaped. A property with one
 * shows U+FFFD in its place, and has its exact value in base64 for as long as Tiled leaves it. */
#define EXACT "loopwright_exact"

static bool make_legal(lw_span text, lw_buffer *out) {
    bool was_legal = true;
    lw_buffer_text(out, "");
    while (text.size) {
        const char *start = text.at;
        int32_t c = lw_next_character(&text);
        bool is_legal = c >= ' ' ? c != 0xfffe && c != 0xffff : c == '\t' || c == '\n' || c == '\r';
        lw_buffer_add(out, is_legal ? start : "\xef\xbf\xbd",
                      is_legal ? (size_t)(text.at - start) : 3);
        was_legal &= is_legal;
    }
    return was_legal;
}

static void put_value(lw_tree *tree, lw_element *property, lw_span value) {
    if (!lw_element_get(property, "value") && memchr(value.at, '\n', value.size)) {
        property->text = lw_tree_keep(tree, value.at, value.size);
    } else {
        property->text = NULL;
        lw_element_note(tree, property, "value", value.at);
    }
}

void lw_xml_set_value(lw_tree *tree, lw_element *property, const char *value) {
    lw_buffer exact = {0};
    if (!make_legal(lw_span_of(value), &exact) || lw_element_get(property, EXACT)) {
        exact.size = 0;
        lw_base64_encode((const uint8_t *)value, strlen(value), &exact);
        lw_element_note(tree, property, EXACT, exact.failed ? "" : exact.text);
    }
    tree->failed |= exact.failed;
    lw_buffer_release(&exact);
    put_value(tree, property, lw_span_of(value));
    property->has_new_attributes = property->has_new_text = true;
}

static void restore_exact(lw_tree *tree, lw_element *property) {
    const char *encoded = lw_element_get(property, EXACT);
    lw_buffer exact = {0};
    lw_buffer shown = {0};
    if (encoded && lw_base64_decode(lw_span_of(encoded), &exact) && exact.size && !exact.failed &&
        !make_legal((lw_span){exact.text, exact.size}, &shown) && !shown.failed &&
        strcmp(shown.text, lw_element_value(property)) == 0) {
        put_value(tree, property, lw_span_of(exact.text));
    }
    tree->failed |= exact.failed || shown.failed;
    lw_buffer_release(&exact);
    lw_buffer_release(&shown);
}

static void on_start(void *user, const char *tag, const char **attributes) {
    parser *self = user;
    if (self->depth >= LW_MAX_NESTING) {
        stop(self, "elements are nested more than 64 deep");
    } else if (XML_GetSpecifiedAttributeCount(self->expat) > 2 * MOST_ATTRIBUTES) {
        stop(self, "an element has more than 256 attributes");
    }
    lw_element *element = self->refusal ? NULL : add(self, tag);
    if (element) {
        for (; *attributes; attributes += 2) {
            lw_element_note(self->tree, element, attributes[0], attributes[1]);
        }
        self->open = element;
        self->depth++;
        self->text.size = 0;
    }
}

static void on_end(void *user, const char *tag) {
    parser *self = user;
    (void)tag;
    if (self->refusal) {
        return;
    }
    lw_span text = {self->text.text, self->text.size};
    if (text.size && (!self->open->first || lw_span_trim(text).size)) {
        self->open->text = lw_tree_keep(self->tree, text.at, text.size);
    }
    restore_exact(self->tree, self->open);
    lw_span end = current_tag(self);
    self->open->rest =
        (lw_span){self->read, end.size ? (size_t)(end.at + end.size - self->read) : 0};
    self->read += self->open->rest.size;
    self->text.size = 0;
    self->open = self->open->parent;
    self->depth--;
}

static void on_text(void *user, const char *text, int size) {
    lw_buffer_add(&((parser *)user)->text, text, (size_t)size);
}

static void on_entity(void *user, const char *name, int is_parameter, const char *value, int size,
                      const char *base, const char *system, const char *public,
                      const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)size;
    (void)base, (void)system, (void)public, (void)notation;
    stop(user, "Tiled's files declare no XML entities");
}

lw_status lw_xml_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error) {
    lw_element *document = lw_element_link(tree, NULL, "");
    parser self = {.expat = document ? XML_ParserCreate(NULL) : NULL, tree, document, .depth = 0};
    if (!self.expat) {
        return lw_fail_memory(error);
    }
    XML_SetUserData(self.expat, &self);
    XML_SetElementHandler(self.expat, on_start, on_end);
    XML_SetCharacterDataHandler(self.expat, on_text);

    XML_SetEntityDeclHandler(self.expat, on_entity);
    /* XML allows nothing before its declaration, but an editor may leave a blank line there. */
    lw_span words = lw_span_trim(text);
    self.source = words.at;
    self.read = text.at;
    lw_status status = LW_OK;
    if (XML_Parse(self.expat, words.at, (int)words.size, XML_TRUE) != XML_STATUS_OK) {
        enum XML_Error code = XML_GetErrorCode(self.expat);
        tree->failed |= code == XML_ERROR_NO_MEMORY;
        status = lw_fail_at(error, self.refusal ? LW_E_TOO_LARGE : LW_E_SYNTAX,
                            (int)XML_GetCurrentLineNumber(self.expat),
                            (int)XML_GetCurrentColumnNumber(self.expat) + 1,
                            "this XML cannot be read: %s",
                            self.refusal ? self.refusal : XML_ErrorString(code));
    }
    tree->failed |= self.text.failed;
    lw_buffer_release(&self.text);
    XML_ParserFree(self.expat);
    document->rest = (lw_span){self.read, (size_t)(text.at + text.size - self.read)};
    *root = document->first;
    return status;
}

typedef struct writer {
    lw_buffer *out;
    const char *line_end;
} writer;

/* Escapes as Tiled does. */
static void write_escaped(const writer *self, const char *raw, const char *special) {
    lw_buffer legal = {0};
    make_legal(lw_span_of(raw), &legal);
    for (const char *text = legal.failed ? "" : legal.text; *text; text += *text != 0) {
        size_t plain = strcspn(text, "&<>\"\n\r\t");
        lw_buffer_add(self->out, text, plain);
        text += plain;
        const char *name = *text == '&'   ? "amp"
                           : *text == '<' ? "lt"
                           : *text == '>' ? "gt"
                           : *text == '"' ? "quot"
                                          : NULL;
        if (name) {
            lw_buffer_format(self->out, "&%s;", name);
        } else if (*text && strchr(special, *text)) {
            lw_buffer_format(self->out, "&#%d;", *text);
        } else if (*text) {
            lw_buffer_text(self->out, *text == '\n' ? self->line_end : "\t");
        }
    }
    self->out->failed |= legal.failed;
    lw_buffer_release(&legal);
}

static void write_start_tag(const writer *self, const lw_element *element, bool is_empty) {
    if (element->start_tag.at && !element->has_new_attributes && is_empty == !element->rest.size) {
        lw_buffer_add(self->out, element->start_tag.at, element->start_tag.size);
        return;
    }
    lw_buffer_format(self->out, "<%s", element->tag);
    for (const lw_attribute *attribute = element->attributes; attribute;
         attribute = attribute->next) {
        lw_buffer_format(self->out, " %s=\"", attribute->name);
        write_escaped(self, attribute->value, "\n\r\t");
        lw_buffer_text(self->out, "\"");
    }
    lw_buffer_text(self->out, is_empty ? "/>" : ">");
}

/* The line end and indent that `before` ends with. */
static lw_span indent_of(lw_span before) {
    size_t start = lw_span_trim_end(before).size;
    for (size_t i = start; i < before.size; i++) {
        bool ends_crlf = before.at[i] == '\n' && i > 0 && before.at[i - 1] == '\r';
        start = before.at[i] == '\r' || (before.at[i] == '\n' && !ends_crlf) ? i : start;
    }
    return (lw_span){before.at + start, before.size - start};
}

static void write_element(const writer *self, const lw_element *element, int depth);

/* A new child is indented as the one before it is. */
static void write_children(const writer *self, const lw_element *parent, int depth) {
    lw_span indent = {0};
    for (const lw_element *child = parent->first; child; child = child->next) {
        lw_span before = child->before.at ? child->before : indent;
        indent = before.at ? indent_of(before) : indent;
        if (before.at) {
            lw_buffer_add(self->out, before.at, before.size - (child->tag ? 0 : indent.size));
        } else if (child->tag) {
            lw_buffer_format(self->out, "%s%*s", self->line_end, depth, "");
        }
        if (child->tag) {
            write_element(self, child, depth);
        }
    }
}

static void write_element(const writer *self, const lw_element *element, int depth) {
    bool keeps_rest = element->rest.size && !element->has_new_text;
    bool is_empty = !keeps_rest && !element->first && !element->text;
    write_start_tag(self, element, is_empty);
    if (!keeps_rest && element->text) {
        write_escaped(self, element->text, "\r");
    }
    write_children(self, element, depth + 1);
    if (keeps_rest) {
        lw_buffer_add(self->out, element->rest.at, element->rest.size);
    } else if (!is_empty) {
        lw_buffer_format(self->out, "%s%*s</%s>", element->first ? self->line_end : "",
                         element->first ? depth : 0, "", element->tag);
    }
}

void lw_xml_write(const lw_element *root, const char *line_end, lw_buffer *out) {
    write_children(&(writer){out, line_end}, root->parent, 0);
    lw_buffer_add(out, root->parent->rest.at, root->parent->rest.size);
}

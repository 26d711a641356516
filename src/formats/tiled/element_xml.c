#include "element.h"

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
} parser;

static void stop(parser *self, const char *refusal) {
    self->refusal = refusal;
    XML_StopParser(self->expat, XML_FALSE);
}

static lw_element *add(parser *self, const char *tag) {
    lw_tree *tree = self->tree;
    lw_element *element =
        lw_element_link(tree, self->open, tag ? lw_tree_keep(tree, tag, strlen(tag)) : NULL);
    if (element) {
        element->line = (int)XML_GetCurrentLineNumber(self->expat);
    } else {
        stop(self, "out of memory");
    }
    return element;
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
    self->text.size = 0;
    self->open = self->open->parent;
    self->depth--;
}

static void on_text(void *user, const char *text, int size) {
    lw_buffer_add(&((parser *)user)->text, text, (size_t)size);
}

static void on_comment(void *user, const char *text) {
    parser *self = user;
    lw_element *comment = add(self, NULL);
    if (comment) {
        comment->text = lw_tree_keep(self->tree, text, strlen(text));
    }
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
    XML_SetCommentHandler(self.expat, on_comment);
    XML_SetEntityDeclHandler(self.expat, on_entity);
    /* XML allows nothing before its declaration, but an editor may leave a blank line there. */
    lw_span words = lw_span_trim(text);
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
    for (*root = document->first; *root && !(*root)->tag;) {
        *root = (*root)->next;
    }
    return status;
}

/* Escapes as Tiled does, so that what we leave alone comes out as it went in. */
static void write_escaped(lw_buffer *out, const char *text, const char *special) {
    while (*text) {
        size_t plain = strcspn(text, special);
        lw_buffer_add(out, text, plain);
        text += plain;
        const char *name = *text == '&'   ? "amp"
                           : *text == '<' ? "lt"
                           : *text == '>' ? "gt"
                           : *text == '"' ? "quot"
                                          : NULL;
        if (name) {
            lw_buffer_format(out, "&%s;", name);
        } else if (*text) {
            lw_buffer_format(out, "&#%d;", *text);
        }
        text += *text != 0;
    }
}

static void write_element(const lw_element *element, int depth, lw_buffer *out) {
    if (!element->tag) {
        lw_buffer_format(out, "%*s<!--%s-->\n", depth, "", element->text);
        return;
    }
    lw_buffer_format(out, "%*s<%s", depth, "", element->tag);
    for (const lw_attribute *attribute = element->attributes; attribute;
         attribute = attribute->next) {
        lw_buffer_format(out, " %s=\"", attribute->name);
        write_escaped(out, attribute->value, "&<>\"\n\r\t");
        lw_buffer_text(out, "\"");
    }
    if (!element->first && !element->text) {
        lw_buffer_text(out, "/>\n");
        return;
    }
    lw_buffer_text(out, ">");
    write_escaped(out, element->text ? element->text : "\n", "&<>\"\r");
    for (const lw_element *child = element->first; child; child = child->next) {
        write_element(child, depth + 1, out);
    }
    lw_buffer_format(out, "%*s</%s>\n", element->first ? depth : 0, "", element->tag);
}

void lw_xml_write(const lw_element *root, lw_buffer *out) {
    lw_buffer_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (const lw_element *top = root->parent->first; top; top = top->next) {
        write_element(top, 0, out);
    }
}

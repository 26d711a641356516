#include "draw/sprites/markup.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 41 };

/* What is read strictly is read again within a sheet, with hints and a class added. */
enum { SPARE_DEPTH = 3, SPARE_ATTRIBUTES = 16 };

#define SPACES " \t\r\n"

/* Lists of words, each between spaces. */
static const char drawing_elements[] =
    " svg g defs symbol use path rect circle ellipse line polyline polygon image text tspan style "
    "textPath linearGradient radialGradient stop pattern clipPath mask marker filter feBlend "
    "feColorMatrix feComponentTransfer feFuncR feFuncG feFuncB feFuncA feComposite "
    "feConvolveMatrix "
    "feDiffuseLighting feSpecularLighting feDistantLight fePointLight feSpotLight "
    "feDisplacementMap "
    "feDropShadow feFlood feGaussianBlur feMerge feMergeNode feMorphology feOffset feTile "
    "feTurbulence ";
static const char inert_functions[] =
    " rgb rgba hsl hsla color icc-color light-dark var calc matrix translate translateX translateY "
    "scale scaleX scaleY rotate skewX skewY rect inset blur drop-shadow ";
static const char embedded_images[] =
    " data:image/png data:image/jpeg data:image/gif data:image/webp ";

typedef struct reader {
    const char *text, *at;
    lw_markup_handler *handler;
    lw_buffer content; /* of the symbols being read, the innermost last */
    lw_buffer symbol;  /* the latest, whole */
    bool is_writing;   /* an element is open in some output */
    bool is_in_defs;   /* that element is <defs> */
    lw_buffer value;   /* the latest that was decoded */
    bool is_smooth;    /* the symbol being read is more than upright blocks, so not pixel art */
    bool all_crisp;    /* the root says so */
    struct {
        const char *at, *reason;
    } loss; /* the first thing left out that the picture is not whole without */
    lw_error *error;
} reader;

static bool is_among(lw_span word, const char *list) {
    for (const char *at = list; word.size && *word.at && (at = strchr(at, *word.at)) != NULL;
         at++) {
        if ((at == list || at[-1] == ' ') && strcspn(at, " ") == word.size &&
            memcmp(at, word.at, word.size) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
}

lw_span lw_tag_value(const lw_tag *tag, const char *name) {
    for (int i = 0; i < tag->count; i++) {
        if (lw_span_equals(tag->attributes[i].name, name)) {
            return lw_span_trim(tag->attributes[i].value);
        }
    }
    return lw_span_of("");
}

/* ---- Reading ---- */

static lw_status refuse(const reader *in, const char *reason) {
    int line = 1;
    for (const char *at = in->text; at < in->at; at++) {
        line += *at == '\n';
    }
    return lw_fail(in->error, LW_E_SYNTAX, "line %d of the %s: %s", line,
                   in->handler->is_strict ? "SVG" : "sprite sheet", reason);
}

static bool take(reader *in, const char *mark) {
    bool found = strncmp(in->at, mark, strlen(mark)) == 0;
    in->at += found ? strlen(mark) : 0;
    return found;
}

static lw_status take_until(reader *in, const char *mark, lw_span *taken) {
    const char *end = strstr(in->at, mark);
    if (!end) {
        return refuse(in, "a quote, comment or tag is never closed");
    }
    *taken = (lw_span){in->at, (size_t)(end - in->at)};
    in->at = end + strlen(mark);
    return LW_OK;
}

static lw_span take_name(reader *in) {
    in->at += strspn(in->at, SPACES);
    take(in, "svg:");
    lw_span name = {in->at, strcspn(in->at, SPACES "=/<>\"'")};
    in->at += name.size;
    in->at += strspn(in->at, SPACES);
    return name;
}

/* From after the '<' to before the '>' or '/>'. */
static lw_status take_tag(reader *in, lw_tag *tag) {
    tag->name = take_name(in);
    tag->count = 0;
    for (lw_span name = take_name(in); name.size; name = take_name(in)) {
        bool has_value = take(in, "=");
        in->at += strspn(in->at, SPACES);
        const char *quote = take(in, "'") ? "'" : take(in, "\"") ? "\"" : NULL;
        if (!has_value || !quote) {
            return refuse(in, "an attribute needs a value in quotes");
        }
        if (tag->count == LW_MAX_ATTRIBUTES - in->handler->is_strict * SPARE_ATTRIBUTES) {
            return refuse(in, "an element has too many attributes");
        }
        struct lw_svg_attribute *attribute = &tag->attributes[tag->count];
        attribute->name = lw_span_equals(name, "xlink:href") ? lw_span_of("href") : name;
        LW_TRY(take_until(in, quote, &attribute->value));
        int first = 0;
        while (!lw_same_span(tag->attributes[first].name, attribute->name)) {
            first++;
        }
        tag->count += first == tag->count;
    }
    return LW_OK;
}

/* The character that "&NAME;" stands for, or 0. */
static long entity(lw_span name) {
    static const char *const names[] = {"lt", "gt", "amp", "quot", "apos"};
    for (size_t i = 0; i < LW_COUNT_OF(names); i++) {
        if (lw_span_equals(name, names[i])) {
            return "<>&\"'"[i];
        }
    }
    bool is_hex = name.at[0] == '#' && name.at[1] == 'x';
    return name.at[0] == '#' ? strtol(name.at + 1 + is_hex, NULL, is_hex ? 16 : 10) : 0;
}

/* Adds to `in->value`. An entity that is not known becomes U+FFFD. */
static void decode(reader *in, lw_span text) {
    lw_span plain, rest, name;
    while (lw_span_split(text, '&', &plain, &rest) && lw_span_split(rest, ';', &name, &text)) {
        long character = entity(name);
        char bytes[5];
        lw_encode_character(character > 0 && character <= 0x10ffff ? (uint32_t)character : 0xfffd,
                            bytes);
        lw_buffer_add(&in->value, plain.at, plain.size);
        lw_buffer_text(&in->value, bytes);
    }
    lw_buffer_add(&in->value, text.at, text.size);
}

/* Empties `in->value`, and returns what it held, until it is next added to. Line ends and tabs are
 * spaces there, since as entities they would end a path in Godot. */
static const char *take_value(reader *in) {
    lw_buffer_add(&in->value, "", 0);
    in->value.size = 0;
    if (in->value.failed) {
        return "";
    }
    for (char *at = in->value.text; (at = strpbrk(at, "\t\r\n")) != NULL;) {
        *at = ' ';
    }
    return in->value.text;
}

/* ---- Writing ---- */

static const char reaches_outside[] =
    "a picture or a style reaches outside the file; embed or remove it";

static void note_loss(reader *in, lw_span element, const char *reason) {
    if (!in->loss.at) {
        in->loss.at = element.at;
        in->loss.reason = reason;
    }
}

static void note_lost_style(reader *in, lw_span element, const char *css) {
    note_loss(in, element,
              strstr(css, "@font-face") ? "it uses a font; turn its text into outlines"
              : strstr(css, "url(") || strstr(css, "@import")
                  ? reaches_outside
                  : "a style holds '@', '\\' or a function that is not known");
}

/* CSS reaches outside only by an at-rule or a function, whose names an escape could disguise. */
static bool is_inert(const char *css) {
    if (strpbrk(css, "@\\")) {
        return false;
    }
    for (const char *open = css; (open = strchr(open, '(')) != NULL; open++) {
        const char *start = open;
        while (start > css && is_name_character(start[-1])) {
            start--;
        }
        lw_span name = {start, (size_t)(open - start)};
        const char *target = open + 1 + strspn(open + 1, SPACES);
        bool is_local = lw_span_is(name, "url") && target[*target == '"' || *target == '\''] == '#';
        if (name.size && !is_local && !is_among(name, inert_functions)) {
            return false;
        }
    }
    return true;
}

static bool is_safe(lw_span element, lw_span name, const char *value) {
    if (lw_span_is(name, "href")) {
        lw_span type = {value, strcspn(value, ";,")};
        return lw_span_equals(element, "image") ? is_among(type, embedded_images) : *value == '#';
    }
    for (size_t i = 0; i < name.size; i++) {
        if (!is_name_character(name.at[i])) {
            return false;
        }
    }
    /* Event handlers, namespaces, our own hints, and what no XML name may start with. */
    bool is_barred = lw_span_is((lw_span){name.at, 2}, "on") || strncmp(name.at, "xml", 3) == 0 ||
                     strncmp(name.at, "data-", 5) == 0 || *name.at <= '9';
    return !is_barred && is_inert(value);
}

static bool spoils_pixels(lw_span name, const char *value) {
    if (lw_span_equals(name, "d")) {
        return value[strspn(value, "MmHhVvZz0123456789,-" SPACES)];
    }
    return is_among(name, "rx ry r points x1 stroke font-size") || strstr(value, "rotate") ||
           strstr(value, "stroke:");
}

static void write_attributes(reader *in, const lw_tag *tag, const char *left_out, lw_buffer *out) {
    for (int i = 0; i < tag->count; i++) {
        lw_span name = tag->attributes[i].name;
        decode(in, lw_span_trim(tag->attributes[i].value));
        const char *value = take_value(in);
        if (!is_safe(tag->name, name, value)) {
            if (lw_span_equals(name, "href")) {
                note_loss(in, tag->name, reaches_outside);
            } else if (is_among(name, "style fill stroke filter mask clip-path")) {
                note_lost_style(in, tag->name, value);
            }
        } else if (lw_span_equals(name, "style") && strstr(value, "\uFFFD") == value) {
            note_loss(in, tag->name, "a style is an entity; save the SVG with its styles inline");
        } else if (!is_among(name, left_out)) {
            in->is_smooth |= spoils_pixels(name, value);
            lw_buffer_text(out, lw_span_equals(name, "href") ? " xlink:" : " ");
            lw_buffer_add(out, name.at, name.size);
            lw_buffer_text(out, "=\"");
            lw_buffer_xml(out, value);
            lw_buffer_text(out, "\"");
        }
    }
}

/* A width or a height in the units of the shapes. */
static long pixels_in(lw_span length) {
    static const struct {
        char name[3];
        double pixels;
    } units[] = {{"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96}, {"pt", 96 / 72.0}, {"pc", 16}};
    char *at;
    double size = (double)strtol(length.at, &at, 10), place = 1;
    for (at += *at == '.'; *at >= '0' && *at <= '9'; at++) {
        place /= 10;
        size += place * (*at - '0');
    }
    for (size_t i = 0; i < LW_COUNT_OF(units); i++) {
        size *= strncmp(at, units[i].name, 2) == 0 ? units[i].pixels : 1;
    }
    return size >= 1 && size < 1e9 ? (long)(size + 0.5) : 64;
}

/* Adds what a symbol needs to fill a cell, and to keep the edges of its pixels hard. */
static void write_symbol_tag(reader *in, const lw_tag *tag, lw_buffer *out) {
    bool is_crisp = in->all_crisp || !in->is_smooth;
    lw_buffer_text(out, "<symbol");
    const char *left_out = "id x y width height overflow";
    write_attributes(in, tag, left_out + (in->handler->root_is_symbol ? 0 : strlen("id ")), out);
    if (!lw_tag_value(tag, "viewBox").size) {
        lw_buffer_format(out, " viewBox=\"0 0 %ld %ld\"", pixels_in(lw_tag_value(tag, "width")),
                         pixels_in(lw_tag_value(tag, "height")));
    }
    lw_buffer_text(out, is_crisp && !lw_tag_value(tag, "shape-rendering").size
                            ? " shape-rendering=\"crispEdges\""
                            : "");
    lw_buffer_text(out, is_crisp && !lw_tag_value(tag, "image-rendering").size
                            ? " image-rendering=\"optimizeSpeed\">"
                            : ">");
}

/* ---- Elements. What has nowhere to go, in `out`, is read and dropped. ---- */

static lw_status read_element(reader *in, lw_buffer *out, int depth);

static void write_text(reader *in, lw_span element, lw_buffer *out) {
    const char *text = take_value(in);
    bool is_style = lw_span_equals(element, "style");
    if (is_style && !is_inert(text)) {
        note_lost_style(in, element, text);
    } else if (out && (is_style || is_among(element, "text tspan textPath"))) {
        lw_buffer_xml(out, text);
    }
}

/* Up to and with the end tag. For no element, it is up to the end of the root. */
static lw_status read_content(reader *in, lw_span element, lw_buffer *out, int depth) {
    for (lw_span text;;) {
        if (!strchr(in->at, '<')) {
            return refuse(in, element.size ? "an element is never closed" : "there is no <svg>");
        }
        LW_TRY(take_until(in, "<", &text));
        decode(in, text);
        if (take(in, "![CDATA[")) {
            LW_TRY(take_until(in, "]]>", &text));
            lw_buffer_add(&in->value, text.at, text.size);
        } else if (take(in, "!--")) {
            LW_TRY(take_until(in, "-->", &text));
        } else if (take(in, "!") || take(in, "?")) {
            in->at += strcspn(in->at, "[>"); /* the declarations in a DOCTYPE follow one by one */
        } else if (take(in, "/")) {
            write_text(in, element, out);
            return element.size && lw_same_span(take_name(in), element) && take(in, ">")
                       ? LW_OK
                       : refuse(in, "an end tag does not match its start");
        } else {
            /* Styles in two parts could be joined into one that was never checked. */
            bool is_style = lw_span_equals(element, "style");
            write_text(in, element, out);
            out = is_style ? NULL : out;
            LW_TRY(read_element(in, out, depth + 1));
            if (!element.size) {
                return LW_OK;
            }
        }
    }
}

static lw_status read_rest(reader *in, const lw_tag *tag, lw_buffer *out, int depth) {
    if (take(in, "/>")) {
        return LW_OK;
    }
    return take(in, ">") ? read_content(in, tag->name, out, depth)
                         : refuse(in, "a tag is not closed with '>'");
}

static lw_status read_symbol(reader *in, const lw_tag *tag, int depth) {
    size_t start = in->content.size;
    in->is_smooth = false;
    lw_buffer_add(&in->content, "", 0);
    LW_TRY(read_rest(in, tag, &in->content, depth));
    if (in->content.failed) {
        return lw_fail_memory(in->error);
    }
    in->symbol.size = 0;
    write_symbol_tag(in, tag, &in->symbol);
    lw_buffer_add(&in->symbol, in->content.text + start, in->content.size - start);
    lw_buffer_text(&in->symbol, "</symbol>\n");
    in->content.size = start;
    if (in->symbol.failed) {
        return lw_fail_memory(in->error);
    }
    return lw_tag_value(tag, "id").size || in->handler->root_is_symbol
               ? in->handler->symbol(in->handler->user, tag, in->symbol.text, in->error)
               : LW_OK;
}

static lw_status copy_element(reader *in, const lw_tag *tag, lw_buffer *out, int depth) {
    in->is_smooth |= is_among(tag->name, "text use");
    lw_buffer_text(out, "<");
    lw_buffer_add(out, tag->name.at, tag->name.size);
    write_attributes(in, tag, "", out);
    if (take(in, "/>")) {
        lw_buffer_text(out, "/>");
        return LW_OK;
    }
    bool was_writing = in->is_writing, was_in_defs = in->is_in_defs;
    in->is_writing = true;
    in->is_in_defs = lw_span_equals(tag->name, "defs");
    lw_buffer_text(out, ">");
    lw_status status = read_rest(in, tag, out, depth);
    lw_buffer_format(out, "</%.*s>", LW_SHOWN(tag->name));
    in->is_writing = was_writing;
    in->is_in_defs = was_in_defs;
    return status;
}

static lw_status read_tagged(reader *in, const lw_tag *tag, lw_buffer *out, int depth) {
    if (depth == 1) {
        in->all_crisp = lw_span_equals(lw_tag_value(tag, "shape-rendering"), "crispEdges");
        in->handler->background = lw_tag_value(tag, "data-background");
        if (!lw_span_equals(tag->name, "svg")) {
            return refuse(in, "the first element must be <svg>");
        }
        return in->handler->root_is_symbol ? read_symbol(in, tag, depth)
                                           : read_rest(in, tag, NULL, depth);
    }
    if (lw_span_equals(tag->name, "symbol") && !in->handler->root_is_symbol) {
        return read_symbol(in, tag, depth);
    }
    if (is_among(tag->name, "a switch")) {
        return read_rest(in, tag, out, depth);
    }
    bool is_wanted = lw_span_equals(tag->name, "style") ||
                     (lw_tag_value(tag, "id").size && !lw_span_equals(tag->name, "defs"));
    out = !out && is_wanted && !in->is_writing ? in->handler->shared : out;
    if (!out || !is_among(tag->name, drawing_elements)) {
        return read_rest(in, tag, NULL, depth);
    }
    /* Godot would paint these as if they were part of the picture. */
    bool needs_defs = !in->is_in_defs && is_among(tag->name, "clipPath marker pattern");
    lw_buffer_text(out, needs_defs ? "<defs>" : "");
    lw_status status = copy_element(in, tag, out, depth + needs_defs);
    lw_buffer_text(out, needs_defs ? "</defs>" : "");
    return status;
}

static lw_status read_element(reader *in, lw_buffer *out, int depth) {
    lw_tag tag;
    LW_TRY(depth > MAX_DEPTH - in->handler->is_strict * SPARE_DEPTH
               ? refuse(in, "elements are nested too deeply")
               : take_tag(in, &tag));
    return tag.name.size ? read_tagged(in, &tag, out, depth) : refuse(in, "a tag has no name");
}

lw_status lw_markup_read(const char *text, lw_markup_handler *handler, lw_error *error) {
    reader in = {.text = text, .at = text, .handler = handler, .error = error};
    lw_status status = read_content(&in, lw_span_of(""), NULL, 0);
    if (status == LW_OK && in.loss.at && handler->is_strict) {
        in.at = in.loss.at;
        status = refuse(&in, in.loss.reason);
    }
    bool failed = in.value.failed || handler->shared->failed;
    lw_buffer_release(&in.value);
    lw_buffer_release(&in.content);
    lw_buffer_release(&in.symbol);
    return failed ? lw_fail_memory(error) : status;
}

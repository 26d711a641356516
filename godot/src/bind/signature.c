#include "bind/signature.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* Values of Godot's PropertyHint and PropertyUsageFlags. */
enum { HINT_RESOURCE_TYPE = 17, HINT_MULTILINE_TEXT = 18, HINT_ARRAY_TYPE = 31 };
enum { USAGE_DEFAULT = 6, USAGE_CLASS_IS_ENUM = 1 << 16, USAGE_NIL_IS_VARIANT = 1 << 17 };

static const char *pooled(lw_span span) {
    lw_buffer text = {0};
    span = lw_span_trim(span);
    lw_buffer_add(&text, span.at, span.size);
    return gd_pooled_chars(lw_buffer_take(&text));
}

/* Takes text up to the first of `marks` that is outside parentheses. */
static lw_span take_until(const char **rest, const char *marks) {
    const char *start = *rest;
    for (int depth = 0; **rest && (depth || !strchr(marks, **rest)); ++*rest) {
        depth += (**rest == '(') - (**rest == ')');
    }
    return (lw_span){start, (size_t)(*rest - start)};
}

static gd_parameter parse_parameter(lw_span text) {
    lw_span name = text, type = {0}, fallback = {0};
    lw_span_split(text, ':', &name, &type);
    bool has_fallback = lw_span_split(type, '=', &type, &fallback);
    return (gd_parameter){pooled(name), pooled(type), has_fallback ? pooled(fallback) : NULL};
}

gd_signature gd_signature_parse(const char *declaration) {
    static const char *const keywords[] = {"func ",   "static func ", "virtual func ",
                                           "signal ", "var ",         "const "};
    gd_signature signature = {0};
    const char *rest = declaration;
    for (size_t i = 0; i < LW_COUNT_OF(keywords); i++) {
        if (strncmp(declaration, keywords[i], strlen(keywords[i])) == 0) {
            signature.keyword = (gd_keyword)i;
            rest += strlen(keywords[i]);
        }
    }
    if (signature.keyword >= GD_VAR) {
        signature.self = parse_parameter(lw_span_of(rest));
        return signature;
    }
    signature.self.name = pooled(take_until(&rest, "("));
    while (*rest++ != ')') {
        lw_span text = take_until(&rest, ",)");
        if (text.size) {
            signature.parameters[signature.count++] = parse_parameter(text);
        }
    }
    signature.self.type_name = *rest ? rest + strlen(" -> ") : "void";
    return signature;
}

static bool is_enum(const char *type_name) {
    return strcmp(type_name, "Error") == 0 || strchr(type_name, '.');
}

/* The name between the brackets, or "". */
static const char *element_name(const char *type_name) {
    const char *open = strchr(type_name, '[');
    return open ? pooled((lw_span){open + 1, strlen(open) - 2}) : "";
}

/* Nil for Variant and void, and an object for any class. */
static gd_type type_named(const char *type_name) {
    if (!*type_name || strcmp(type_name, "void") == 0 || strcmp(type_name, "Variant") == 0) {
        return GD_TYPE(NIL);
    }
    if (is_enum(type_name)) {
        return GD_TYPE(INT);
    }
    lw_span outer = {type_name, strcspn(type_name, "[")};
    for (int type = GD_TYPE(BOOL); type < GD_TYPE(VARIANT_MAX); type++) {
        if (lw_span_equals(outer, gd_type_name((gd_type)type))) {
            return (gd_type)type;
        }
    }
    return GD_TYPE(OBJECT);
}

gd_type gd_element_named(const char *type_name) {
    return type_named(element_name(type_name));
}

GDExtensionPropertyInfo gd_describe_parameter(gd_parameter parameter, gd_value storage[3]) {
    const char *type_name = parameter.type_name, *hint_text = element_name(type_name);
    GDExtensionPropertyInfo info = {.type = type_named(type_name), .usage = USAGE_DEFAULT};
    bool is_object = info.type == GD_TYPE(OBJECT);
    if (*hint_text) {
        info.hint = HINT_ARRAY_TYPE;
    } else if (is_object) {
        info.hint = HINT_RESOURCE_TYPE;
        hint_text = type_name;
    } else if (info.type == GD_TYPE(STRING)) {
        info.hint = HINT_MULTILINE_TEXT;
    }
    info.usage |= is_enum(type_name) ? USAGE_CLASS_IS_ENUM : 0;
    info.usage |= strcmp(type_name, "Variant") == 0 ? USAGE_NIL_IS_VARIANT : 0;
    storage[0] = gd_name(parameter.name);
    storage[1] = gd_name(is_object || is_enum(type_name) ? type_name : "");
    storage[2] = gd_text(hint_text);
    info.name = gd_inside(&storage[0]);
    info.class_name = gd_inside(&storage[1]);
    info.hint_string = gd_inside(&storage[2]);
    return info;
}

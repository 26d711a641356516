/* A member's declaration, parsed. Its text and defaults are pooled. */
#ifndef GD_BIND_SIGNATURE_H
#define GD_BIND_SIGNATURE_H

#include "bind/value.h"

enum { GD_MOST_PARAMETERS = 4 };

typedef enum gd_keyword { GD_FUNC, GD_STATIC, GD_VIRTUAL, GD_SIGNAL, GD_VAR, GD_CONST } gd_keyword;

typedef struct gd_parameter {
    const char *name, *type_name;
    const char *fallback; /* its default as text, or NULL */
} gd_parameter;

typedef struct gd_signature {
    gd_keyword keyword;
    gd_parameter self; /* the member's name, with a func's result or a var's type and default */
    gd_parameter parameters[GD_MOST_PARAMETERS];
    int count;
} gd_signature;

gd_signature gd_signature_parse(const char *declaration);

/* The T of Array[T], or nil. */
gd_type gd_element_named(const char *type_name);

/* As Godot wants it. The strings lie in `storage`. */
GDExtensionPropertyInfo gd_describe_parameter(gd_parameter parameter, gd_value storage[3]);

#endif

/* A Godot text resource or scene, parsed so that every part knows its place in the file. */
#ifndef LW_FORMATS_GODOT_SYNTAX_TRES_H
#define LW_FORMATS_GODOT_SYNTAX_TRES_H

#include "formats/godot/syntax/variant.h"

typedef struct lw_assignment {
    lw_span name;
    lw_variant value;
    struct lw_assignment *next;
} lw_assignment;

typedef struct lw_section {
    lw_span tag;
    const char *id; /* or "" */
    lw_assignment *attributes, *properties;
    lw_span source;           /* from its '[' to the end of its last value */
    int references;           /* to an internal resource */
    struct lw_script *script; /* of a built-in script, once it is parsed */
    struct lw_section *next;
} lw_section;

typedef struct lw_tres {
    const char *path; /* NULL for the level itself */
    lw_span text;
    lw_section *header, *main; /* the header is first in the list of sections */
    lw_section **sorted;       /* by tag and id */
    size_t section_count;
    bool is_scene; /* `main` is its root node */
} lw_tres;

lw_status lw_tres_parse(lw_span text, lw_arena *arena, lw_tres *tres, lw_error *error);

/* Each returns NULL when there is none. */
lw_section *lw_tres_find(const lw_tres *tres, bool is_external, const char *id);
const lw_variant *lw_assigned(const lw_assignment *first, lw_span name);
const char *lw_section_attribute(const lw_section *section, const char *name);

bool lw_source_is_scene(const lw_source *source);
bool lw_tres_is_godot3(const lw_tres *tres);
bool lw_section_is_external(const lw_section *section);

#endif

/* Resources and dictionaries as things with properties, wherever their values are written. */
#ifndef LW_FORMATS_GODOT_OBJECT_H
#define LW_FORMATS_GODOT_OBJECT_H

#include "formats/godot/script/gdscript.h"
#include "formats/mapping/things.h"

/* A property that is set on a node which has no section in the level's file. */
typedef struct lw_override {
    lw_span name;
    const char *text;
    struct lw_override *next;
} lw_override;

/* With neither a section nor a dictionary, a new resource that has only its script's defaults. */
typedef struct lw_object {
    lw_project *project;
    const lw_tres *tres;
    lw_section *section;
    const lw_variant *dictionary;
    lw_script *script;            /* may be NULL */
    const struct lw_object *base; /* for a node: the same in the scene that it comes from */
    struct lw_tscn_node *node;    /* whose object this is, or NULL */
    lw_override **overrides;      /* likewise */
} lw_object;

typedef struct lw_property {
    lw_object owner;
    lw_span name;
    const lw_variant *value;
    bool is_default;               /* the owner's file leaves it out */
    lw_member *variable;           /* may be NULL */
    const lw_variant *choices;     /* its enum, or NULL */
    const char *from;              /* the file that a path in it starts from */
    const lw_tres *inherited_from; /* the scene that it is written in, if not its owner's */
} lw_property;

/* Parses the source's resource. Release the project whatever the answer. */
lw_status lw_project_open(lw_project *project, const lw_source *source, lw_object *root,
                          lw_error *error);
void lw_project_release(lw_project *project);

lw_status lw_section_open(lw_project *project, const lw_tres *tres, lw_section *section,
                          lw_object *object);
/* Parses a resource or scene once. `tres` is NULL if there is no such file. */
lw_status lw_project_resource(lw_project *project, const char *from, const char *path,
                              const lw_tres **tres);

/* The resource or dictionary that `value`, a part of `holder`, is or refers to. */
lw_status lw_object_open(const lw_property *holder, const lw_variant *value, lw_object *object);

/* `path` may go through other objects and nodes; "." is a dictionary itself. A value that cannot be
 * known is LW_INVALID, and says why. */
lw_status lw_object_get(const lw_object *object, const char *path, lw_property *property);

/* A property as files give it, with no look at scripts. Its value may be NULL. */
lw_property lw_object_written(const lw_object *object, lw_span name);

/* As lw_object_get for one name, but leaves a value that cannot be known NULL. */
lw_status lw_object_peek(const lw_object *object, lw_span name, lw_property *property);

/* Adds the names of an object's script, and of the scripts that it extends. */
lw_status lw_object_names(const lw_object *object, lw_names *names);

/* What a value that stands for a kind is called. */
lw_status lw_value_names(const lw_property *holder, const lw_variant *value, lw_names *names);

/* The path of the file that a value refers to, or NULL. */
const char *lw_value_path(const lw_property *holder, const lw_variant *value);

lw_thing lw_object_thing(const lw_object *object, lw_cell cell);

/* As lw_variant_position, with two numbers that have no names in the mapping's order. */
bool lw_project_position(const lw_project *project, const lw_variant *value, lw_position *position);

/* Gives a failure the place of a value, if that is in the level's own file. */
lw_status lw_project_locate(const lw_project *project, lw_status status, const lw_variant *value);

#endif

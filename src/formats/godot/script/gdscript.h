/* As much of a GDScript file as says what its resources hold: variables, constants and enums. */
#ifndef LW_FORMATS_GODOT_SCRIPT_GDSCRIPT_H
#define LW_FORMATS_GODOT_SCRIPT_GDSCRIPT_H

#include "formats/godot/syntax/data.h"
#include "formats/godot/syntax/tres.h"

typedef enum lw_member_role {
    LW_MEMBER_VARIABLE,
    LW_MEMBER_CONSTANT,
    LW_MEMBER_ENUM,
    LW_MEMBER_ARGUMENT,   /* of _init, whose default stands when a resource loads */
    LW_MEMBER_ASSIGNMENT, /* in _init; its expression is "?" if it may not always happen */
} lw_member_role;

typedef struct lw_member {
    lw_member_role role;
    lw_span name, type, expression;
    lw_span choices; /* what follows @export_enum */
    bool is_exported;
    struct lw_script *script;
    /* Worked out when first needed. An enum's value is a dictionary of names and numbers. */
    lw_variant *value;
    bool has_enum;
    const lw_variant *enum_values;
    struct lw_member *next;
} lw_member;

typedef struct lw_script {
    const char *path;
    bool is_missing;
    lw_span class_name, extends;
    lw_member *members; /* last first */
    bool has_base;
    struct lw_script *base;
    struct lw_script *next; /* among those that the project has read */
} lw_script;

lw_status lw_script_parse(lw_span text, lw_arena *arena, lw_script *script, lw_error *error);

/* A scanner for GDScript, in which no constant is known. */
lw_scanner lw_script_scanner(lw_span text, lw_arena *arena);

/* A level's resource with the scripts and resources around it. */
typedef struct lw_project {
    lw_linked_files files;
    lw_tres tres; /* for JSON and CSV, only its text */
    lw_dialect dialect;
    char separator;                     /* in CSV */
    const lw_variant *position_example; /* how the file spells a position, or NULL */
    const lw_mapping *mapping;
    lw_script *scripts;
    size_t scripts_listed;
    int depth;
    /* In a scene, the object of the node at a path from another, or NULL. */
    const struct lw_object *(*find_node)(const struct lw_object *from, lw_span path);
} lw_project;

/* A script that cannot be read is given with `is_missing` set. */
lw_status lw_project_script(lw_project *project, const char *from, const char *path,
                            lw_script **script);
/* The script with this class_name, or the autoload of this name, or NULL. */
lw_status lw_project_class(lw_project *project, lw_span name, lw_script **script);
/* Reads every script that the host lists. */
lw_status lw_project_read_all(lw_project *project);
/* The script of the resources that a typed list or dictionary holds, or NULL. */
lw_status lw_member_item_script(lw_project *project, const lw_member *variable, lw_script **script);
/* The script that this one extends, or NULL. */
lw_status lw_script_base(lw_project *project, lw_script *script, lw_script **base);
/* LW_OK if `script` extends `ancestor`, directly or not; else LW_NO. */
lw_status lw_script_extends(lw_project *project, lw_script *script, const lw_script *ancestor);

/* Finds a member in the script or its bases, or gives NULL. */
lw_status lw_script_member(lw_project *project, lw_script *script, lw_member_role role,
                           lw_span name, lw_member **member);

/* LW_VARIANT_OTHER for anything that only running the script could tell. */
lw_status lw_member_value(lw_project *project, lw_member *member, const lw_variant **value);

/* The enum of a variable, or of the items or values in it, or NULL. */
lw_status lw_member_enum(lw_project *project, lw_member *variable, const lw_variant **values);

/* The type of a variable's items or values, or else its own. */
lw_span lw_member_item_type(const lw_member *variable);

/* What a variable of this type holds when it is given nothing. */
lw_variant lw_type_zero(lw_span type);

#endif

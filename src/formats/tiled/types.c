#include "types.h"

#include "formats/json_text.h"

#include <string.h>

enum { MOST_TYPES = 4096 };

typedef struct reader {
    lw_neighbours *files;
    lw_tree *tree;
    lw_element *types;
    int count;
} reader;

static const lw_element *find(const lw_element *types, const char *name) {
    const lw_element *type = types && name ? types->first : NULL;
    while (type && strcmp(type->text, name) != 0) {
        type = type->next;
    }
    return type;
}

const lw_element *lw_types_class(const lw_element *types, const char *name) {
    const lw_element *type = find(types, name);
    return lw_element_is(type, "class") ? type : NULL;
}

const char *lw_types_enum_name(const lw_element *types, const lw_element *property) {
    const lw_element *type = find(types, lw_element_get(property, "propertytype"));
    const char *value = lw_element_get(property, "value");
    int64_t number;
    if (!lw_element_is(type, "enum") || !value ||
        !lw_span_is(lw_span_of(lw_json_text(type->json, "storageType")), "int") ||
        json_is_true(json_object_get(type->json, "valuesAsFlags")) ||
        !lw_span_number(lw_span_of(value), 0, INT32_MAX, &number)) {
        return NULL;
    }
    return json_string_value(json_array_get(json_object_get(type->json, "values"), (size_t)number));
}

/* A type's `text` is its name. Two projects in a folder may share a type, but not differ on it. */
static lw_status add_type(reader *in, const char *tag, const char *name, json_t *json,
                          lw_element **type) {
    const lw_element *earlier = find(in->types, name);
    if (earlier && json && earlier->json && !json_equal(earlier->json, json)) {
        return lw_fail(in->files->error, LW_E_DUPLICATE,
                       "another project in its folder defines '%.60s' differently; keep one", name);
    }
    if (++in->count > MOST_TYPES) {
        return lw_fail(in->files->error, LW_E_TOO_LARGE, "a project may have %d classes and enums",
                       MOST_TYPES);
    }
    in->types = in->types ? in->types : lw_element_link(in->tree, NULL, "types");
    *type = in->types ? lw_element_link(in->tree, in->types, tag) : NULL;
    if (!*type || !lw_element_link(in->tree, *type, "properties")) {
        return lw_fail_memory(in->files->error);
    }
    (*type)->text = name;
    (*type)->json = json;
    return LW_OK;
}

static void add_member(reader *in, lw_element *type, const char *name, const char *value,
                       const char *own_type) {
    lw_element *member = name && value ? lw_element_link(in->tree, type->first, "property") : NULL;
    if (member) {
        lw_element_note(in->tree, member, "name", name);
        lw_element_note(in->tree, member, "value", value);
        lw_element_note(in->tree, member, "propertytype", own_type ? own_type : "");
    }
}

static lw_status read_type(reader *in, json_t *json) {
    lw_element *type;
    /* The first projects had only enums, and did not say so. */
    bool is_class = strcmp(lw_json_text(json, "type"), "class") == 0;
    LW_TRY(add_type(in, is_class ? "class" : "enum", lw_json_text(json, "name"), json, &type));
    size_t index;
    json_t *member;
    json_array_foreach(json_object_get(json, "members"), index, member) {
        char text[LW_SCALAR_SIZE];
        /* An object reference has no default: 0 stands for none. */
        if (strcmp(lw_json_text(member, "type"), "object") != 0) {
            add_member(in, type, lw_json_text(member, "name"),
                       lw_json_scalar(json_object_get(member, "value"), text),
                       lw_json_text(member, "propertyType"));
        }
    }
    return LW_OK;
}

/* Before Tiled 1.9, objects' classes were in a file of their own. */
static lw_status read_object_types(reader *in, const char *project, const char *path) {
    lw_neighbour_file *file;
    lw_element *root;
    LW_TRY(lw_neighbour_open(in->files, project, path, &file));
    if (!file->text.at) {
        return LW_OK; /* Tiled names the file before it first writes it */
    }
    lw_status status = lw_xml_parse(in->tree, file->text, &root, in->files->error);
    LW_TRY(lw_blame_file(status, in->files->error, path));
    for (const lw_element *old = root->first; old; old = old->next) {
        lw_element *type;
        if (!lw_element_get(old, "name")) {
            continue;
        }
        LW_TRY(add_type(in, "class", lw_element_get(old, "name"), NULL, &type));
        for (const lw_element *member = old->first; member; member = member->next) {
            add_member(in, type, lw_element_get(member, "name"), lw_element_get(member, "default"),
                       lw_element_get(member, "propertytype"));
        }
    }
    return LW_OK;
}

static lw_status read_project(reader *in, const lw_neighbour_file *file) {
    json_t *project;
    LW_TRY(lw_tree_load_json(in->tree, file->text, &project, in->files->error));
    size_t index;
    json_t *type;
    json_array_foreach(json_object_get(project, "propertyTypes"), index, type) {
        LW_TRY(read_type(in, type));
    }
    const char *path = lw_json_text(project, "objectTypesFile");
    return *path ? read_object_types(in, file->path, path) : LW_OK;
}

lw_status lw_types_read(lw_neighbours *files, lw_tree *tree, lw_element **types) {
    const lw_files *host = &files->source->files;
    reader in = {.files = files, .tree = tree};
    const char *path;
    for (size_t i = 0; host->tiled_project && (path = host->tiled_project(host->user, i)); i++) {
        lw_neighbour_file *file;
        LW_TRY(lw_neighbour_open(files, NULL, path, &file));
        lw_status status = file->text.at ? read_project(&in, file) : LW_OK;
        LW_TRY(tree->failed ? lw_fail_memory(files->error)
                            : lw_blame_file(status, files->error, file->path));
    }
    *types = in.types;
    return LW_OK;
}

#include "formats/tiled/types.h"

#include "formats/json_text.h"

#include <string.h>

enum { MOST_TYPES = 4096 };

typedef struct reader {
    lw_linked_files *files;
    lw_tree *tree;
    lw_element *types;
    int count;
    bool is_incomplete;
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

bool lw_types_define(const lw_element *types, const char *name) {
    return find(types, name) != NULL;
}

const char *lw_types_enum_name(const lw_element *types, const char *name, size_t index) {
    const lw_element *type = find(types, name);
    return !lw_element_is(type, "enum") ||
                   json_is_true(json_object_get(type->json, "valuesAsFlags"))
               ? NULL
               : json_string_value(json_array_get(json_object_get(type->json, "values"), index));
}

bool lw_types_stores_numbers(const lw_element *types, const char *name) {
    const lw_element *type = find(types, name);
    return type && strcmp(lw_json_text(type->json, "storageType"), "int") == 0;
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
    *type = lw_element_link(in->tree, in->types, tag);
    if (!*type) {
        return lw_fail_memory(in->files->error);
    }
    (*type)->text = name;
    (*type)->json = json;
    return LW_OK;
}

static lw_status read_type(reader *in, json_t *json) {
    lw_element *type;
    /* The first projects had only enums, and did not say so. */
    bool is_class = strcmp(lw_json_text(json, "type"), "class") == 0;
    LW_TRY(add_type(in, is_class ? "class" : "enum", lw_json_text(json, "name"), json, &type));
    lw_tmj_show_properties(in->tree, type, json, "members");
    return LW_OK;
}

/* Before Tiled 1.9, objects' classes were in a file of their own. */
static lw_status read_object_types(reader *in, const char *project, const char *path) {
    lw_linked_file *file;
    lw_element *root;
    LW_TRY(lw_linked_file_open(in->files, project, path, &file));
    if (!file->text.at) {
        /* Tiled names the file before it first writes it, so this is only a doubt. */
        in->is_incomplete = true;
        return LW_OK;
    }
    lw_status status = lw_xml_parse(in->tree, file->text, &root, in->files->error);
    LW_TRY(lw_blame_file(status, in->files->error, path));
    for (const lw_element *old = root->first; old; old = old->next) {
        lw_element *type;
        if (!lw_element_get(old, "name")) {
            continue;
        }
        LW_TRY(add_type(in, "class", lw_element_get(old, "name"), NULL, &type));
        lw_element *members = lw_element_link(in->tree, type, "properties");
        for (const lw_element *member = old->first; members && member; member = member->next) {
            const char *value = lw_element_get(member, "default");
            lw_element *copy = value ? lw_element_link(in->tree, members, "property") : NULL;
            if (copy) {
                copy->attributes = member->attributes;
                copy->text = value;
            }
        }
    }
    return LW_OK;
}

static lw_status read_project(reader *in, const lw_linked_file *file) {
    json_t *project;
    in->types = in->types ? in->types : lw_element_link(in->tree, NULL, "types");
    LW_TRY(!in->types ? lw_fail_memory(in->files->error)
                      : lw_tree_load_json(in->tree, file->text, &project, in->files->error));
    size_t index;
    json_t *type;
    json_array_foreach(json_object_get(project, "propertyTypes"), index, type) {
        LW_TRY(read_type(in, type));
    }
    const char *path = lw_json_text(project, "objectTypesFile");
    return *path ? read_object_types(in, file->path, path) : LW_OK;
}

/* A mapping may be in a folder above the map, so its path is tried from those too. */
static lw_status open_project(reader *in, const char *path) {
    static const char upward[] = "../../../../../../../../";
    lw_linked_file *file = NULL;
    lw_error *error = in->files->error;
    for (size_t up = 0; up < sizeof upward && !(file && file->text.at); up += strlen("../")) {
        LW_TRY(lw_linked_file_open(in->files, upward + sizeof upward - 1 - up, path, &file));
    }
    if (!file || !file->text.at) {
        return lw_fail(error, LW_E_MISSING, "the Tiled project '%s' was not found", path);
    }
    lw_status status = read_project(in, file);
    return in->tree->failed ? lw_fail_memory(error) : lw_blame_file(status, error, file->path);
}

lw_status lw_types_read(lw_linked_files *files, lw_tree *tree, const char *path,
                        lw_element **types) {
    const lw_files *host = &files->source->files;
    reader in = {.files = files, .tree = tree};
    LW_TRY(path && *path ? open_project(&in, path) : LW_OK);
    const char *found;
    for (size_t i = 0; !path && host->tiled_project && (found = host->tiled_project(host->user, i));
         i++) {
        LW_TRY(open_project(&in, found));
    }
    *types = in.is_incomplete && !in.count ? NULL : in.types;
    return LW_OK;
}

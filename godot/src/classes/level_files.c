/* A LoopwrightLevel from and to files, and the resources and scenes that are saved as such. */
#include "base/memory.h"
#include "classes/files.h"
#include "classes/level.h"
#include "loopwright/collection.h"
#include "loopwright/formats.h"

enum { CACHE_MODE_IGNORE = 0 };

/* A studio's file, with the project around it. */
typedef struct resource_file {
    lw_source source;
    lw_mapping *mapping;
    gd_value home;    /* the path that its neighbours and its mapping are found from */
    gd_value classes; /* the project's named scripts */
    gd_value notes;   /* an Array of the reader's doubts */
} resource_file;

static lw_status read_neighbour(void *user, const char *name, char **bytes, size_t *size,
                                lw_error *error) {
    gd_value path = gd_file_beside(((resource_file *)user)->home, name);
    lw_span found = {0};
    if (!gd_file_exists(path)) {
        return LW_NO;
    }
    LW_TRY(gd_file_read(path, LW_MAX_FOREIGN_BYTES, &found, error));
    *bytes = lw_duplicate(found.at, found.size);
    *size = found.size;
    return *bytes ? LW_OK : lw_fail_memory(error);
}

static const char *list_script(void *user, size_t index) {
    gd_value classes = ((resource_file *)user)->classes;
    return (int64_t)index < gd_size(classes)
               ? gd_to_chars(gd_get(gd_at(classes, (int64_t)index), gd_text("path")))
               : NULL;
}

static void take_note(void *user, const char *text) {
    GD_CALL(((resource_file *)user)->notes, "append", gd_text(text));
}

static bool is_mapped(gd_value path) {
    return gd_file_has_extension(path, "tres") || gd_file_has_extension(path, "tscn") ||
           gd_file_has_extension(path, "json") || gd_file_has_extension(path, "csv");
}

/* NAME.mapping beside the file, or else loopwright.mapping in its folder or one above. */
static gd_value find_mapping(gd_value home) {
    lw_buffer name = {0};
    lw_buffer_format(&name, "%s.mapping", gd_to_chars(gd_ask(home, "get_basename")));
    gd_value path = gd_text(gd_pooled_chars(lw_buffer_take(&name)));
    while (!gd_file_exists(path)) {
        gd_value folder = gd_ask(home, "get_base_dir");
        if (godot.variant_hash_compare(&folder, &home)) {
            return GD_NIL;
        }
        path = GD_CALL(folder, "path_join", gd_text("loopwright.mapping"));
        home = folder;
    }
    return path;
}

/* Destroy its mapping whatever the answer. */
static lw_status open_resource(resource_file *file, const gd_level *level, gd_value home,
                               lw_span bytes, lw_error *error) {
    const lw_registry *registry = level->registry;
    *file = (resource_file){.source = {registry, bytes.at, bytes.size,
                                       .files = {.read = read_neighbour,
                                                 .script = list_script,
                                                 .note = take_note,
                                                 .user = file},
                                       .path = gd_to_chars(home)},
                            .notes = gd_construct(GD_TYPE(ARRAY), NULL, 0),
                            .home = home,
                            .classes =
                                gd_ask(gd_singleton("ProjectSettings"), "get_global_class_list")};
    gd_value path = find_mapping(home);
    if (gd_type_of(path) == GD_TYPE(NIL)) {
        return LW_OK;
    }
    lw_span text = {0};
    lw_error cause;
    LW_TRY(gd_file_read(path, LW_MAX_TEXT, &text, error));
    if (lw_mapping_read(registry, text.at, text.size, &file->mapping, &cause) != LW_OK) {
        return lw_fail(error, cause.code, "%s", gd_describe_failure(gd_to_chars(path), &cause));
    }
    file->source.mapping = file->mapping;
    return LW_OK;
}

/* LW_NO for a resource that is plainly no level. */
static lw_status read_resource(gd_level *self, gd_value path, gd_value home, lw_draft **draft,
                               gd_value *notes, lw_error *error) {
    lw_span bytes = {0};
    LW_TRY(gd_file_read(path, LW_MAX_FOREIGN_BYTES, &bytes, error));
    resource_file file;
    lw_status status = open_resource(&file, self, home, bytes, error);
    if (status == LW_OK) {
        status = lw_tres_is_level(&file.source) ? lw_tres_read(&file.source, draft, error) : LW_NO;
    }
    lw_mapping_destroy(file.mapping);
    *notes = file.notes;
    return status;
}

static gd_value load_resource_file(gd_level *self, gd_value path, gd_value home) {
    lw_draft *draft = NULL;
    lw_error error = {0};
    gd_value notes = GD_NIL;
    lw_status status = read_resource(self, path, home, &draft, &notes, &error);
    if (status == LW_NO) {
        lw_fail(&error, LW_E_UNSUPPORTED, "this is no LoopwrightMapData, and no mapping is for it");
    }
    status = gd_level_adopt(self, status, draft, &error);
    gd_keep(&self->notes, notes);
    return status == LW_NO ? gd_int(GD_ERR_FILE_UNRECOGNIZED)
                           : gd_error_code(status, gd_to_chars(home), &self->error);
}

/* A .level file, or one level of a collection. */
static lw_status read_text_file(gd_level *self, gd_value path, int64_t number) {
    lw_span bytes = {0};
    lw_error error = {0};
    lw_status status = gd_file_read(path, LW_MAX_TEXT, &bytes, &error);
    lw_collection collection = {0};
    if (status == LW_OK && !gd_file_has_extension(path, "level")) {
        collection = lw_collection_of(self->registry, gd_to_chars(path), bytes.at, bytes.size);
    }
    if (collection.format) {
        lw_draft *draft = NULL;
        int count = 0, index = number < 1 || number > INT32_MAX ? -1 : (int)number - 1;
        status = lw_collection_read(&collection, index, &draft, &count, &error);
        status = gd_level_adopt(self, status, draft, &error);
        self->level_count = count;
        return status;
    }
    const char *text = "";
    status = status == LW_OK ? gd_text_of_bytes(bytes, &text, &error) : status;
    if (status == LW_OK && number != 1) {
        status = lw_fail(&error, LW_E_BAD_VALUE, "this file holds one level, so its number is 1");
    }
    return status == LW_OK ? gd_level_set_text(self, text)
                           : gd_level_adopt(self, status, NULL, &error);
}

gd_value gd_level_load_file(void *instance, const gd_value *arguments) {
    gd_level *self = instance;
    gd_value path = arguments[0];
    lw_status status = gd_level_prepare(self);
    if (status == LW_OK && is_mapped(path)) {
        return load_resource_file(self, path, path);
    }
    status = status == LW_OK ? read_text_file(self, path, gd_to_int(arguments[1])) : status;
    return gd_error_code(status, gd_to_chars(path), &self->error);
}

/* Saves a resource where no one will see it, and gives the path; or nil. */
static gd_value save_aside(gd_value resource) {
    gd_value path =
        gd_file_unique("user://loopwright", gd_is_a(resource, "PackedScene") ? "tscn" : "tres");
    return gd_to_int(GD_CALL(gd_singleton("ResourceSaver"), "save", resource, path)) == GD_OK
               ? path
               : GD_NIL;
}

static gd_value load_unsaved(gd_level *self, gd_value resource, gd_value home) {
    lw_status status = gd_level_prepare(self);
    if (status != LW_OK) {
        return gd_error_code(status, NULL, &self->error);
    }
    gd_value path = save_aside(resource);
    if (!gd_to_bool(path)) {
        return gd_refuse(GD_FAILED, "Godot could not save a copy of it in user://");
    }
    gd_value result = load_resource_file(self, path, gd_to_bool(home) ? home : gd_text("res://"));
    gd_file_remove(path);
    return result;
}

gd_value gd_level_load_resource(void *instance, const gd_value *arguments) {
    if (!gd_is_a(arguments[0], "Resource")) {
        return gd_refuse(GD_ERR_INVALID_PARAMETER, "load_resource needs a Resource");
    }
    /* Saving marks a resource as having no changes to save, so it is a copy that is saved. */
    gd_value is_deep = gd_bool(!gd_is_a(arguments[0], "PackedScene"));
    return load_unsaved(instance, GD_CALL(arguments[0], "duplicate", is_deep),
                        gd_ask(arguments[0], "get_path"));
}

static gd_value pack_scene(gd_value root) {
    gd_value scene = GD_CALL(gd_singleton("ClassDB"), "instantiate", gd_name("PackedScene"));
    GD_CALL(scene, "pack", root);
    return scene;
}

static gd_value home_of_scene(gd_value root) {
    gd_value path = gd_ask(root, "get_scene_file_path");
    return gd_to_bool(path) ? path : gd_text("res://unsaved.tscn");
}

gd_value gd_level_load_scene(void *instance, const gd_value *arguments) {
    if (!gd_is_a(arguments[0], "Node")) {
        return gd_refuse(GD_ERR_INVALID_PARAMETER, "load_scene needs the root Node of a scene");
    }
    gd_value home = home_of_scene(arguments[0]);
    /* The dock offers every scene that is opened, and most projects have no mapping. */
    if (!gd_to_bool(find_mapping(home))) {
        lw_error error;
        lw_fail(&error, LW_E_MISSING, "no mapping is for this scene");
        gd_level_adopt(instance, LW_NO, NULL, &error);
        return gd_int(GD_ERR_FILE_UNRECOGNIZED);
    }
    return load_unsaved(instance, pack_scene(arguments[0]), home);
}

static lw_status write_resource(gd_level *self, gd_value path, gd_value home, lw_error *error) {
    lw_span bytes = {0};
    LW_TRY(self->draft ? gd_level_prepare(self) : LW_OK);
    if (!self->draft) {
        *error = *gd_level_fault(self);
        return LW_INVALID;
    }
    if (gd_file_exists(path)) {
        LW_TRY(gd_file_read(path, LW_MAX_FOREIGN_BYTES, &bytes, error));
    }
    resource_file file;
    char *text = NULL;
    lw_status status = open_resource(&file, self, home, bytes, error);
    if (status == LW_OK) {
        status = lw_tres_write(&file.source, self->draft, &text, error);
    }
    lw_mapping_destroy(file.mapping);
    return status == LW_OK ? gd_file_write(path, gd_pooled_chars(text), error) : status;
}

gd_value gd_level_edit_scene(void *instance, const gd_value *arguments) {
    gd_value path = gd_is_a(arguments[0], "Node") ? save_aside(pack_scene(arguments[0])) : GD_NIL;
    if (!gd_to_bool(path)) {
        gd_refuse(GD_ERR_INVALID_PARAMETER, "edit_scene needs the root Node of a scene");
        return GD_NIL;
    }
    lw_error error = {.code = LW_E_RULES, .message = "the level's rules cannot be loaded"};
    gd_value home = home_of_scene(arguments[0]), edited = GD_NIL;
    if (write_resource(instance, path, home, &error) == LW_OK) {
        edited = GD_CALL(gd_singleton("ResourceLoader"), "load", path, gd_text(""),
                         gd_int(CACHE_MODE_IGNORE));
    } else {
        gd_print_failure(gd_to_chars(home), &error);
    }
    gd_file_remove(path);
    return edited;
}

gd_value gd_level_save_file(void *instance, const gd_value *arguments) {
    gd_level *self = instance;
    gd_value path = arguments[0];
    if (!gd_to_bool(arguments[1]) && gd_file_exists(path)) {
        return gd_refuse(GD_ERR_ALREADY_EXISTS, "the file exists; pass true to overwrite it");
    }
    lw_error error;
    lw_status status;
    if (is_mapped(path)) {
        status = write_resource(self, path, path, &error);
    } else if (gd_file_has_extension(path, "level")) {
        status = gd_file_write(path, gd_to_chars(self->text), &error);
    } else {
        status =
            lw_fail(&error, LW_E_UNSUPPORTED,
                    "a level is saved as .level or .tres, or into a mapped .tscn, .json or .csv");
    }
    return gd_error_code(status, gd_to_chars(path), &error);
}

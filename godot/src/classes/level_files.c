/* A LoopwrightLevel from and to .level and .tres files. */
#include "base/memory.h"
#include "classes/files.h"
#include "classes/level.h"
#include "loopwright/formats.h"

/* A .tres, with the project around it. */
typedef struct resource_file {
    lw_source source;
    lw_mapping *mapping;
    gd_value home;    /* the path that its neighbours and its mapping are found from */
    gd_value classes; /* the project's named scripts */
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
    *file = (resource_file){
        .source = {registry, bytes.at, bytes.size,
                   .files = {.read = read_neighbour, .script = list_script, .user = file}},
        .home = home,
        .classes = gd_ask(gd_singleton("ProjectSettings"), "get_global_class_list")};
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
                               lw_error *error) {
    lw_span bytes = {0};
    LW_TRY(gd_file_read(path, LW_MAX_FOREIGN_BYTES, &bytes, error));
    resource_file file;
    lw_status status = open_resource(&file, self, home, bytes, error);
    if (status == LW_OK) {
        status = lw_tres_is_level(&file.source) ? lw_tres_read(&file.source, draft, error) : LW_NO;
    }
    lw_mapping_destroy(file.mapping);
    return status;
}

static gd_value load_resource_file(gd_level *self, gd_value path, gd_value home) {
    lw_draft *draft = NULL;
    lw_error error = {0};
    lw_status status = read_resource(self, path, home, &draft, &error);
    if (status == LW_NO) {
        lw_fail(&error, LW_E_UNSUPPORTED, "this is no LoopwrightMapData, and no mapping is for it");
    }
    status = gd_level_adopt(self, status, draft, &error);
    return status == LW_NO ? gd_int(GD_ERR_FILE_UNRECOGNIZED)
                           : gd_error_code(status, gd_to_chars(home), &self->error);
}

gd_value gd_level_load_file(void *instance, const gd_value *arguments) {
    gd_level *self = instance;
    gd_value path = arguments[0];
    lw_status status = gd_level_prepare(self);
    if (status == LW_OK && gd_file_has_extension(path, "tres")) {
        return load_resource_file(self, path, path);
    }
    if (status == LW_OK) {
        const char *text = "";
        lw_error error;
        status = gd_file_read_text(path, LW_MAX_TEXT, &text, &error);
        status = status == LW_OK ? gd_level_set_text(self, text)
                                 : gd_level_adopt(self, status, NULL, &error);
    }
    return gd_error_code(status, gd_to_chars(path), &self->error);
}

gd_value gd_level_load_resource(void *instance, const gd_value *arguments) {
    gd_level *self = instance;
    if (!gd_is_a(arguments[0], "Resource")) {
        return gd_refuse(GD_ERR_INVALID_PARAMETER, "load_resource needs a Resource");
    }
    /* Saving marks a resource as having no changes to save, so it is a copy that is saved. */
    gd_value copy = GD_CALL(arguments[0], "duplicate", gd_bool(true));
    gd_value home = gd_ask(arguments[0], "get_path");
    gd_value path = gd_file_unique("user://loopwright", "tres");
    lw_status status = gd_level_prepare(self);
    if (status != LW_OK) {
        return gd_error_code(status, NULL, &self->error);
    }
    gd_value result = GD_CALL(gd_singleton("ResourceSaver"), "save", copy, path);
    if (gd_to_int(result) == GD_OK) {
        result = load_resource_file(self, path, gd_to_bool(home) ? home : gd_text("res://"));
        gd_file_remove(path);
    }
    return result;
}

static lw_status write_resource(const gd_level *self, gd_value path, lw_error *error) {
    lw_span bytes = {0};
    if (!self->draft) {
        *error = *gd_level_fault(self);
        return LW_INVALID;
    }
    if (gd_file_exists(path)) {
        LW_TRY(gd_file_read(path, LW_MAX_FOREIGN_BYTES, &bytes, error));
    }
    resource_file file;
    char *text = NULL;
    lw_status status = open_resource(&file, self, path, bytes, error);
    if (status == LW_OK) {
        status = lw_tres_write(&file.source, self->draft, &text, error);
    }
    lw_mapping_destroy(file.mapping);
    return status == LW_OK ? gd_file_write(path, gd_pooled_chars(text), error) : status;
}

gd_value gd_level_save_file(void *instance, const gd_value *arguments) {
    const gd_level *self = instance;
    gd_value path = arguments[0];
    if (!gd_to_bool(arguments[1]) && gd_file_exists(path)) {
        return gd_refuse(GD_ERR_ALREADY_EXISTS, "the file exists; pass true to overwrite it");
    }
    lw_error error;
    lw_status status;
    if (gd_file_has_extension(path, "tres")) {
        status = write_resource(self, path, &error);
    } else if (gd_file_has_extension(path, "level")) {
        status = gd_file_write(path, gd_to_chars(self->text), &error);
    } else {
        status = lw_fail(&error, LW_E_UNSUPPORTED, "a level is saved as .level or .tres");
    }
    return gd_error_code(status, gd_to_chars(path), &error);
}

#include "classes/files.h"

#include "base/buffer.h"
#include "bind/collection.h"

enum { OPEN_TO_READ = 1, OPEN_TO_WRITE = 2 };

bool gd_file_exists(gd_value path) {
    return gd_to_bool(GD_CALL_STATIC("FileAccess", "file_exists", path));
}

bool gd_file_has_extension(gd_value path, const char *extension) {
    return lw_span_is(lw_span_of(gd_to_chars(gd_ask(path, "get_extension"))), extension);
}

gd_value gd_file_beside(gd_value file, const char *path) {
    gd_value name = gd_text(path);
    return gd_to_bool(gd_ask(name, "is_absolute_path"))
               ? name
               : GD_CALL(gd_ask(file, "get_base_dir"), "path_join", name);
}

lw_status gd_file_read(gd_value path, size_t most_bytes, lw_span *bytes, lw_error *error) {
    gd_value file = GD_CALL_STATIC("FileAccess", "open", path, gd_int(OPEN_TO_READ));
    if (!gd_to_object(file)) {
        return lw_fail(error, LW_E_FILE, "cannot read '%s'", gd_to_chars(path));
    }
    gd_value length = gd_ask(file, "get_length");
    if ((uint64_t)gd_to_int(length) > most_bytes) {
        return lw_fail(error, LW_E_TOO_LARGE, "'%s' is larger than the limit of %zu MiB",
                       gd_to_chars(path), most_bytes >> 20);
    }
    gd_value buffer = GD_CALL(file, "get_buffer", length);
    gd_ask(file, "close");
    size_t size = (size_t)gd_size(buffer);
    bytes->size = size;
    bytes->at =
        size ? (const char *)godot.packed_byte_array_operator_index_const(gd_inside(&buffer), 0)
             : "";
    return LW_OK;
}

lw_status gd_file_read_text(gd_value path, size_t most_bytes, const char **text, lw_error *error) {
    lw_span bytes = {0};
    LW_TRY(gd_file_read(path, most_bytes, &bytes, error));
    return gd_text_of_bytes(bytes, text, error);
}

lw_status gd_text_of_bytes(lw_span bytes, const char **text, lw_error *error) {
    LW_TRY(lw_span_as_text(&bytes, error));
    lw_buffer copy = {0};
    lw_buffer_add(&copy, bytes.at, bytes.size);
    bool failed = copy.failed;
    *text = gd_pooled_chars(lw_buffer_take(&copy));
    return failed ? lw_fail_memory(error) : LW_OK;
}

gd_value gd_file_unique(const char *stem, const char *extension) {
    gd_value os = gd_singleton("OS");
    lw_buffer path = {0};
    lw_buffer_format(&path, "%s.%s-%s.%s", stem, gd_to_chars(gd_ask(os, "get_process_id")),
                     gd_to_chars(gd_ask(os, "get_thread_caller_id")), extension);
    return gd_text(gd_pooled_chars(lw_buffer_take(&path)));
}

void gd_file_remove(gd_value path) {
    GD_CALL_STATIC("DirAccess", "remove_absolute", path);
}

lw_status gd_file_write(gd_value path, const char *text, lw_error *error) {
    gd_value partial = gd_file_unique(gd_to_chars(path), "tmp");
    gd_value file = GD_CALL_STATIC("FileAccess", "open", partial, gd_int(OPEN_TO_WRITE));
    if (gd_to_object(file)) {
        GD_CALL(file, "store_string", gd_text(text));
        gd_ask(file, "close");
        /* Godot does not report a failure to flush, so look at what arrived. */
        lw_span written = {0};
        if (gd_file_read(partial, SIZE_MAX, &written, error) == LW_OK &&
            lw_span_equals(written, text) &&
            !gd_to_int(GD_CALL_STATIC("DirAccess", "rename_absolute", partial, path))) {
            return LW_OK;
        }
        gd_file_remove(partial);
    }
    return lw_fail(error, LW_E_FILE, "cannot write '%s'", gd_to_chars(path));
}

/* Files through Godot, so that res:// and user:// work. Paths are Strings. */
#ifndef GD_CLASSES_FILES_H
#define GD_CLASSES_FILES_H

#include "base/text.h"
#include "bind/value.h"

bool gd_file_exists(gd_value path);
bool gd_file_has_extension(gd_value path, const char *extension);

/* A path that is relative to the folder of `file`, or absolute. */
gd_value gd_file_beside(gd_value file, const char *path);

/* The bytes are pooled. */
lw_status gd_file_read(gd_value path, size_t most_bytes, lw_span *bytes, lw_error *error);

/* As gd_file_read, for UTF-8 text, which then ends in a NUL. */
lw_status gd_file_read_text(gd_value path, size_t most_bytes, const char **text, lw_error *error);
lw_status gd_text_of_bytes(lw_span bytes, const char **text, lw_error *error);

/* Leaves the old file as it was unless all of the new one is written. */
lw_status gd_file_write(gd_value path, const char *text, lw_error *error);

void gd_file_remove(gd_value path);

/* `stem` with an ending that no other thread or process uses. */
gd_value gd_file_unique(const char *stem, const char *extension);

#endif

/* Bytes in and out. These fill in `error` and print nothing, so any thread may call them. */
#ifndef CLI_FILES_FILES_H
#define CLI_FILES_FILES_H

#include "base/buffer.h"

/* LW_E_FILE: "cannot VERB it", and what errno says. */
lw_status cli_fail_file(lw_error *error, const char *verb);

/* Appends a whole file, or standard input for "-". More than `limit` bytes is LW_E_TOO_LARGE. */
lw_status cli_read_file(const char *path, size_t limit, lw_buffer *contents, lw_error *error);

/* Writes all or nothing: through a temporary file, synced and then renamed. Keeps the permissions
 * of a file that it replaces, and writes through a link. "-" is standard output. Refuses a file
 * that has changed since this command read it. */
lw_status cli_write_file(const char *path, const void *bytes, size_t size, bool overwrite,
                         lw_error *error);

/* Makes a folder and those above it. */
lw_status cli_make_folder(const char *path, lw_error *error);

bool cli_is_folder(const char *path);

/* Where a path really leads, for free(), if that is below `folder`; otherwise NULL. The folder is a
 * real path that ends in '/'. The file need not exist yet. */
char *cli_real_path_inside(const char *folder, const char *path);
bool cli_is_inside(const char *folder, const char *path);

/* Whether the path ends in `extension` (".level"), in any letter case. */
bool cli_has_extension(const char *path, const char *extension);

/* Start from {0}. */
typedef struct cli_paths {
    char **items;
    size_t count, capacity;
} cli_paths;

bool cli_paths_add(cli_paths *paths, const char *path);
void cli_paths_release(cli_paths *paths);

/* Adds every wanted file below a folder, in natural order, leaving out hidden names and links to
 * folders. */
lw_status cli_walk_folder(const char *folder, bool (*wanted)(const char *path), cli_paths *paths,
                          lw_error *error);

#endif

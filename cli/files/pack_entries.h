/* The levels that a .pack lists, as paths. */
#ifndef CLI_FILES_PACK_ENTRIES_H
#define CLI_FILES_PACK_ENTRIES_H

#include "app.h"
#include "files/files.h"

bool cli_is_pack(const char *path);
/* What follows the last '/'. */
const char *cli_base_name(const char *path);

/* Refuses a pack with no levels. Prints nothing. */
lw_status cli_read_pack(const char *path, lw_pack **pack, lw_error *error);

/* Adds a path for each level of a .pack. A bundled level's is "game.pack/file.level". */
lw_status cli_find_pack_levels(cli_app *app, const char *path, cli_paths *paths);
/* The same for one that has been read. */
lw_status cli_add_pack_paths(cli_app *app, const char *path, const lw_pack *pack, cli_paths *paths);

/* Reads the text at such a path; LW_NO if it does not lead into a pack. Prints nothing. */
lw_status cli_read_bundled(const char *path, lw_buffer *contents, lw_error *error);

#endif

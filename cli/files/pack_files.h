/* Packs on disk, and the campaign that is built in. */
#ifndef CLI_FILES_PACK_FILES_H
#define CLI_FILES_PACK_FILES_H

#include "files/level_files.h"
#include "files/pack_entries.h"

/* Loads a .pack, a folder (its .pack if it has one, else its levels in order), a single level or,
 * for NULL, the campaign. The pack has a title and at least one level, and every level has its
 * text and is known to load. So is its theme; a single level has that of a pack that lists it. */
lw_status cli_load_pack(cli_app *app, const char *path, lw_pack **pack);

/* Fails if `folder`/`name` exists. Asking this of each file first saves writing only some. */
lw_status cli_expect_no_file(cli_app *app, const char *folder, const char *name);

/* Writes `folder`/`name`, and makes the folders on the way. */
lw_status cli_save_file(cli_app *app, const char *folder, const char *name, const char *text,
                        bool overwrite);

/* Writes `folder`/`name` and each level's and asset's file beside it. Unless `overwrite`, none is
 * written when one of them exists. */
lw_status cli_save_pack(cli_app *app, const lw_pack *pack, const char *folder, const char *name,
                        bool overwrite);

#endif

/* The files that a pack's theme names. */
#ifndef CLI_FILES_THEME_FILES_H
#define CLI_FILES_THEME_FILES_H

#include "app.h"

/* Gives the pack that was read from `path` its assets, and loads its theme, unless `theme` is NULL.
 * Names every asset that is missing or broken. */
lw_status cli_load_theme(cli_app *app, const char *path, lw_pack *pack, lw_theme **theme);

/* Gives a pack that was made of the one level at `path` the theme of a pack that lists it. */
lw_status cli_borrow_theme(cli_app *app, const char *path, lw_pack *pack);

/* The theme of a .pack, whose levels may be broken. */
lw_status cli_read_theme(cli_app *app, const char *path, lw_theme **theme);

/* That of a pack that lists or holds this level. It is left NULL if there is none. */
lw_status cli_find_theme(cli_app *app, const char *level, lw_theme **theme);

/* Loads the theme of a .pack, or of each one below a folder, to name what is wrong with it. */
lw_status cli_check_themes(cli_app *app, const char *path);

#endif

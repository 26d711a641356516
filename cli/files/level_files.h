/* Levels on disk, in every format that the program knows, chosen by extension. */
#ifndef CLI_FILES_LEVEL_FILES_H
#define CLI_FILES_LEVEL_FILES_H

#include "app.h"
#include "files/files.h"

/* Whether the extension is that of a format that can hold a level. */
bool cli_is_level_file(const char *path);

/* These three print nothing, so any thread may call them. */
lw_status cli_read_draft(const cli_app *app, const char *path, lw_draft **draft, lw_error *error);
lw_status cli_read_level(const cli_app *app, const char *path, lw_level **level, lw_error *error);
lw_status cli_write_draft(const cli_app *app, const char *path, const lw_draft *draft,
                          bool overwrite, lw_error *error);

/* cli_read_draft, adding the reader's notes to `notes`, one a line. With NULL they are printed. */
lw_status cli_read_noted_draft(const cli_app *app, const char *path, lw_buffer *notes,
                               lw_draft **draft, lw_error *error);
/* cli_write_draft, adding to `companions` the scripts or picture that it wrote beside the level. */
lw_status cli_save_draft(const cli_app *app, const char *path, const lw_draft *draft,
                         bool overwrite, cli_paths *companions, lw_error *error);

/* Adds the levels in one file: itself, or each of an LDtk project's. With `only_levels`, leaves out
 * resources and maps that are something else. Prints nothing. */
lw_status cli_add_levels_in(const cli_app *app, const char *path, bool only_levels,
                            cli_paths *paths, lw_error *error);

/* cli_read_level, with a failure reported. */
lw_status cli_load_level(cli_app *app, const char *path, lw_level **level);

/* Adds the levels that a path stands for: itself, or every level below a folder. A folder with
 * none is reported as an error. */
lw_status cli_find_levels(cli_app *app, const char *path, cli_paths *paths);

/* The arguments after the first, between spaces, for free(); NULL when out of memory. */
char *cli_command_words(const cli_app *app);
/* The same as commands. Prints nothing. */
lw_status cli_read_commands(const cli_app *app, const lw_level *level, lw_commands *commands,
                            lw_error *error);

#endif

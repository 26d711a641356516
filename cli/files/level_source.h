/* A level's file on disk, with its mapping and the files that it refers to. Prints nothing but
 * its reader's notes. */
#ifndef CLI_FILES_LEVEL_SOURCE_H
#define CLI_FILES_LEVEL_SOURCE_H

#include "app.h"
#include "files/files.h"
#include "loopwright/formats.h"

#include <limits.h>

typedef struct cli_source {
    lw_source source;
    lw_format format;
    const cli_app *app;
    char path[PATH_MAX];    /* from the root, without an LDtk level's name */
    char folder[PATH_MAX];  /* the file's, ending in '/' */
    char project[PATH_MAX]; /* the folder with project.godot, likewise; "" if there is none */
    lw_buffer bytes;
    const char *given; /* its path as the user wrote it */
    lw_buffer *notes;  /* takes them, one a line, in place of standard error; may be NULL */
    lw_mapping *mapping;
    char mapping_path[PATH_MAX];
    cli_paths scripts;
    bool has_scripts;
    cli_paths tiled_projects;
    char listed[PATH_MAX];
} cli_source;

/* By extension; for ".json", by what the file holds.  "world.ldtk#Cave" is a level of an LDtk
 * project. */
lw_format cli_format_of(const char *given);

/* With `must_exist` false, a file that is not there is empty. Close it whatever the answer. */
lw_status cli_source_open(cli_source *file, const cli_app *app, const char *path, bool must_exist,
                          lw_error *error);
/* Reads --mapping, or else NAME.mapping beside the file, or else the nearest loopwright.mapping. */
lw_status cli_source_find_mapping(cli_source *file, lw_error *error);
void cli_source_close(cli_source *file);

/* Writes what `text`, saved as this file, needs in order to open in Godot or Tiled: our scripts, or
 * our tileset's picture. Leaves alone any that is already there. Their paths are added to `made`,
 * which may be NULL. */
lw_status cli_write_companions(const cli_source *file, const char *text, cli_paths *made,
                               lw_error *error);

#endif

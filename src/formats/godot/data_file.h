/* A JSON or CSV file as an object, and the levels of one that holds several. */
#ifndef LW_FORMATS_GODOT_DATA_FILE_H
#define LW_FORMATS_GODOT_DATA_FILE_H

#include "formats/godot/object.h"

/* `root` is the whole file. */
lw_status lw_data_open(lw_project *project, lw_span text, lw_object *root);

/* Narrows `root` to one of the levels in the property `path`. With no name, there must be one. */
lw_status lw_data_choose_level(lw_object *root, const char *path, const char *name);

/* The property that seems to hold several levels, or NULL. `root` is narrowed to the first. */
const char *lw_data_guess_levels(lw_object *root);

#endif

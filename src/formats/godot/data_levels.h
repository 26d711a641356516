/* The levels of a JSON file that holds several. */
#ifndef LW_FORMATS_GODOT_DATA_LEVELS_H
#define LW_FORMATS_GODOT_DATA_LEVELS_H

#include "formats/godot/object.h"

/* Narrows `root` to one of the levels in the property `path`. With no name, there must be one. */
lw_status lw_data_choose_level(lw_object *root, const char *path, const char *name);

/* The property that seems to hold several levels, or NULL. `found` gets its value. */
const char *lw_data_guess_levels(const lw_object *root, const lw_variant **found);

#endif

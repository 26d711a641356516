/* The size and keys that a mapping takes from the properties of a resource or a scene's root. */
#ifndef LW_FORMATS_GODOT_HEADER_H
#define LW_FORMATS_GODOT_HEADER_H

#include "formats/godot/syntax/patch.h"

bool lw_mapping_has_size(const lw_mapping *mapping);

/* Leaves the sides alone if the mapping gives no size. */
lw_status lw_header_read_size(const lw_object *root, int64_t *width, int64_t *height);

/* Sets the properties whose values differ between the two drafts. */
lw_status lw_header_write(lw_patch *patch, const lw_object *root, const lw_draft *was,
                          const lw_draft *target);

#endif

/* The classes and enums of a Tiled project. A map leaves out every value that its class gives, and
 * may store an enum's values as numbers. */
#ifndef LW_FORMATS_TILED_TYPES_H
#define LW_FORMATS_TILED_TYPES_H

#include "element.h"

/* Reads the host's projects into one element, or NULL if they define nothing. */
lw_status lw_types_read(lw_neighbours *files, lw_tree *tree, lw_element **types);

/* An element whose properties are the class's defaults, or NULL. Either argument may be NULL. */
const lw_element *lw_types_class(const lw_element *types, const char *name);

/* The name of the value that a property stores as a number, or NULL. */
const char *lw_types_enum_name(const lw_element *types, const lw_element *property);

#endif

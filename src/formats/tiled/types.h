/* The classes and enums of a Tiled project. A map leaves out every value that its class gives, and
 * may store an enum's values as numbers. */
#ifndef LW_FORMATS_TILED_TYPES_H
#define LW_FORMATS_TILED_TYPES_H

#include "formats/tiled/syntax/element.h"

/* Reads the project at `path` or, for NULL, the host's, into one element. That is NULL if there is
 * no project, or if it names a file of object types that is not there. */
lw_status lw_types_read(lw_linked_files *files, lw_tree *tree, const char *path,
                        lw_element **types);

/* Whether a class or an enum has this name. */
bool lw_types_define(const lw_element *types, const char *name);

/* An element whose properties are the class's defaults, or NULL. Either argument may be NULL. */
const lw_element *lw_types_class(const lw_element *types, const char *name);

/* The name of an enum's `index`th value; NULL after the last, and for flags or what is no enum. */
const char *lw_types_enum_name(const lw_element *types, const char *name, size_t index);
bool lw_types_stores_numbers(const lw_element *types, const char *name);

#endif

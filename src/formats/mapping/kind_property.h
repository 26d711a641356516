/* Many games say what a thing is in a property, such as "type" or "solid", which a mapping names
 * with "kind:". This finds such properties where it has not. */
#ifndef LW_FORMATS_MAPPING_KIND_PROPERTY_H
#define LW_FORMATS_MAPPING_KIND_PROPERTY_H

#include "formats/mapping/things.h"

/* Names a property which says that the thing is not the piece that it was read as, or lists it in
 * a survey. `name` is what the thing went by. `piece` is NULL for a remark, or an unknown name. */
lw_status lw_note_kind_property(lw_import *import, const lw_thing *thing, lw_span name,
                                const lw_piece *piece);

/* What a value of a "kind:" property calls its thing: itself, or if it is true the property's
 * name. NULL if it is false, empty or NULL. */
const char *lw_kind_property_name(const char *property, const char *value);

#endif

/* Lists what a resource has, for drafting a mapping. */
#ifndef LW_FORMATS_GODOT_DRAFT_LISTING_H
#define LW_FORMATS_GODOT_DRAFT_LISTING_H

#include "formats/godot/object.h"

enum { LW_MAX_LISTED = 256 };

/* An object's properties: those written, then those that its scripts export. */
typedef struct lw_listing {
    lw_property *items;
    int count;
} lw_listing;

lw_status lw_object_list(const lw_object *object, lw_listing *listing);

/* Puts the members of dictionaries, and of a list of layers, in their place, with names such as
 * "board.walls" and "layers.0.data". */
lw_status lw_listing_flatten(lw_listing *listing);

/* Its type, but a vector for any spelling of a position. */
lw_variant_type lw_apparent_type(const lw_variant *value);

/* The first property of this type that has one of the words, or with NULL any name. */
const lw_property *lw_listing_find(const lw_listing *listing, lw_variant_type type,
                                   const char *words);

#endif

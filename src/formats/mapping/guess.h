/* What another game's names most likely mean, for drafting a mapping. */
#ifndef LW_FORMATS_MAPPING_GUESS_H
#define LW_FORMATS_MAPPING_GUESS_H

#include "formats/godot/object.h"

/* Whether a name such as "maxLoopLength" or "spike_trap" has one of these space-separated words,
 * or its plural. */
bool lw_name_has(lw_span name, const char *words);

/* Each gives NULL when it cannot tell. */
const lw_kind *lw_guess_kind(const lw_registry *registry, lw_span name);
const char *lw_guess_key(lw_span name, const lw_variant *value);
bool lw_guess_option(const lw_option *option, lw_span name);

enum { LW_MAX_LISTED = 256 };

/* An object's properties: those written, then those that its scripts export. */
typedef struct lw_listing {
    lw_property *items;
    int count;
} lw_listing;

lw_status lw_object_list(const lw_object *object, lw_listing *listing);

/* The first property of this type that has one of the words, or with NULL any name. */
const lw_property *lw_listing_find(const lw_listing *listing, lw_variant_type type,
                                   const char *words);

#endif

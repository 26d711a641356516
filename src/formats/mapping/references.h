/* Things that refer to each other, such as a button and the doors that it opens, share a channel.
 */
#ifndef LW_FORMATS_MAPPING_REFERENCES_H
#define LW_FORMATS_MAPPING_REFERENCES_H

#include "formats/mapping/mapping.h"

/* Start from {0}; free `items`. Ids are the file's own, and are not copied. */
typedef struct lw_references {
    struct lw_reference {
        const char *from, *to;
    } * items;
    size_t count, capacity;
    bool is_sorted;
} lw_references;

/* Whether a channel is taken from a property of this name, by a rule or for want of one. */
bool lw_names_a_channel(const lw_registry *registry, const lw_mapping *mapping,
                        const char *property);

/* Add all of a level's before asking for a hub. */
lw_status lw_references_add(lw_references *all, const char *from, const char *to, lw_error *error);

/* The id of the one thing that is at an end of every reference in `id`'s group; NULL if `id` is in
 * none. A group with no such thing is more than a channel can say, and is refused. */
lw_status lw_references_hub(lw_references *all, const char *id, const char **hub, lw_error *error);

#endif

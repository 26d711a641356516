/* Header keys as other tools hold them: one text for a key, with a line for each time it is given.
 */
#ifndef LW_FORMATS_MAPPING_KEYS_H
#define LW_FORMATS_MAPPING_KEYS_H

#include "level/draft/draft_data.h"

/* The value that means the same as leaving the key out, or "". */
const char *lw_key_default(const char *key);

/* The key's name in our spelling, or NULL if levels have no such key. */
const char *lw_key_named(lw_span name);
bool lw_key_repeats(const char *key);
/* Whether it is text for people, in which nothing can be wrong. */
bool lw_key_is_prose(const char *key);

/* For free(); NULL when out of memory. */
char *lw_key_values(const lw_draft *draft, const char *key);

/* Whether the draft's key means the same as `values`. */
bool lw_key_holds(const lw_draft *draft, const char *key, const char *values);

/* Leaves the key as it is written if it already means the same. */
lw_status lw_key_assign(lw_draft *draft, const char *key, const char *values, lw_error *error);

/* The key whose value keeps the draft from loading, or NULL. */
lw_status lw_key_to_blame(const lw_draft *draft, const char **key, lw_error *error);

#endif

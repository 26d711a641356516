/* The steps that turn a draft into a level, in the order that they run. */
#ifndef LW_LEVEL_LOAD_LOAD_H
#define LW_LEVEL_LOAD_LOAD_H

#include "base/error.h"
#include "level/draft/draft_data.h"
#include "level/level_data.h"

lw_status lw_load_header(lw_level *level, lw_error *error);
lw_status lw_load_model(lw_level *level, lw_error *error);
lw_status lw_load_shape(lw_level *level, lw_error *error);
lw_status lw_load_intent(lw_level *level, lw_error *error);

/* Makes the ruleset build from a draft's own rules, which must outlive what it builds. */
void lw_adopt_rules_source(lw_ruleset *ruleset, lw_rules_source *source);

/* Places a failure at `at`, which points into the entry's value. The entry may be NULL. */
lw_status lw_blame_entry(const lw_entry *entry, const char *at, lw_status status, lw_error *error);

/* Reads a key's number, leaving `*number` alone if the key is absent. If `*number` starts as
 * LW_UNLIMITED, the key may also be "none". */
lw_status lw_load_number(const lw_draft *draft, const char *key, int64_t least, int64_t most,
                         int64_t *number, lw_error *error);

#endif

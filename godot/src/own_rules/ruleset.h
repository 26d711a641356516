/* A script that extends LoopwrightRules, as a ruleset. */
#ifndef GD_OWN_RULES_RULESET_H
#define GD_OWN_RULES_RULESET_H

#include "own_rules/model.h"

/* Makes the argument of a script's `_build`. */
typedef lw_status gd_map_maker(gd_value script, const lw_level *building, gd_value *map,
                               lw_error *error);

/* Of the script or, for nil, of the built-in rules. Its drafts keep it alive. `make_map` may be
 * NULL if no level is to be built. */
lw_status gd_registry_create(gd_value script, gd_map_maker *make_map, lw_registry **registry,
                             lw_error *error);

/* If so, the `user` of each kind is the kind that it is drawn as, or NULL. */
bool gd_is_script_registry(const lw_registry *registry);

/* NULL unless a script built the level. */
gd_model_rules *gd_model_rules_of(const lw_level *level);

#endif

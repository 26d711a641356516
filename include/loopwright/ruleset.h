/* A ruleset says which pieces and commands a game has. The built-in kinds are one ruleset. */
#ifndef LOOPWRIGHT_RULESET_H
#define LOOPWRIGHT_RULESET_H

#include "kind.h"

#define LW_MAX_LAYERS 256

typedef struct lw_ruleset {
    /* Its commands, pieces and goals, in the order that palettes show them, ending with NULL. */
    const lw_kind *const *kinds;
    /* Bottom first, ending with NULL. NULL means "tile", "item" and "actor". */
    const char *const *layers;
    /* The piece that fills its layer in every cell that is not void, such as "floor"; or NULL. */
    const char *ground;
} lw_ruleset;

/* A registry of this ruleset's kinds. The ruleset is copied, but what it points to must outlive the
 * registry. */
LW_API lw_status lw_registry_create_for(const lw_ruleset *ruleset, lw_registry **registry,
                                        lw_error *error);

/* With its defaults filled in. */
LW_API const lw_ruleset *lw_registry_ruleset(const lw_registry *registry);
LW_API int lw_registry_layer_count(const lw_registry *registry);

/* The layer that the kind's pieces lie on, from 0 at the bottom; -1 for a command or a goal. */
LW_API int lw_registry_layer_of(const lw_registry *registry, const lw_kind *kind);

#endif

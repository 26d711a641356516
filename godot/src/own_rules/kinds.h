/* The kinds of a script's ruleset: ours, and those that it adds or puts in their place. */
#ifndef GD_OWN_RULES_KINDS_H
#define GD_OWN_RULES_KINDS_H

#include "base/memory.h"
#include "bind/value.h"
#include "loopwright/kind.h"

/* A script's kind has, as its `user`, the kind that it is drawn as, or NULL. */
typedef struct gd_kinds {
    const lw_registry *built_in;
    const lw_kind **list; /* ends with NULL */
    int count;
    const char *palette; /* the script's commands and costs, as a level would list them */
    lw_arena arena;
} gd_kinds;

/* Fill in `built_in` first, and release the arena whatever the answer. */
lw_status gd_kinds_read(gd_kinds *self, gd_value rules, lw_error *error);

#endif

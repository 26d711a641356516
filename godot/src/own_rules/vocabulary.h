/* The kinds that a level may name: ours, and those that its rules script adds. */
#ifndef GD_OWN_RULES_VOCABULARY_H
#define GD_OWN_RULES_VOCABULARY_H

#include "base/memory.h"
#include "bind/value.h"
#include "loopwright/kind.h"

#include <stdatomic.h>

/* Fixed once made. A script's kind has, as its `user`, the kind that it is drawn as, or NULL. */
typedef struct gd_vocabulary {
    atomic_int references;
    lw_registry *registry;
    gd_value script;     /* nil for the built-in rules */
    const char *palette; /* the script's commands and costs, as a level would list them */
    lw_arena arena;
} gd_vocabulary;

lw_status gd_vocabulary_create(gd_value script, gd_vocabulary **vocabulary, lw_error *error);
gd_vocabulary *gd_vocabulary_share(gd_vocabulary *vocabulary);
void gd_vocabulary_release(gd_vocabulary *vocabulary);

static inline bool gd_vocabulary_is_own(const gd_vocabulary *vocabulary) {
    return gd_type_of(vocabulary->script) != GD_TYPE(NIL);
}

#endif

/* What a LoopwrightLevel has read. It is shared with games and searches, so that changing the
 * resource does not disturb them. */
#ifndef GD_CLASSES_LOADED_H
#define GD_CLASSES_LOADED_H

#include "loopwright/level.h"

#include <stdatomic.h>

typedef struct gd_loaded {
    atomic_int references;
    lw_draft *draft;
    /* Rules that are safe between threads need only one level. Under others each user gets its own,
     * and leaves it as the spare if they remember their steps. */
    lw_level *shared;
    lw_level *_Atomic spare;
    atomic_int times_forgotten;
} gd_loaded;

/* Takes over the draft. NULL when out of memory. */
gd_loaded *gd_loaded_create(lw_draft *draft);
gd_loaded *gd_loaded_share(gd_loaded *loaded);
void gd_loaded_release(gd_loaded *loaded);
void gd_loaded_forget(gd_loaded *loaded);

/* One user's level. Start from {0}. */
typedef struct gd_lease {
    gd_loaded *loaded;
    lw_level *level;
    int times_forgotten;
} gd_lease;

/* The lease must be closed, whatever the answer, before `loaded` is released. */
lw_status gd_lease_open(gd_lease *lease, gd_loaded *loaded, lw_error *error);
void gd_lease_close(gd_lease *lease);

#endif

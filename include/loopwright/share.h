/* A level, and perhaps a solution, as a code that fits in a link. See docs/sharing.md. */
#ifndef LOOPWRIGHT_SHARE_H
#define LOOPWRIGHT_SHARE_H

#include "draft.h"

#define LW_SHARE_VERSION 1
#define LW_MAX_SHARED_TEXT (1u << 20) /* bytes of level and solution together */

typedef struct lw_shared {
    char *level;          /* .level text, as it was shared: load it to see whether it is valid */
    const char *solution; /* command names; "" when there is none */
} lw_shared;

/* The code, for lw_free, is made of characters that need no escaping in a URL. `solution` may be
 * NULL. */
LW_API lw_status lw_share_write(const char *level, const char *solution, char **code,
                                lw_error *error);

/* A level's text without its `solution` lines, for lw_free: what a link with no solution holds. */
LW_API lw_status lw_share_unsolved(const lw_registry *registry, const char *level, char **text,
                                   lw_error *error);

/* Takes a code or a whole link that ends in one, with any line breaks that mail has put in it. A
 * code that was cut short or altered is LW_INVALID. Release the result whatever the answer. */
LW_API lw_status lw_share_read(const char *link, size_t size, lw_shared *shared, lw_error *error);
LW_API void lw_shared_release(lw_shared *shared);

#endif

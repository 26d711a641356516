/* The entries of a level's `requires` lines: what must happen in every win, or in none. See
 * "Requirements" in docs/design-tools.md. */
#ifndef LW_LEVEL_INTENT_REQUIREMENT_H
#define LW_LEVEL_INTENT_REQUIREMENT_H

#include "base/text.h"
#include "level/intent/happening.h"

#define LW_MAX_REQUIREMENTS 64
#define LW_MAX_HAPPENINGS 6 /* in one requirement */
#define LW_MAX_TIMES 250

typedef enum lw_ordering {
    LW_IN_TURN,    /* each happens, and is counted only once the one before it has happened */
    LW_NOT_SOONER, /* each happens, and none of them until the one before it has */
} lw_ordering;

typedef struct lw_requirement {
    const char *text; /* as it was written */
    lw_ordering ordering;
    /* LW_IN_TURN: they must not all happen. LW_NOT_SOONER: they need not happen. */
    bool never;
    int count;
    lw_happening happenings[LW_MAX_HAPPENINGS];
} lw_requirement;

/* That every win uses one of these kinds. */
lw_requirement lw_use_of(const lw_kind_list *kinds);
bool lw_is_plain_use(const lw_requirement *requirement);
bool lw_requirement_names(const lw_requirement *requirement, const lw_kind *kind);

/* Start from {0}, and free the items. Their texts are in the arena. */
typedef struct lw_requirements {
    lw_requirement *items;
    size_t count, capacity;
} lw_requirements;

/* Appends the entries of one line. After LW_INVALID, `fault` points at the word to blame. */
lw_status lw_requirements_read(const lw_registry *registry, const char *line, lw_arena *arena,
                               lw_requirements *read, const char **fault, lw_error *error);

#endif

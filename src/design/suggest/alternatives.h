/* What suggestions may be made of. It is all read from the level and the registry. */
#ifndef LW_DESIGN_SUGGEST_ALTERNATIVES_H
#define LW_DESIGN_SUGGEST_ALTERNATIVES_H

#include "base/memory.h"
#include "design/materials.h"
#include "design/ways/ways.h"

/* Different pieces, which belong to the alternatives. Start from {0}, and free `items`. */
typedef struct lw_pieces {
    const lw_piece **items;
    size_t count, capacity;
} lw_pieces;

typedef struct lw_alternatives {
    const lw_level *level;
    lw_draft *scratch; /* holds every piece, so that changes can borrow their texts */
    lw_arena texts;    /* likewise for the values of keys */
    lw_materials materials;
    const char *locked;   /* beside the level's key */
    const lw_piece *wall; /* or NULL */
    lw_pieces addable;    /* beside the wall */
    int command_count;
    const lw_kind *commands[LW_MAX_KINDS]; /* that the palette may gain */
} lw_alternatives;

/* Release them whatever this answers. */
lw_status lw_alternatives_gather(lw_alternatives *alternatives, const lw_level *level,
                                 const lw_suggest_options *options, lw_job *job, lw_error *error);
void lw_alternatives_release(lw_alternatives *alternatives);

/* Adds the pieces that differ from `piece` in one option: another direction, choice or channel, or
 * the same rhythm begun at another point. */
lw_status lw_alternatives_variants(lw_alternatives *alternatives, const lw_piece *piece,
                                   lw_pieces *variants, lw_error *error);

/* Texts that last as long as the alternatives; NULL when out of memory. */
const char *lw_kept_text(lw_alternatives *alternatives, const char *text);
const char *lw_flipped_text(lw_alternatives *alternatives, const lw_piece *piece, int flip);

#endif

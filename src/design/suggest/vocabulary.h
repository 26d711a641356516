/* What suggestions may be made of. It is all read from the level and the registry. */
#ifndef LW_DESIGN_SUGGEST_VOCABULARY_H
#define LW_DESIGN_SUGGEST_VOCABULARY_H

#include "base/memory.h"
#include "design/ways/subject.h"

/* Different pieces, which belong to the vocabulary. Start from {0}, and free `items`. */
typedef struct lw_pieces {
    const lw_piece **items;
    size_t count, capacity;
} lw_pieces;

typedef struct lw_vocabulary {
    const lw_level *level;
    lw_draft *scratch; /* holds every piece, so that changes can borrow their texts */
    lw_arena texts;    /* likewise for the values of keys */
    const lw_piece *wall;
    lw_pieces addable; /* beside the wall */
    int command_count;
    const lw_kind *commands[LW_MAX_KINDS]; /* that the palette may gain */
} lw_vocabulary;

/* `with` is as in lw_suggest_options. Release the vocabulary whatever this answers. */
lw_status lw_vocabulary_gather(lw_vocabulary *vocabulary, const lw_subject *subject,
                               const char *with, lw_error *error);
void lw_vocabulary_release(lw_vocabulary *vocabulary);

/* Adds the pieces that differ from `piece` in one option: another direction, choice or channel, or
 * the same rhythm begun at another point. */
lw_status lw_vocabulary_variants(lw_vocabulary *vocabulary, const lw_piece *piece,
                                 lw_pieces *variants, lw_error *error);

#endif

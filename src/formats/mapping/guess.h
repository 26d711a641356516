/* What another game's names most likely mean, for drafting a mapping. */
#ifndef LW_FORMATS_MAPPING_GUESS_H
#define LW_FORMATS_MAPPING_GUESS_H

#include "formats/mapping/stamp.h"

/* Words in the name of a property that holds a whole map. */
#define LW_MAP_WORDS "map layout rows grid tiles cells board level data"
/* Words in the name of one that says what a thing is. */
#define LW_KIND_WORDS "type kind prefab"

/* Whether a name such as "maxLoopLength" or "spike_trap" has one of these space-separated words,
 * or its plural. */
bool lw_name_has(lw_span name, const char *words);

/* Whether their first words are the same, but for a plural. */
bool lw_names_start_alike(lw_span a, lw_span b);

/* Each gives NULL when it cannot tell. */
const lw_kind *lw_guess_kind(const lw_registry *registry, lw_span name);
const char *lw_guess_key(lw_span name, bool is_text);
/* Whether it is such as "max_moves". */
bool lw_name_limits_moves(lw_span name);
/* The one of the space-separated fields that seems to give the option; empty if none does. */
lw_span lw_guess_field(const lw_option *option, const char *fields);

typedef struct lw_piece_guess {
    const lw_kind *kind; /* may be NULL */
    bool is_sure;
    const char *more; /* words to follow a doubtful piece, or NULL */
} lw_piece_guess;

lw_piece_guess lw_guess_piece(const lw_registry *registry, lw_span name, const char *fields);

#endif

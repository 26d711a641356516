/* Single changes to a draft, and the variants of a level that they make. */
#ifndef LW_DESIGN_CHANGE_H
#define LW_DESIGN_CHANGE_H

#include "base/error.h"
#include "loopwright/suggest.h"

/* These borrow their texts, and have no summary. A removal's `to` is the piece's twin. */
lw_change lw_removal(const lw_draft *draft, lw_cell cell, const lw_piece *piece);
lw_change lw_key_change(const char *key, const char *value);

lw_status lw_change_apply(lw_draft *draft, const lw_change *change, lw_error *error);

/* "add wall at 4,2", for free(); NULL when out of memory. */
char *lw_change_summary(const lw_change *change);

/* Loads an edited draft. LW_NO, with the reason in `error`, when it cannot be played. */
lw_status lw_load_edited(const lw_draft *draft, lw_level **level, lw_error *error);

/* The same for a level with changes made to it. After any failure the variant is NULL. */
lw_status lw_level_vary(const lw_level *level, const lw_change *changes, int count,
                        lw_level **variant, lw_error *error);

/* Makes `used` the level under a tool's `rules`, if it was given any. Destroy `owned` after it. */
lw_status lw_level_under(const lw_level *level, const lw_rules_source *rules, const lw_level **used,
                         lw_level **owned, lw_error *error);

#endif

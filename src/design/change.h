/* Single changes to a draft, and the variants of a level that they make. */
#ifndef LW_DESIGN_CHANGE_H
#define LW_DESIGN_CHANGE_H

#include "design/ways/subject.h"

/* The two tiles that the format itself relies on. */
#define LW_FLOOR_TEXT "floor"
#define LW_WALL_TEXT "wall"

bool lw_is_floor(const lw_piece *tile);

/* The cell's actor, or else its tile, if a designer might take it away: not the player, floor or
 * an outer wall. Otherwise NULL. */
const lw_piece *lw_removable_piece(const lw_draft *draft, lw_cell cell, bool actor);

/* These borrow their texts, and have no summary. A removal's `to` is the piece's twin. */
lw_change lw_removal(const lw_draft *draft, lw_cell cell, const lw_piece *piece);
lw_change lw_key_change(const char *key, const char *value);

lw_status lw_change_apply(lw_draft *draft, const lw_change *change, lw_error *error);

/* "add wall at 4,2", for free(); NULL when out of memory. */
char *lw_change_summary(const lw_change *change);

/* Loads the subject's level with changes made to it. LW_NO when it can then not be played. After
 * any failure there is nothing to close. */
lw_status lw_subject_vary(const lw_subject *subject, const lw_change *changes, int count,
                          lw_subject *variant, lw_error *error);

#endif

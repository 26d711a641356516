/* A game's levels as drafts, and back. */
#ifndef LW_PUZZLESCRIPT_TEXT_LEVELS_H
#define LW_PUZZLESCRIPT_TEXT_LEVELS_H

#include "puzzlescript/game.h"

/* NULL if there is no such level. `count`, unless NULL, gets how many there are. */
const lw_ps_entry *lw_ps_level(const lw_ps_game *game, int index, int *count);

/* Adds the keys in one of our comments, which may be empty, but for those that the draft has and
 * that cannot be repeated. */
lw_status lw_ps_read_keys(lw_draft *draft, lw_span comment, int line, lw_error *error);

#endif

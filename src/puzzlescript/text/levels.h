/* A game's levels as drafts, and back. */
#ifndef LW_PUZZLESCRIPT_TEXT_LEVELS_H
#define LW_PUZZLESCRIPT_TEXT_LEVELS_H

#include "puzzlescript/game.h"

/* These are collection.h's functions, for a game. */
bool lw_is_puzzlescript(const char *text, size_t size);
lw_status lw_puzzlescript_read(const char *text, size_t size, int level, lw_draft **draft,
                               int *count, lw_error *error);
lw_status lw_puzzlescript_pack(const char *text, size_t size, lw_pack *pack, lw_error *error);
lw_status lw_puzzlescript_save(const char *text, size_t size, int level, const lw_draft *draft,
                               char **saved, lw_error *error);

/* NULL if there is no such level. `count`, unless NULL, gets how many there are. */
const lw_ps_entry *lw_ps_level(const lw_ps_game *game, int index, int *count);

/* Adds the keys in one of our comments, which may be empty, but for those that the draft has and
 * that cannot be repeated. */
lw_status lw_ps_read_keys(lw_draft *draft, lw_span comment, int line, lw_error *error);

#endif

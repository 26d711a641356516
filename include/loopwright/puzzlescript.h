/* PuzzleScript games, as a ruleset each. docs/puzzlescript.md is the manual.
 *
 * The text of one of their levels is the game with that level alone. lw_draft_read knows such text
 * by its sections, and lw_draft_write gives it back, so whatever carries a level as text carries
 * these too. Such a draft has a registry of its own, which lasts as long as any draft that has it.
 * collection.h reads and saves whole games. */
#ifndef LOOPWRIGHT_PUZZLESCRIPT_H
#define LOOPWRIGHT_PUZZLESCRIPT_H

#include "pack.h"

#define LW_MAX_PUZZLESCRIPT_TEXT (8u << 20) /* bytes */
#define LW_MAX_PUZZLESCRIPT_OBJECTS 2000
#define LW_MAX_PUZZLESCRIPT_NAMES 8192      /* of objects, and in the legend */
#define LW_MAX_PUZZLESCRIPT_RULES 10000     /* as written */
#define LW_MAX_PUZZLESCRIPT_EXPANDED 200000 /* with each direction and property spelled out */
#define LW_MAX_PUZZLESCRIPT_CELLS 65535     /* in a level */

/* No text here need end in a NUL. Levels count from 0, and messages are not counted. */

LW_API bool lw_is_puzzlescript(const char *text, size_t size);

/* One level of a game. Its errors, now and when it is loaded, have the game's own line numbers.
 * `count`, unless NULL, gets how many levels there are, also when `level` is not one of them. */
LW_API lw_status lw_puzzlescript_read(const char *text, size_t size, int level, lw_draft **draft,
                                      int *count, lw_error *error);

/* The whole game, with the text of each level, and its messages as the story. */
LW_API lw_status lw_puzzlescript_pack(const char *text, size_t size, lw_pack **pack,
                                      lw_error *error);

/* The game's text with a draft in place of one level, or after the last for LW_PACK_END; for
 * lw_free. Only that level's rows and comment change, and the legend gains any line that they need.
 */
LW_API lw_status lw_puzzlescript_save(const char *text, size_t size, int level,
                                      const lw_draft *draft, char **saved, lw_error *error);

#endif

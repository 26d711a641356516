/* PuzzleScript games, as a ruleset each. docs/puzzlescript.md is the manual.
 *
 * The text of one of their levels is the game with that level alone. lw_draft_read knows such text
 * by its sections, and lw_draft_write gives it back, so whatever carries a level as text carries
 * these too. Such a draft has a registry of its own, which lasts as long as any draft that has it.
 * collection.h reads and saves whole games. */
#ifndef LOOPWRIGHT_PUZZLESCRIPT_H
#define LOOPWRIGHT_PUZZLESCRIPT_H

#define LW_MAX_PUZZLESCRIPT_TEXT (8u << 20) /* bytes */
#define LW_MAX_PUZZLESCRIPT_OBJECTS 2000
#define LW_MAX_PUZZLESCRIPT_NAMES 8192      /* of objects, and in the legend */
#define LW_MAX_PUZZLESCRIPT_RULES 10000     /* as written */
#define LW_MAX_PUZZLESCRIPT_EXPANDED 200000 /* with each direction and property spelled out */
#define LW_MAX_PUZZLESCRIPT_CELLS 65535     /* in a level */

#endif

/* Files that hold many levels: PuzzleScript games and Sokoban collections. No text here need end in
 * a NUL. Levels count from 0, and a game's messages are not counted. */
#ifndef LOOPWRIGHT_COLLECTION_H
#define LOOPWRIGHT_COLLECTION_H

#include "pack.h"

typedef enum lw_collection_format {
    LW_NO_COLLECTION,
    LW_PUZZLESCRIPT,
    LW_SOKOBAN,
    LW_PUZZLESCRIPT_PAGE, /* a game as PuzzleScript's editor exports it; it is only read */
} lw_collection_format;

typedef struct lw_collection {
    lw_collection_format format;
    const char *text;
    size_t size;
    const lw_registry *registry; /* for Sokoban's pieces; a game brings its own */
} lw_collection;

/* A game is known by its sections, whatever its file is called. Sokoban is known by the extension
 * .xsb or .sok or, in a .txt file, by a board. `name` may be NULL. */
LW_API lw_collection lw_collection_of(const lw_registry *registry, const char *name,
                                      const char *text, size_t size);

/* Its text, which for a page is that of the game inside; for lw_free. NULL when out of memory. */
LW_API char *lw_collection_source(const lw_collection *collection);

/* One level. Its errors, now and when it is loaded, have the file's own line numbers. `count`,
 * unless NULL, gets how many levels there are, also when `level` is not one of them. */
LW_API lw_status lw_collection_read(const lw_collection *collection, int level, lw_draft **draft,
                                    int *count, lw_error *error);

/* All of it, with the text of each level, and a game's messages as the story. */
LW_API lw_status lw_collection_pack(const lw_collection *collection, lw_pack **pack,
                                    lw_error *error);

/* The text with a draft in place of one level, or after the last for LW_PACK_END; for lw_free. Only
 * that level's rows and keys change, and a game's legend gains any line that they need. */
LW_API lw_status lw_collection_save(const lw_collection *collection, int level,
                                    const lw_draft *draft, char **saved, lw_error *error);

#endif

/* Sokoban collections: boards, with titles and notes between them. docs/sokoban.md has the format.
 */
#ifndef LW_FORMATS_COLLECTIONS_SOKOBAN_H
#define LW_FORMATS_COLLECTIONS_SOKOBAN_H

#include "base/buffer.h"
#include "base/text.h"
#include "loopwright/collection.h"

/* Begins a note that holds one of our keys, as in "Loopwright routes: 1". */
#define LW_SOKOBAN_KEY_MARK "Loopwright "

/* The keys and values that a level has unless a note says otherwise. */
enum { LW_SOKOBAN_IMPLIED_KEYS = 3 };
extern const char *const lw_sokoban_implied[LW_SOKOBAN_IMPLIED_KEYS][2];

/* These are collection.h's functions, for Sokoban. */
bool lw_has_sokoban_board(const lw_collection *collection);
lw_status lw_sokoban_read(const lw_collection *collection, int level, lw_draft **draft, int *count,
                          lw_error *error);
lw_status lw_sokoban_pack(const lw_collection *collection, lw_pack *pack, lw_error *error);
lw_status lw_sokoban_save(const lw_collection *collection, int level, const lw_draft *draft,
                          char **saved, lw_error *error);

/* ---- Finding the levels ---- */

typedef struct lw_sokoban_level {
    lw_span title; /* a line of its own, without any ';'; or empty */
    lw_span board; /* from its first row's start to its last row's end */
    lw_span notes; /* the lines after it, up to the next level's */
    int line;      /* of the board */
} lw_sokoban_level;

typedef struct lw_sokoban_file {
    lw_span heading; /* the lines before the first level's */
    lw_sokoban_level *levels;
    size_t count, capacity;
} lw_sokoban_file;

/* Free `levels` whatever the answer. */
lw_status lw_sokoban_split(const lw_collection *collection, lw_sokoban_file *file, lw_error *error);

/* Leaves `*draft` NULL after a failure. */
lw_status lw_sokoban_draft(const lw_registry *registry, const lw_sokoban_level *level,
                           lw_draft **draft, lw_error *error);

/* A note that stands for a key: its line or, for a solution, its lines. */
typedef struct lw_sokoban_note {
    lw_span lines, key, value;
} lw_sokoban_note;

/* Takes the next such note off the front, with any others before it. */
bool lw_sokoban_next_note(lw_span *notes, lw_sokoban_note *note);

/* What a note "Collection: NAME" among these lines says; or empty. */
lw_span lw_sokoban_collection_name(lw_span lines);

#endif

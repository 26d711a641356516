/* The inside of a pack, shared by its reader, writer and edits. */
#ifndef LW_LEVEL_PACK_PACK_H
#define LW_LEVEL_PACK_PACK_H

#include "base/text.h"
#include "loopwright/pack.h"

/* Every string is owned, and NULL when not given. A `notes` is the comment lines above a thing. */

typedef enum lw_pack_key {
    LW_TITLE,
    LW_ID,
    LW_AUTHOR,
    LW_INTRO,
    LW_ENDING,
    LW_PACK_KEYS
} lw_pack_key;

typedef struct lw_stored_level {
    char *file, *text, *notes;
    char *former_files; /* one on each line */
    char *foreword, *afterword;
    uint64_t file_hash;
    int line;
    bool optional;
    int *needs;
    int need_count, enough;
} lw_stored_level;

typedef struct lw_stored_chapter {
    char *title, *text, *notes;
    lw_stored_level *levels;
    size_t count, capacity;
} lw_stored_chapter;

typedef struct lw_stored_theme_line {
    lw_theme_line shown; /* its strings are in `text` */
    char *text, *notes;
} lw_stored_theme_line;

typedef struct lw_stored_asset {
    char *file;
    lw_span bytes; /* in the same allocation */
} lw_stored_asset;

struct lw_pack {
    char *values[LW_PACK_KEYS];
    char *notes, *last_notes; /* of the head, and those that end the file */
    lw_stored_chapter *chapters;
    size_t count, capacity;
    int level_count;
    lw_stored_theme_line *theme;
    lw_stored_asset *assets;
    size_t theme_count, theme_capacity, asset_count, asset_capacity;
    bool has_crlf, has_byte_order_mark; /* as the text that it was read from */
};

extern const char *const lw_pack_key_names[LW_PACK_KEYS];

/* LW_PACK_KEYS when there is none of that name. */
lw_pack_key lw_pack_key_named(lw_span name);

static inline bool lw_pack_key_is_story(lw_pack_key key) {
    return key == LW_INTRO || key == LW_ENDING;
}

typedef struct lw_theme_key {
    const char *name, *example;
    bool has_subject, names_file;
} lw_theme_key;

enum { LW_THEME_KEYS = 7 };
extern const lw_theme_key lw_theme_keys[LW_THEME_KEYS];

/* NULL when there is none of that name. */
const lw_theme_key *lw_theme_key_named(lw_span name);

/* `value` is all that follows the key. The line goes last. */
lw_status lw_pack_add_theme_line(lw_pack *pack, const lw_theme_key *key, lw_span value,
                                 lw_error *error);

lw_status lw_pack_add_former_file(lw_stored_level *level, const char *file, lw_error *error);

/* NULL for a number out of range. Says which chapter it is in, unless `chapter` is NULL. */
lw_stored_level *lw_pack_stored_level(const lw_pack *pack, int level, int *chapter);

/* Gives a file name its one spelling, in place. A pack may come from anyone, so a name that reaches
 * outside its folder is refused. */
lw_status lw_pack_tidy_file_name(char *file, lw_error *error);

/* Call it once the `count` levels that began at `first` begin at `to`. For levels that were
 * removed, `to` is the number that are left. */
void lw_pack_renumber_needs(lw_pack *pack, int first, int count, int to);

enum { LW_MARK_BEGUN = 1, LW_MARK_SOLVED = 2, LW_MARK_OPEN = 4 };

/* `marks` says which levels are begun or solved, and gains which are open; its other bits are then
 * undefined. `places` is how many unsolved main levels in a row are open at once. */
void lw_pack_mark_open(const lw_pack *pack, int places, uint8_t *marks);

/* Adds a level with no file of its own, named by its number. */
lw_status lw_pack_add_draft(lw_pack *pack, const lw_draft *draft, lw_error *error);

#endif

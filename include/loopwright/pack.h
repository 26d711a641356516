/* A pack is a game: levels in order, in chapters, with a story around them. Its text either names
 * level files that lie beside it or, bundled, holds the levels too. See docs/packs.md.
 *
 * Levels are numbered from 0 through the whole pack. Titles are one line; the story's texts have
 * '\n' between paragraphs. Whatever a pack returns lasts until it is next changed. */
#ifndef LOOPWRIGHT_PACK_H
#define LOOPWRIGHT_PACK_H

#include "level.h"

#define LW_PACK_VERSION 1
#define LW_MAX_PACK_LEVELS 10000
#define LW_MAX_CHAPTERS 1000
#define LW_MAX_NEEDS 100             /* of one level */
#define LW_MAX_PACK_TEXT (64u << 20) /* bytes in a .pack file */
#define LW_MAX_THEME_LINES 1000
#define LW_MAX_ASSET_BYTES (16u << 20)
#define LW_MAX_PACK_ASSET_BYTES (32u << 20)

typedef struct lw_pack lw_pack;

typedef struct lw_pack_info {
    const char *title, *author, *intro, *ending; /* "" when not given */
    int chapter_count, level_count;
    const char *id; /* likewise; see lw_pack_identity */
} lw_pack_info;

typedef struct lw_chapter {
    const char *title, *text; /* "" when not given */
    int first, count;         /* its levels; it may have none */
} lw_chapter;

#define LW_EVERY_NEED (-1)

/* The levels that open another. With none, and LW_EVERY_NEED, it opens in its turn. */
typedef struct lw_needs {
    const int *levels;
    int count;
    int enough; /* how many of them must be solved, or LW_EVERY_NEED */
} lw_needs;

typedef struct lw_pack_entry {
    /* Unique in the pack, and so a name for saved progress. It is relative to the pack's folder,
     * with '/' between names, and never leaves that folder. */
    const char *file;
    const char *text; /* .level text, or NULL while it is only in the file */
    int chapter;
    int line;      /* of its `level:` in the text that was read, or 0 */
    bool optional; /* the ending does not wait for it */
    lw_needs needs;
    const char *foreword, *afterword; /* the story before and after it; "" when not given */
} lw_pack_entry;

/* One line of the pack's theme, such as "sprite: wall = tiles.png x=16 size=16". theme.h loads
 * them. */
typedef struct lw_theme_line {
    const char *key;     /* sheet, sprite, name, colour, picture, sound or music */
    const char *subject; /* "wall", in lower case; "" for a key that comes only once */
    const char *value;   /* "tiles.png" */
    const char *options; /* "x=16 size=16" */
    bool names_file;     /* the value is a file's name, which is kept as a level's is */
    int line;
} lw_theme_line;

/* An empty pack. Returns NULL when out of memory. */
LW_API lw_pack *lw_pack_create(void);
LW_API void lw_pack_destroy(lw_pack *pack);

/* Reads either form, which need not end in a NUL. Levels are not looked into until loaded. */
LW_API lw_status lw_pack_read(const char *text, size_t size, lw_pack **pack, lw_error *error);

/* .pack text, for lw_free; NULL when out of memory. If `bundled`, it holds the text of every level
 * that has one, and the assets that its theme names. Comments, CRLF line ends and a byte-order mark
 * are kept. */
LW_API char *lw_pack_write(const lw_pack *pack, bool bundled);

LW_API lw_pack_info lw_pack_about(const lw_pack *pack);

/* The name that players' progress is kept under: its id, or else its title. */
LW_API const char *lw_pack_identity(const lw_pack *pack);

/* For a number out of range, every field is 0 or NULL. */
LW_API lw_chapter lw_pack_chapter(const lw_pack *pack, int chapter);
LW_API lw_pack_entry lw_pack_level(const lw_pack *pack, int level);
LW_API lw_theme_line lw_pack_theme_line(const lw_pack *pack, int number);

/* The bytes of a file that the pack holds, or NULL. */
LW_API const void *lw_pack_asset(const lw_pack *pack, const char *file, size_t *size);

/* The number of the level with this file name, or -1. */
LW_API int lw_pack_find(const lw_pack *pack, const char *file);

/* The same or, failing that, the level that had this name before it was renamed. */
LW_API int lw_pack_trace(const lw_pack *pack, const char *file);

/* Loads a level from its text; having none is LW_INVALID. An error's line is the level's own. */
LW_API lw_status lw_pack_load(const lw_pack *pack, int index, const lw_registry *registry,
                              lw_level **level, lw_error *error);

/* LW_INVALID, with the level's line, if a level can never open, one that is not optional cannot do
 * without one that is, or all are optional. Such a pack can still be read, edited and written. */
LW_API lw_status lw_pack_check_order(const lw_pack *pack, lw_error *error);

/* Says what opens a level, such as "Opens after levels 3 and 5"; "" if it opens in its turn. */
LW_API void lw_pack_describe_needs(const lw_pack *pack, int level, char *text, size_t size);

/* ---- Editing. Text is copied, and a failure leaves the pack as it was. ---- */

/* `key` is "title", "id", "author", "intro" or "ending". NULL or "" clears it. A pack with no id
 * takes as one the title that it is losing, so its identity stays. */
LW_API lw_status lw_pack_set(lw_pack *pack, const char *key, const char *value, lw_error *error);

/* Puts an empty chapter before chapter `at`, or last when `at` is the number of chapters. */
LW_API lw_status lw_pack_add_chapter(lw_pack *pack, int at, const char *title, lw_error *error);

/* `key` is "title" or "text". */
LW_API lw_status lw_pack_set_chapter(lw_pack *pack, int chapter, const char *key, const char *value,
                                     lw_error *error);

/* Each takes the chapter's levels along. `to` is the chapter's number afterwards. */
LW_API lw_status lw_pack_move_chapter(lw_pack *pack, int chapter, int to, lw_error *error);
LW_API lw_status lw_pack_remove_chapter(lw_pack *pack, int chapter, lw_error *error);

#define LW_PACK_END (-1)

/* `place` counts from 0 within the chapter. Either it or `chapter` may be LW_PACK_END, for the
 * last; a pack with no chapter then gets an untitled one. `text` may be NULL. */
LW_API lw_status lw_pack_add_level(lw_pack *pack, int chapter, int place, const char *file,
                                   const char *text, lw_error *error);

/* NULL leaves the level in its file alone. */
LW_API lw_status lw_pack_set_level_text(lw_pack *pack, int level, const char *text,
                                        lw_error *error);

/* `key` is "foreword" or "afterword". */
LW_API lw_status lw_pack_set_level_story(lw_pack *pack, int level, const char *key,
                                         const char *value, lw_error *error);

/* The pack remembers the old name, so that players keep their progress on the level. */
LW_API lw_status lw_pack_rename_level(lw_pack *pack, int level, const char *file, lw_error *error);

LW_API lw_status lw_pack_set_optional(lw_pack *pack, int level, bool optional, lw_error *error);

/* Needs follow levels that move, and forget those that are removed. */
LW_API lw_status lw_pack_set_needs(lw_pack *pack, int level, lw_needs needs, lw_error *error);

/* `place` is where it stands in that chapter afterwards, or LW_PACK_END. */
LW_API lw_status lw_pack_move_level(lw_pack *pack, int level, int chapter, int place,
                                    lw_error *error);
LW_API lw_status lw_pack_remove_level(lw_pack *pack, int level, lw_error *error);

/* Adds or replaces a line of the theme; `value` has any options, and NULL or "" removes it. */
LW_API lw_status lw_pack_set_theme(lw_pack *pack, const char *key, const char *subject,
                                   const char *value, lw_error *error);

/* Gives the pack a file that its theme names, and that it does not hold yet. */
LW_API lw_status lw_pack_add_asset(lw_pack *pack, const char *file, const void *data, size_t size,
                                   lw_error *error);

/* The first leaves the assets in their files alone; the second removes the theme's lines too. */
LW_API void lw_pack_drop_assets(lw_pack *pack);
LW_API void lw_pack_clear_theme(lw_pack *pack);

#endif

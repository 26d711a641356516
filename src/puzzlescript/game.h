/* A PuzzleScript game once compiled: the same for all of its levels. It lives in its arena. */
#ifndef LW_PUZZLESCRIPT_GAME_H
#define LW_PUZZLESCRIPT_GAME_H

#include "base/memory.h"
#include "base/text.h"
#include "loopwright/pack.h"
#include "loopwright/puzzlescript.h"

enum { LW_PS_SPRITE_SIDE = 5, LW_PS_MOST_COLOURS = 10 };

/* After LW_UP to LW_LEFT. The first five are also the player's inputs. */
typedef enum lw_ps_movement {
    LW_PS_ACTION = LW_LEFT + 1,
    LW_PS_STILL,
    LW_PS_UNSAID, /* any, before a rule; unchanged, after it */
    LW_PS_RANDOM_DIRECTION,
} lw_ps_movement;

enum { LW_PS_INPUTS = LW_PS_STILL };

/* A word of the objects or legend section, and the objects that it stands for. */
typedef struct lw_ps_name {
    const char *text;
    int line;
    enum { LW_PS_OBJECT, LW_PS_PROPERTY, LW_PS_AGGREGATE } sort;
    int count;
    const int *objects;
} lw_ps_name;

typedef struct lw_ps_object {
    const lw_ps_name *name;
    int layer;
    int colour_count;
    const char *colours[LW_PS_MOST_COLOURS];
    int rows; /* of its sprite; with none it is a square of its first colour */
    char sprite[LW_PS_SPRITE_SIDE][LW_PS_SPRITE_SIDE];

    bool is_hero;
    bool moves;   /* by a movement, or by being taken from one cell and put in another */
    bool changes; /* it moves, or is made or removed */
    bool matters; /* it can bear on winning, unlike a shadow */
    /* The next in a ring of lookalikes, such as frames of one animation: objects of one layer that
     * nothing which bears on winning tells apart. Most are alone in theirs. */
    int lookalike;
} lw_ps_object;

enum { LW_PS_KEEP = -1, LW_PS_EMPTY = -2 };

/* What a rule's cell says of one layer. */
typedef struct lw_ps_clause {
    int layer;
    const lw_ps_name *before; /* one of these must be there; NULL for anything or nothing */
    int after;                /* an object, LW_PS_KEEP or LW_PS_EMPTY */
    uint8_t movement_before, movement_after;
    bool is_bound; /* in a rigid rule, the group fails if this movement does */
} lw_ps_clause;

typedef struct lw_ps_objects {
    const int *items;
    int count;
} lw_ps_objects;

typedef struct lw_ps_cell {
    const lw_ps_clause *clauses;
    int clause_count;
    lw_ps_objects absent, removed, random; /* `no` on each side, and one to put there by chance */
} lw_ps_cell;

/* Cells in a row. A bracket is one segment, or up to three with an ellipsis between each. */
typedef struct lw_ps_segment {
    const lw_ps_cell *cells;
    int length;
    bool follows_gap;
} lw_ps_segment;

enum { LW_PS_CANCEL = 1, LW_PS_RESTART = 2, LW_PS_WIN = 4, LW_PS_AGAIN = 8, LW_PS_MESSAGE = 16 };

/* A line of the rules section. */
typedef struct lw_ps_source {
    int line;
    const char *text, *label; /* the label is from a comment, or NULL */
    const char *message;      /* or NULL */
    int group;                /* the line where its group begins */
    bool is_late, is_rigid, is_random;
    unsigned commands;
    bool matters;      /* as an object does */
    bool decides_play; /* it matters, or may earn another turn */
    bool is_a_gamble;  /* what it leaves to chance can decide play */
} lw_ps_source;

/* One of the things that a line means, with a single direction and no word left to choose. */
typedef struct lw_ps_rule {
    int source; /* -1 for those that stand for an input or a win condition */
    int direction;
    const lw_ps_segment *segments;
    int segment_count;
} lw_ps_rule;

typedef struct lw_ps_rules {
    lw_ps_rule *items;
    size_t count, capacity;
} lw_ps_rules;

typedef struct lw_ps_group {
    lw_ps_rules rules;
    int loops_to; /* the group that begins the `startloop` which this one ends, or -1 */
} lw_ps_group;

typedef struct lw_ps_groups {
    lw_ps_group *items;
    size_t count, capacity;
} lw_ps_groups;

typedef struct lw_ps_row {
    lw_span text;      /* in lower case */
    const char *typed; /* the same in the game's `text` */
    int line;
} lw_ps_row;

/* A level or a message. Its spans are in the game's `text`. */
typedef struct lw_ps_entry {
    lw_span message;   /* its `at` is NULL for a level */
    lw_span keys, map; /* our comment with its brackets, if it has one; and all of its rows */
    int keys_line;
    size_t first_row, row_count;
} lw_ps_entry;

typedef struct lw_ps_game {
    lw_arena arena;
    lw_span text;
    bool ends_in_comment; /* which began before `levels_end` */
    /* Offsets: past the legend's last line, the levels' heading, and the last level's last row. */
    size_t legend_end, levels_start, levels_end;

    const char *title, *author, *palette, *background_colour;
    lw_span keys; /* our comment in the prelude */
    int keys_line;
    bool runs_rules_on_start, requires_movement, has_no_action;
    int realtime_line, realtime_milliseconds; /* or 0 */

    lw_ps_object *objects;
    size_t object_count, object_capacity;
    const lw_ps_name **names; /* in the order written; a synonym has an entry of its own */
    size_t name_count, name_capacity;
    uint32_t *name_slots; /* a hash table of one more than each index in `names` */
    lw_ps_objects *layers;
    int layer_count;
    int background;

    lw_ps_source *sources;
    size_t source_count, source_capacity;
    lw_ps_groups groups[2]; /* before movement, and late */
    lw_ps_rules inputs[LW_PS_INPUTS];
    lw_ps_rule any_hero; /* matches where any of the player's objects is */
    /* The level is won when all of the first match somewhere, and none of the second does. */
    lw_ps_rules wanted, forbidden;

    lw_ps_entry *entries;
    size_t entry_count, entry_capacity;
    lw_ps_row *rows;
    size_t row_count, row_capacity;
} lw_ps_game;

/* Keeps a copy of the text. */
lw_status lw_ps_game_read(const char *text, size_t size, lw_ps_game **game, lw_error *error);
void lw_ps_game_destroy(lw_ps_game *game);

/* The word is in lower case. NULL if nothing has this name. */
const lw_ps_name *lw_ps_find_name(const lw_ps_game *game, lw_span word);
/* The name's `text` is copied, and its objects are not. */
lw_status lw_ps_add_name(lw_ps_game *game, lw_span text, lw_ps_name name, const lw_ps_name **added,
                         lw_error *error);

/* A copy in the game's arena; NULL when out of memory. */
void *lw_ps_keep(lw_ps_game *game, const void *items, int count, size_t item_size);

static inline lw_ps_objects lw_ps_objects_of(const lw_ps_name *name) {
    return (lw_ps_objects){name->objects, name->count};
}

static inline bool lw_ps_includes(lw_ps_objects objects, int object) {
    int index = 0;
    while (index < objects.count && objects.items[index] != object) {
        index++;
    }
    return index < objects.count;
}

/* Whether a cell that matches may hold this object of the clause's layer. */
static inline bool lw_ps_may_hold(const lw_ps_cell *cell, const lw_ps_clause *clause, int object) {
    return (!clause->before || lw_ps_includes(lw_ps_objects_of(clause->before), object)) &&
           !lw_ps_includes(cell->absent, object);
}

#endif

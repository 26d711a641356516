/* The library's values as JSON, the same for every front end: as text, or value by value for a host
 * that has arrays and dictionaries of its own. */
#ifndef LOOPWRIGHT_JSON_H
#define LOOPWRIGHT_JSON_H

#include "pack.h"
#include "play.h"
#include "ways.h"

typedef enum lw_value_type {
    LW_VALUE_NULL,
    LW_VALUE_BOOL,
    LW_VALUE_INTEGER,
    LW_VALUE_REAL,
    LW_VALUE_STRING,
    LW_VALUE_CELL,   /* [x, y] in text */
    LW_VALUE_OBJECT, /* its members follow, and then LW_VALUE_END */
    LW_VALUE_ARRAY,  /* likewise */
    LW_VALUE_END,
} lw_value_type;

/* Lasts for one visit. */
typedef struct lw_value {
    lw_value_type type;
    const char *key; /* NULL unless it is a member of an object */
    int64_t integer; /* or 0 and 1 for a bool. A count past INT64_MAX is given as INT64_MAX */
    double real;
    const char *string;
    lw_cell cell;
} lw_value;

typedef struct lw_json lw_json;

/* A writer that passes each value to `visit` or, if that is NULL, makes text. NULL when out of
 * memory. */
LW_API lw_json *lw_json_create(void (*visit)(void *user, const lw_value *value), void *user);
/* Destroys the writer. Returns its text ("" with a visitor) for lw_free, or NULL if memory ran out
 * while it wrote. */
LW_API char *lw_json_finish(lw_json *json);

/* Each writes one value. `key` names a member of an object, and is NULL anywhere else. A request's
 * report is written by lw_json_report, in service.h. */

/* Texts, limits, palette, goals and size. */
LW_API void lw_json_level(lw_json *json, const char *key, const lw_level *level);

/* Each has its type, tick and phase, and of the other fields only those that are set. */
LW_API void lw_json_events(lw_json *json, const char *key, const lw_level *level,
                           const lw_event *events, size_t count);

/* {"goals": whether each is met, "aims": where each command points, "counters": by name} */
LW_API void lw_json_standing(lw_json *json, const char *key, const lw_level *level,
                             const void *state);

/* Every kind, with its glyphs and options. */
LW_API void lw_json_kinds(lw_json *json, const char *key, const lw_registry *registry);

/* {"commands", "ticks", "cells", "intended"}, or null for one with no commands. */
LW_API void lw_json_way(lw_json *json, const char *key, const lw_level *level, const lw_way *way);

/* {"title", "id", "author", "intro", "ending", "chapters": [{"title", "text", "levels": [{"file",
 * "text"}]}]} */
LW_API void lw_json_pack(lw_json *json, const char *key, const lw_pack *pack);

/* {"kind", "variant", "direction", "mark", "cell"} and an actor's "role"; null with no kind. */
LW_API void lw_json_look(lw_json *json, const char *key, lw_look look);

/* {"width", "height", "looks": each different look of a cell's topmost piece, "tiles": an index
 * into them for each cell, row by row, -1 for void, "actors": a look for each, null once gone} */
LW_API void lw_json_board(lw_json *json, const char *key, const lw_level *level, const void *state);

#endif

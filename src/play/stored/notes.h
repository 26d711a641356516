/* The shape that saves and logs share: a "FORMAT: VERSION" line, then "key: value" lines. */
#ifndef LW_PLAY_STORED_NOTES_H
#define LW_PLAY_STORED_NOTES_H

#include "base/memory.h"
#include "base/text.h"

typedef struct lw_notes_format {
    const char *name;   /* the first key */
    const char *called; /* "a playtest log" */
    int version;
    /* A line that starts with '|' arrives with the key "|", and the rest of it untrimmed. */
    lw_status (*read_line)(void *user, lw_span key, lw_span value, lw_error *error);
} lw_notes_format;

/* Gives each failure its line. Text of no size has no lines, and needs no first one. */
lw_status lw_notes_read(const lw_notes_format *format, lw_span text, void *user, lw_error *error);

/* Copies a value, refusing one that would not read back the same. */
lw_status lw_notes_keep(lw_arena *arena, lw_span value, const char **kept, lw_error *error);

/* Splits "NUMBER REST". */
lw_status lw_notes_number(lw_span *value, int64_t *number, lw_error *error);

#endif

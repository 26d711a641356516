/* Godot's values as text: in a resource, and as the plain defaults of a script's variables. */
#ifndef LW_FORMATS_GODOT_SYNTAX_VARIANT_H
#define LW_FORMATS_GODOT_SYNTAX_VARIANT_H

#include "formats/mapping/linked_files.h"

typedef enum lw_variant_type {
    LW_VARIANT_OTHER, /* a colour, say, or an expression in a script */
    LW_VARIANT_NULL,
    LW_VARIANT_BOOL,
    LW_VARIANT_NUMBER,
    LW_VARIANT_STRING,
    LW_VARIANT_VECTOR,
    LW_VARIANT_LIST,
    LW_VARIANT_DICTIONARY, /* keys and values take turns */
    LW_VARIANT_EXTERNAL,   /* `text` is its id */
    LW_VARIANT_INTERNAL,   /* likewise */
    LW_VARIANT_PRELOAD,    /* `text` is its path */
} lw_variant_type;

enum {
    LW_SPELT_REAL = 1 << 0,   /* 1.0, Vector2 */
    LW_SPELT_NAME = 1 << 1,   /* &"text" */
    LW_SPELT_FLAT = 1 << 2,   /* the vectors of a packed array, with no constructor */
    LW_SPELT_BASE64 = 1 << 3, /* a list whose items have no text in the file */
    LW_SPELT_NODE_PATH = 1 << 4,
    LW_SPELT_ROW = 1 << 5,     /* a dictionary whose keys are columns, named in any letter case */
    LW_SPELT_VECTOR3 = 1 << 6, /* a list of its three numbers */
};

typedef struct lw_variant {
    uint8_t type, spelling;
    uint32_t count;
    lw_span source;
    struct lw_variant *next;
    union {
        double number;
        struct {
            double x, y;
        };
        const char *text;
        struct {
            struct lw_variant *first;
            const char *close; /* the bracket after the last item */
        };
    };
} lw_variant;

typedef struct lw_scanner {
    const char *at, *end;
    lw_arena *arena;
    lw_error *error;
    int depth;
    /* Set only for GDScript. Gives a constant's value, or leaves it LW_VARIANT_OTHER. */
    lw_status (*constant)(void *user, lw_span name, lw_variant *value);
    /* Told the id of each internal resource that is referred to. May be NULL. */
    lw_status (*refers)(void *user, const char *id);
    void *user;
} lw_scanner;

/* Takes the rest of the line, and gives it without its line end. */
lw_span lw_scan_line(lw_scanner *in);
/* Passes over white space and comments, and returns the next byte, or 0 at the end. */
char lw_scan_peek(lw_scanner *in);
bool lw_scan_take(lw_scanner *in, char mark);
lw_status lw_scan_expect(lw_scanner *in, char mark);
/* An identifier, or nothing. */
lw_span lw_scan_word(lw_scanner *in);
/* After a failure, `in->at` is at the fault and the value is LW_VARIANT_OTHER. */
lw_status lw_scan_variant(lw_scanner *in, lw_variant *value);

/* The text of a string that starts at `in->at`. */
lw_status lw_scan_string(lw_scanner *in, const char **text);
void lw_write_string(lw_buffer *out, lw_span text);

/* Whether a number is whole and of a size that levels can use. */
bool lw_whole_number(double number, int64_t *whole);

/* Two numbers: a vector, [3, 4], {"x": 3, "y": 4} or "3,4". All but a vector have `parts`. */
typedef struct lw_position {
    double x, y;
    lw_span parts[2]; /* the text of each number */
} lw_position;

bool lw_variant_position(const lw_variant *value, lw_position *position);

/* The value under a string key, or NULL. A list's keys are its indices, and also x, y and z. */
const lw_variant *lw_variant_member(const lw_variant *holder, lw_span key);

#endif

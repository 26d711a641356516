/* The files that a level refers to, each read and parsed once. */
#ifndef LW_FORMATS_MAPPING_NEIGHBOURS_H
#define LW_FORMATS_MAPPING_NEIGHBOURS_H

#include "formats/mapping/canvas.h"

typedef struct lw_neighbour_file {
    const char *path;
    lw_span text; /* `at` is NULL for a file that is not there */
    /* What it has been parsed as, if anything. */
    struct lw_script *script;
    struct lw_tres *resource;
    struct lw_element *element;
    struct lw_tiles *tilesets; /* of a template */
    struct lw_neighbour_file *next;
} lw_neighbour_file;

typedef struct lw_neighbours {
    const lw_source *source;
    lw_error *error;
    lw_arena arena; /* for all that is parsed from them, too */
    lw_neighbour_file *first;
    size_t count, bytes;
} lw_neighbours;

lw_neighbours lw_neighbours_of(const lw_source *source, lw_error *error);
/* Gives back `status`, but as a refusal if it was LW_MAX_PARSED_BYTES that stopped the work. */
lw_status lw_neighbours_verdict(const lw_neighbours *files, lw_status status);

/* `path` is as written in the file `from`, which is NULL for the level itself. */
lw_status lw_neighbour_open(lw_neighbours *files, const char *from, const char *path,
                            lw_neighbour_file **file);

/* Refuses a file past LW_MAX_FOREIGN_BYTES, and drops a byte-order mark. */
lw_status lw_source_text(const lw_source *source, lw_span *text, lw_error *error);

/* Whether the first thing in a file, after any blanks and ';' comments, is `start`. */
bool lw_source_starts(const lw_source *source, const char *start);

/* The line end that a text uses first: LF if it has none. */
const char *lw_line_end_of(lw_span text);

/* What follows the last '/', and that without its extension. */
const char *lw_file_name(const char *path);
lw_span lw_file_stem(const char *path);

/* Gives a failure the line and column of `at` in `text`, if it lies there. */
lw_status lw_locate_in(lw_status status, lw_error *error, lw_span text, const char *at);

/* Puts "CONTEXT: " before a failure's message. */
lw_status lw_explain(lw_status status, lw_error *error, const char *format, ...) LW_PRINTF(3, 4);

/* Moves a failure's line into its message, after the name of the file that it is in. */
lw_status lw_blame_file(lw_status status, lw_error *error, const char *path);

#endif

/* The files that a level refers to, each read and parsed once. */
#ifndef LW_FORMATS_MAPPING_LINKED_FILES_H
#define LW_FORMATS_MAPPING_LINKED_FILES_H

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "loopwright/formats.h"

typedef struct lw_linked_file {
    const char *path;
    lw_span text; /* `at` is NULL for a file that is not there */
    /* What it has been parsed as, if anything. */
    struct lw_script *script;
    struct lw_tres *resource;
    struct lw_element *element;
    struct lw_map_tileset *tilesets; /* of a template */
    struct lw_linked_file *next;
} lw_linked_file;

typedef struct lw_linked_files {
    const lw_source *source;
    lw_error *error;
    lw_arena arena; /* for all that is parsed from them, too */
    lw_linked_file *first;
    size_t count, bytes;
} lw_linked_files;

lw_linked_files lw_linked_files_of(const lw_source *source, lw_error *error);
/* Gives back `status`, but as a refusal if it was LW_MAX_PARSED_BYTES that stopped the work. */
lw_status lw_linked_files_verdict(const lw_linked_files *files, lw_status status);

/* `path` is as written in the file `from`, which is NULL for the level itself. */
lw_status lw_linked_file_open(lw_linked_files *files, const char *from, const char *path,
                              lw_linked_file **file);

/* Refuses a file past LW_MAX_FOREIGN_BYTES, and drops a byte-order mark. */
lw_status lw_source_text(const lw_source *source, lw_span *text, lw_error *error);

/* Tells the host one line at once. */
void lw_source_note(const lw_source *source, const char *format, ...) LW_PRINTF(2, 3);

/* Whether the first thing in a file, after any blanks and ';' comments, is `start`. */
bool lw_source_starts(const lw_source *source, const char *start);

/* Gives a failure the line and column of `at` in `text`, if it lies there. */
lw_status lw_locate_in(lw_status status, lw_error *error, lw_span text, const char *at);

#endif

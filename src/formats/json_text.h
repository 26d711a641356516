/* JSON files of other tools, within our limits. */
#ifndef LW_FORMATS_JSON_TEXT_H
#define LW_FORMATS_JSON_TEXT_H

#include "formats/mapping/linked_files.h"

#include <jansson.h>

enum { LW_SCALAR_SIZE = 40 };

/* An object, for json_decref. The memory that it takes is charged to `account`. */
lw_status lw_json_load(lw_span text, lw_arena *account, json_t **json, lw_error *error);

/* Writes `json`, which was read from `was` and then changed, so that all that is the same keeps its
 * bytes. Items of a list are told apart by their "id" or "name", and a new one is laid out as the
 * last was. With no `was`, it is indented, with each list of numbers on one line. */
void lw_json_rewrite(lw_span was, const json_t *json, lw_buffer *out);

/* A string, number or boolean as text, which may be in `text`; NULL for anything else. */
const char *lw_json_scalar(const json_t *value, char text[LW_SCALAR_SIZE]);

/* A member that is a string, or else "". */
const char *lw_json_text(const json_t *object, const char *key);

/* An integer if it is whole. */
json_t *lw_json_number(double number);

#endif

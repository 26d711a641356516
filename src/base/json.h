/* Writes the JSON of every report, once, for all front ends. Start from {0}; finish with
 * lw_buffer_take(&json.out). `key` names a member of an object, and is NULL anywhere else. */
#ifndef LW_BASE_JSON_H
#define LW_BASE_JSON_H

#include "base/buffer.h"
#include "loopwright/json.h"

struct lw_json {
    lw_buffer out;
    bool needs_comma;
    void (*visit)(void *user, const lw_value *value); /* if set, no text is made */
    void *user;
};

void lw_json_object(lw_json *json, const char *key);
void lw_json_end_object(lw_json *json);
void lw_json_array(lw_json *json, const char *key);
void lw_json_end_array(lw_json *json);

/* NULL is written as null. '<' is escaped, so the result is safe inside a script element. */
void lw_json_string(lw_json *json, const char *key, const char *text);
void lw_json_int(lw_json *json, const char *key, int64_t number);
void lw_json_uint(lw_json *json, const char *key, uint64_t number);
/* A negative number, such as LW_UNLIMITED, is written as null. */
void lw_json_int_or_null(lw_json *json, const char *key, int64_t number);
void lw_json_real(lw_json *json, const char *key, double number);
void lw_json_bool(lw_json *json, const char *key, bool value);
void lw_json_null(lw_json *json, const char *key);
/* Text that is already JSON, which a visitor cannot take. NULL counts as a failed allocation. */
void lw_json_raw(lw_json *json, const char *key, const char *text);

/* [x, y], or null for LW_NOWHERE. */
void lw_json_cell(lw_json *json, const char *key, lw_cell cell);
void lw_json_cells(lw_json *json, const char *key, const lw_cell *cells, size_t count);
/* {"code", "line", "column", "message"} */
void lw_json_error(lw_json *json, const char *key, const lw_error *error);

#endif

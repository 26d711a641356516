#include "base/json.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void add_quoted(lw_buffer *out, const char *text) {
    lw_buffer_text(out, "\"");
    const char *plain = text;
    lw_span rest = lw_span_of(text);
    while (rest.size) {
        const char *start = rest.at;
        int32_t c = lw_next_character(&rest);
        if (c != '"' && c != '\\' && c != '<' && !lw_is_control(c)) {
            continue;
        }
        lw_buffer_add(out, plain, (size_t)(start - plain));
        plain = rest.at;
        if (c == '"' || c == '\\' || c == '\n') {
            lw_buffer_format(out, "\\%c", c == '\n' ? 'n' : c);
        } else {
            lw_buffer_format(out, "\\u%04x", c < 0 ? 0xfffdU : (unsigned)c);
        }
    }
    lw_buffer_add(out, plain, (size_t)(rest.at - plain));
    lw_buffer_text(out, "\"");
}

static lw_buffer *begin_value(lw_json *json, const char *key) {
    if (json->needs_comma) {
        lw_buffer_text(&json->out, ",");
    }
    if (key) {
        add_quoted(&json->out, key);
        lw_buffer_text(&json->out, ":");
    }
    json->needs_comma = true;
    return &json->out;
}

lw_json *lw_json_create(void (*visit)(void *user, const lw_value *value), void *user) {
    return lw_duplicate(&(lw_json){.visit = visit, .user = user}, sizeof(lw_json));
}

char *lw_json_finish(lw_json *json) {
    char *text = lw_buffer_take(&json->out);
    free(json);
    return text;
}

static bool visited(const lw_json *json, lw_value value) {
    if (json->visit) {
        json->visit(json->user, &value);
    }
    return json->visit;
}

void lw_json_raw(lw_json *json, const char *key, const char *text) {
    json->out.failed |= !text || json->visit;
    lw_buffer_text(begin_value(json, key), text ? text : "");
}

static void open_group(lw_json *json, const char *key, lw_value_type type, const char *bracket) {
    if (!visited(json, (lw_value){.type = type, .key = key})) {
        lw_json_raw(json, key, bracket);
        json->needs_comma = false;
    }
}

static void close_group(lw_json *json, const char *bracket) {
    if (!visited(json, (lw_value){.type = LW_VALUE_END})) {
        lw_buffer_text(&json->out, bracket);
        json->needs_comma = true;
    }
}

void lw_json_object(lw_json *json, const char *key) {
    open_group(json, key, LW_VALUE_OBJECT, "{");
}

void lw_json_end_object(lw_json *json) {
    close_group(json, "}");
}

void lw_json_array(lw_json *json, const char *key) {
    open_group(json, key, LW_VALUE_ARRAY, "[");
}

void lw_json_end_array(lw_json *json) {
    close_group(json, "]");
}

void lw_json_null(lw_json *json, const char *key) {
    if (!visited(json, (lw_value){.type = LW_VALUE_NULL, .key = key})) {
        lw_json_raw(json, key, "null");
    }
}

void lw_json_string(lw_json *json, const char *key, const char *text) {
    if (!text) {
        lw_json_null(json, key);
    } else if (!visited(json, (lw_value){.type = LW_VALUE_STRING, .key = key, .string = text})) {
        add_quoted(begin_value(json, key), text);
    }
}

void lw_json_int(lw_json *json, const char *key, int64_t number) {
    if (!visited(json, (lw_value){.type = LW_VALUE_INTEGER, .key = key, .integer = number})) {
        lw_buffer_format(begin_value(json, key), "%" PRId64, number);
    }
}

void lw_json_uint(lw_json *json, const char *key, uint64_t number) {
    if (json->visit) {
        lw_json_int(json, key, (int64_t)LW_MIN(number, (uint64_t)INT64_MAX));
    } else {
        lw_buffer_format(begin_value(json, key), "%" PRIu64, number);
    }
}

void lw_json_int_or_null(lw_json *json, const char *key, int64_t number) {
    if (number < 0) {
        lw_json_null(json, key);
    } else {
        lw_json_int(json, key, number);
    }
}

void lw_json_real(lw_json *json, const char *key, double number) {
    char text[32];
    snprintf(text, sizeof text, "%.6g", number);
    if (!isfinite(number)) {
        lw_json_null(json, key);
    } else if (json->visit) {
        visited(json, (lw_value){.type = LW_VALUE_REAL, .key = key, .real = strtod(text, NULL)});
    } else {
        /* A host may have set a locale with a decimal comma. */
        for (char *c = text; *c; c++) {
            *c = (char)(*c == ',' ? '.' : *c);
        }
        lw_json_raw(json, key, text);
    }
}

void lw_json_bool(lw_json *json, const char *key, bool value) {
    if (!visited(json, (lw_value){.type = LW_VALUE_BOOL, .key = key, .integer = value})) {
        lw_json_raw(json, key, value ? "true" : "false");
    }
}

void lw_json_cell(lw_json *json, const char *key, lw_cell cell) {
    if (lw_same_cell(cell, LW_NOWHERE)) {
        lw_json_null(json, key);
    } else if (!visited(json, (lw_value){.type = LW_VALUE_CELL, .key = key, .cell = cell})) {
        lw_buffer_format(begin_value(json, key), "[%d,%d]", cell.x, cell.y);
    }
}

void lw_json_cells(lw_json *json, const char *key, const lw_cell *cells, size_t count) {
    lw_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        lw_json_cell(json, NULL, cells[i]);
    }
    lw_json_end_array(json);
}

void lw_json_error(lw_json *json, const char *key, const lw_error *error) {
    static const char *const codes[] = {
        [LW_E_NONE] = "none",
        [LW_E_MEMORY] = "memory",
        [LW_E_TIMEOUT] = "timeout",
        [LW_E_CANCELLED] = "cancelled",
        [LW_E_GAVE_UP] = "gave_up",
        [LW_E_ARGUMENT] = "argument",
        [LW_E_ENCODING] = "encoding",
        [LW_E_SYNTAX] = "syntax",
        [LW_E_UNKNOWN_NAME] = "unknown_name",
        [LW_E_BAD_VALUE] = "bad_value",
        [LW_E_MISSING] = "missing",
        [LW_E_DUPLICATE] = "duplicate",
        [LW_E_TOO_LARGE] = "too_large",
        [LW_E_UNSUPPORTED] = "unsupported",
        [LW_E_FILE] = "file",
        [LW_E_RULES] = "rules",
    };
    lw_json_object(json, key);
    lw_json_string(json, "code", codes[error->code]);
    lw_json_int(json, "line", error->line);
    lw_json_int(json, "column", error->column);
    lw_json_string(json, "message", error->message);
    lw_json_end_object(json);
}

#include "json_text.h"

#include "formats/godot/syntax/variant.h"

#include <stdio.h>
#include <string.h>

/* jansson has no limits of its own, so the text is sized up before it is parsed. */
static lw_status survey(lw_span text, lw_arena *account, lw_error *error) {
    /* What jansson allocates for the value or key that each mark stands for. */
    static const uint8_t costs[UINT8_MAX + 1] = {
        ['{'] = 224, ['['] = 160, [':'] = 80, [','] = 48, ['"'] = 16};
    uint64_t size = 0;
    int depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.at[i];
        if (in_string) {
            i += c == '\\';
            in_string = c != '"';
            continue;
        }
        in_string = c == '"';
        size += costs[(uint8_t)c];
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth > LW_MAX_NESTING) {
            lw_status status = lw_fail(error, LW_E_TOO_LARGE, "values are nested more than %d deep",
                                       LW_MAX_NESTING);
            return lw_locate_in(status, error, text, text.at + i);
        }
    }
    return lw_arena_charge(account, size) ? LW_OK : lw_fail_memory(error);
}

lw_status lw_json_load(lw_span text, lw_arena *account, json_t **json, lw_error *error) {
    json_error_t fault;
    *json = NULL;
    LW_TRY(survey(text, account, error));
    *json = json_loadb(text.at, text.size, 0, &fault);
    /* jansson says nothing of most failed allocations. */
    if (!*json && (!*fault.text || json_error_code(&fault) == json_error_out_of_memory)) {
        return lw_fail_memory(error);
    }
    if (!*json) {
        return lw_fail_at(error, LW_E_SYNTAX, LW_MAX(fault.line, 1), LW_MAX(fault.column, 1),
                          "this JSON cannot be read: %s", fault.text);
    }
    if (!json_is_object(*json)) {
        json_decref(*json);
        *json = NULL;
        return lw_fail_at(error, LW_E_SYNTAX, 1, 1, "this JSON should start with '{'");
    }
    return LW_OK;
}

/* The fewest digits that read back as the same number. */
static const char *real_text(const json_t *value, char text[LW_SCALAR_SIZE]) {
    for (int digits = 15; digits <= 17; digits++) {
        size_t size = json_dumpb(value, text, LW_SCALAR_SIZE - 1,
                                 JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        text[LW_MIN(size, (size_t)LW_SCALAR_SIZE - 1)] = 0;
        json_t *again = json_loads(text, JSON_DECODE_ANY, NULL);
        bool is_exact = json_equal(value, again);
        json_decref(again);
        if (is_exact) {
            break;
        }
    }
    return text;
}

const char *lw_json_scalar(const json_t *value, char text[LW_SCALAR_SIZE]) {
    int64_t whole = json_integer_value(value);
    if (json_is_integer(value) ||
        (json_is_real(value) && lw_whole_number(json_real_value(value), &whole))) {
        snprintf(text, LW_SCALAR_SIZE, "%lld", (long long)whole);
        return text;
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    return json_is_real(value) ? real_text(value, text) : json_string_value(value);
}

const char *lw_json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *lw_json_number(double number) {
    int64_t whole;
    return lw_whole_number(number, &whole) ? json_integer(whole) : json_real(number);
}

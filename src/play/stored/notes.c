#include "play/stored/notes.h"

#include "loopwright/pack.h"

#include <string.h>

#define LARGEST_NUMBER (INT64_C(1) << 48) /* sums of them cannot overflow */

static lw_status read_version(const lw_notes_format *format, lw_span key, lw_span value,
                              lw_error *error) {
    int64_t version;
    if (!lw_span_is(key, format->name) || !lw_span_number(value, 1, INT32_MAX, &version)) {
        return lw_fail(error, LW_E_SYNTAX, "this is not %s, which begins with '%s: %d'",
                       format->called, format->name, format->version);
    }
    if (version > format->version) {
        return lw_fail(error, LW_E_UNSUPPORTED, "this is %s from a newer version of Loopwright",
                       format->called);
    }
    return LW_OK;
}

lw_status lw_notes_read(const lw_notes_format *format, lw_span text, void *user, lw_error *error) {
    if (text.size > LW_MAX_PACK_TEXT) {
        return lw_fail(error, LW_E_TOO_LARGE, "%s may have at most %u MB", format->called,
                       LW_MAX_PACK_TEXT >> 20);
    }
    if (!text.size) {
        return LW_OK;
    }
    LW_TRY(lw_span_as_text(&text, error));
    bool begun = false;
    lw_span line;
    for (int number = 1; lw_next_line(&text, &line); number++) {
        lw_span key = lw_span_trim(line), value = lw_span_of("");
        if (!key.size || key.at[0] == ';') {
            continue;
        }
        if (key.at[0] == '|') {
            lw_span_split(line, '|', &key, &value);
            key = lw_span_of("|");
        } else if (lw_span_split(line, ':', &key, &value)) {
            key = lw_span_trim(key);
            value = lw_span_trim(value);
        }
        lw_status status = begun ? format->read_line(user, key, value, error)
                                 : read_version(format, key, value, error);
        LW_TRY(lw_locate(status, error, number, 0));
        begun = true;
    }
    return begun ? LW_OK : read_version(format, text, text, error);
}

lw_status lw_notes_keep(lw_arena *arena, lw_span value, const char **kept, lw_error *error) {
    value = lw_span_trim(value);
    for (lw_span rest = value; rest.size;) {
        int32_t character = lw_next_character(&rest);
        if (character < 0 || (lw_is_control(character) && character != '\t')) {
            return lw_fail(error, LW_E_BAD_VALUE, "'%.*s' is not one line of text",
                           LW_SHOWN(value));
        }
    }
    const char *copy = lw_arena_text(arena, value.at, value.size);
    if (!copy) {
        return lw_fail_memory(error);
    }
    *kept = copy;
    return LW_OK;
}

lw_status lw_notes_number(lw_span *value, int64_t *number, lw_error *error) {
    lw_span word = lw_span_of("");
    if (!lw_next_word(value, &word) || !lw_span_number(word, 0, LARGEST_NUMBER, number)) {
        return lw_fail(error, LW_E_BAD_VALUE, "expected a whole number, not '%.*s'",
                       LW_SHOWN(word));
    }
    return LW_OK;
}

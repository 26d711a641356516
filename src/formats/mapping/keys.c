#include "formats/mapping/keys.h"

#include "loopwright/level.h"

#include <string.h>

const char *lw_key_default(const char *key) {
    static const char *const defaults[][2] = {
        {"mode", "loop"}, {"loop", "4"}, {"budget", "none"}, {"ticks", "none"}};
    for (size_t i = 0; i < LW_COUNT_OF(defaults); i++) {
        if (strcmp(key, defaults[i][0]) == 0) {
            return defaults[i][1];
        }
    }
    return "";
}

const char *lw_key_named(lw_span name) {
    const char *key;
    bool repeats;
    return lw_key_lookup(name, &key, &repeats, NULL) == LW_OK ? key : NULL;
}

bool lw_key_repeats(const char *key) {
    bool repeats = false;
    lw_key_lookup(lw_span_of(key), &key, &repeats, NULL);
    return repeats;
}

bool lw_key_is_prose(const char *key) {
    return strcmp(key, "name") == 0 || strcmp(key, "author") == 0 || strcmp(key, "hint") == 0 ||
           strcmp(key, "point") == 0;
}

char *lw_key_values(const lw_draft *draft, const char *key) {
    lw_buffer values = {0};
    const char *value;
    for (int i = 0; (value = lw_draft_get(draft, key, i)); i++) {
        lw_buffer_format(&values, "%s%s", i ? "\n" : "", value);
    }
    return lw_buffer_take(&values);
}

static bool next_value(lw_span *rest, lw_span *value) {
    while (lw_next_line(rest, value)) {
        *value = lw_span_trim(*value);
        if (value->size) {
            return true;
        }
    }
    return false;
}

static bool same_setting(const char *fallback, lw_span a, lw_span b) {
    int64_t x;
    int64_t y;
    a = a.size ? a : lw_span_of(fallback);
    b = b.size ? b : lw_span_of(fallback);
    if (lw_span_number(a, 0, INT64_MAX, &x) && lw_span_number(b, 0, INT64_MAX, &y)) {
        return x == y;
    }
    char word[16] = {0};
    memcpy(word, a.at, LW_MIN(a.size, sizeof word - 1));
    return lw_span_is(b, word);
}

bool lw_key_holds(const lw_draft *draft, const char *key, const char *values) {
    lw_span rest = lw_span_of(values);
    const char *held = lw_draft_get(draft, key, 0);
    if (*lw_key_default(key)) {
        return same_setting(lw_key_default(key), lw_span_of(held ? held : ""), lw_span_trim(rest));
    }
    lw_span value;
    for (int i = 1; held; held = lw_draft_get(draft, key, i++)) {
        if (*held && !(next_value(&rest, &value) && lw_span_equals(value, held))) {
            return false;
        }
    }
    return !next_value(&rest, &value);
}

lw_status lw_key_assign(lw_draft *draft, const char *key, const char *values, lw_error *error) {
    if (lw_key_holds(draft, key, values)) {
        return LW_OK;
    }
    const char *fallback = lw_key_default(key);
    if (*fallback && same_setting(fallback, lw_span_of(""), lw_span_trim(lw_span_of(values)))) {
        return lw_draft_set(draft, key, NULL, error);
    }
    bool repeats = lw_key_repeats(key);
    lw_buffer text = {0};
    lw_status status = LW_OK;
    if (repeats) {
        status = lw_draft_set(draft, key, NULL, error);
    }
    /* A key that is given once holds one line, so a hint of several is run together. */
    for (lw_span rest = lw_span_of(values), value; status == LW_OK && next_value(&rest, &value);) {
        text.size = repeats ? 0 : text.size;
        lw_buffer_text(&text, text.size ? " " : "");
        lw_buffer_add(&text, value.at, value.size);
        if (text.failed) {
            status = lw_fail_memory(error);
        } else if (repeats) {
            status = lw_draft_add(draft, key, text.text, error);
        }
    }
    if (status == LW_OK && !repeats) {
        status = lw_draft_set(draft, key, text.text, error);
    }
    lw_buffer_release(&text);
    return status;
}

/* `key` may be NULL. */
static lw_status load_without(const lw_draft *draft, const char *key, lw_error *fault) {
    lw_draft *copy = lw_draft_copy(draft);
    lw_level *level = NULL;
    *fault = (lw_error){0};
    lw_status status = !copy ? LW_STOPPED : key ? lw_draft_set(copy, key, NULL, fault) : LW_OK;
    status = status == LW_OK ? lw_level_create(copy, &level, fault) : status;
    lw_level_destroy(level);
    lw_draft_destroy(copy);
    return status;
}

lw_status lw_key_to_blame(const lw_draft *draft, const char **key, lw_error *error) {
    lw_error fault;
    lw_status status = load_without(draft, NULL, &fault);
    *key = NULL;
    /* Last first, since a solution is wrong only by the commands that come before it. */
    for (int i = lw_draft_entry_count(draft); status == LW_INVALID && !*key && i-- > 0;) {
        const char *suspect = lw_draft_entry_key(draft, i);
        lw_error other;
        if (i + 1 < lw_draft_entry_count(draft) && suspect == lw_draft_entry_key(draft, i + 1)) {
            continue;
        }
        if (load_without(draft, suspect, &other) == LW_STOPPED) {
            return lw_fail_memory(error);
        }
        *key = strcmp(other.message, fault.message) != 0 ? suspect : NULL;
    }
    return status == LW_STOPPED ? lw_fail_memory(error) : LW_OK;
}

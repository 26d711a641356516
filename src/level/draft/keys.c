/* The lines above a draft's map. */
#include "level/draft/draft_data.h"

#include <string.h>

static const struct {
    const char *name;
    bool repeats;
} keys[] = {
    {"name", false},    {"author", false}, {"hint", false},     {"point", false},
    {"mode", false},    {"loop", false},   {"commands", false}, {"budget", false},
    {"ticks", false},   {"goal", false},   {"solution", true},  {"routes", false},
    {"requires", true}, {"locked", false}, {"slots", false},    {"stock", false},
};

const char *lw_key_at(int index) {
    return (size_t)index < LW_COUNT_OF(keys) ? keys[index].name : NULL;
}

lw_status lw_key_lookup(lw_span name, const char **key, bool *repeats, lw_error *error) {
    for (size_t i = 0; i < LW_COUNT_OF(keys); i++) {
        if (lw_span_is(name, keys[i].name)) {
            *key = keys[i].name;
            *repeats = keys[i].repeats;
            return LW_OK;
        }
    }
    lw_guess guess = lw_guess_for(name);
    for (size_t i = 0; i < LW_COUNT_OF(keys); i++) {
        lw_guess_offer(&guess, keys[i].name);
    }
    lw_guess_offer(&guess, "map");
    lw_guess_offer(&guess, "legend");
    return lw_fail(error, LW_E_UNKNOWN_NAME, "unknown key '%.*s'%s", LW_SHOWN(name),
                   *guess.advice ? guess.advice : "; to keep it as a comment, start it with ';'");
}

static bool has_key(const lw_entry *entry, const char *key) {
    return entry->key && (!key || strcmp(entry->key, key) == 0);
}

const lw_entry *lw_draft_entry(const lw_draft *draft, const char *key, int index) {
    for (size_t i = 0; i < draft->entry_count; i++) {
        if (has_key(&draft->entries[i], key) && index-- == 0) {
            return &draft->entries[i];
        }
    }
    return NULL;
}

const char *lw_draft_get(const lw_draft *draft, const char *key, int index) {
    const lw_entry *entry = lw_draft_entry(draft, key, index);
    return entry ? entry->value : NULL;
}

int lw_draft_entry_count(const lw_draft *draft) {
    int count = 0;
    for (size_t i = 0; i < draft->entry_count; i++) {
        count += draft->entries[i].key != NULL;
    }
    return count;
}

const char *lw_draft_entry_key(const lw_draft *draft, int index) {
    const lw_entry *entry = lw_draft_entry(draft, NULL, index);
    return entry ? entry->key : NULL;
}

const char *lw_draft_entry_value(const lw_draft *draft, int index) {
    return lw_draft_get(draft, NULL, index);
}

lw_status lw_draft_insert_entry(lw_draft *draft, size_t at, const char *key, lw_span value,
                                lw_error *error) {
    if (draft->entry_count >= LW_MAX_HEADER_LINES) {
        return lw_fail(error, LW_E_TOO_LARGE, "a level has at most %d lines above its map",
                       LW_MAX_HEADER_LINES);
    }
    const char *text = lw_arena_text(&draft->arena, value.at, value.size);
    if (!text || !LW_RESERVE(draft->entries, draft->entry_capacity, draft->entry_count + 1)) {
        return lw_fail_memory(error);
    }
    lw_entry *entry = &draft->entries[at];
    memmove(entry + 1, entry, (draft->entry_count++ - at) * sizeof *entry);
    *entry = (lw_entry){.key = key, .value = text};
    return LW_OK;
}

/* Just after the last line with this key, or else with any key, or else at the end. */
static size_t place_for(const lw_draft *draft, const char *key) {
    for (size_t i = draft->entry_count; i > 0; i--) {
        if (has_key(&draft->entries[i - 1], key)) {
            return i;
        }
    }
    return key ? place_for(draft, NULL) : draft->entry_count;
}

static lw_status add_line(lw_draft *draft, size_t at, const char *key, const char *value,
                          lw_error *error) {
    lw_span text = lw_span_trim(lw_span_of(value));
    LW_TRY(lw_locate(lw_span_as_text(&text, error), error, 0, 0));
    if (memchr(text.at, '\n', text.size) || memchr(text.at, '\r', text.size)) {
        return lw_fail(error, LW_E_BAD_VALUE, "'%s' must fit on one line", key);
    }
    return lw_draft_insert_entry(draft, at, key, text, error);
}

lw_status lw_draft_set(lw_draft *draft, const char *key, const char *value, lw_error *error) {
    bool repeats;
    LW_TRY(lw_key_lookup(lw_span_of(key), &key, &repeats, error));
    size_t added = SIZE_MAX;
    if (value) {
        added = place_for(draft, key);
        LW_TRY(add_line(draft, added, key, value, error));
    }
    size_t kept = 0;
    for (size_t i = 0; i < draft->entry_count; i++) {
        if (i == added || !has_key(&draft->entries[i], key)) {
            draft->entries[kept++] = draft->entries[i];
        }
    }
    draft->entry_count = kept;
    return LW_OK;
}

lw_status lw_draft_add(lw_draft *draft, const char *key, const char *value, lw_error *error) {
    bool repeats = false;
    LW_TRY(lw_key_lookup(lw_span_of(key), &key, &repeats, error));
    if (!repeats && lw_draft_entry(draft, key, 0)) {
        return lw_fail(error, LW_E_DUPLICATE, "'%s' can be given only once", key);
    }
    return add_line(draft, place_for(draft, key), key, value, error);
}

lw_status lw_draft_unset(lw_draft *draft, const char *key, int index, lw_error *error) {
    bool repeats;
    LW_TRY(lw_key_lookup(lw_span_of(key), &key, &repeats, error));
    const lw_entry *entry = lw_draft_entry(draft, key, index);
    if (!entry) {
        return lw_fail(error, LW_E_ARGUMENT, "'%s' has no value %d", key, index);
    }
    size_t at = (size_t)(entry - draft->entries);
    memmove(draft->entries + at, entry + 1, (--draft->entry_count - at) * sizeof *entry);
    return LW_OK;
}

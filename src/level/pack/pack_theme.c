/* The lines of a pack that make its theme, and the files that they name. What the lines mean is for
 * src/draw/theme to say. */
#include "base/buffer.h"
#include "base/memory.h"
#include "level/pack/pack.h"

#include <stdlib.h>
#include <string.h>

const lw_theme_key lw_theme_keys[LW_THEME_KEYS] = {
    {"sheet", "art/sprites.svg", .names_file = true},
    {"sprite", "player = art/hero.png", .has_subject = true, .names_file = true},
    {"name", "enemy = wasp", .has_subject = true},
    {"colour", "background = #102030", .has_subject = true},
    {"picture", "art/title.png", .names_file = true},
    {"sound", "win = sounds/win.wav", .has_subject = true, .names_file = true},
    {"music", "sounds/music.ogg", .names_file = true},
};

const lw_theme_key *lw_theme_key_named(lw_span name) {
    for (int i = 0; i < LW_THEME_KEYS; i++) {
        if (lw_span_is(lw_span_is(name, "color") ? lw_span_of("colour") : name,
                       lw_theme_keys[i].name)) {
            return &lw_theme_keys[i];
        }
    }
    return NULL;
}

lw_theme_line lw_pack_theme_line(const lw_pack *pack, int number) {
    return (size_t)number < pack->theme_count ? pack->theme[number].shown : (lw_theme_line){0};
}

/* Splits `art/tiles.png x=16 y=0`, where the name may be in quotes. */
static void split_options(lw_span *value, lw_span *options) {
    lw_span before, after;
    if (lw_span_split(*value, '"', &before, &after) && !before.size &&
        lw_span_split(after, '"', value, options)) {
        return;
    }
    if (lw_span_split(*value, '=', &before, &after)) {
        before = lw_span_trim(before);
        while (before.size && (uint8_t)before.at[before.size - 1] > ' ') {
            before.size--;
        }
        *options = (lw_span){before.at + before.size, value->size - before.size};
        *value = before;
    }
}

/* Options that begin otherwise would be read back as part of the file's name. */
static bool begins_with_an_option(lw_span options) {
    lw_span name, rest;
    return lw_span_split(options, '=', &name, &rest) && lw_next_word(&name, &rest) &&
           rest.at == options.at && !lw_span_trim(name).size;
}

static void make_lower_case(char *text) {
    for (; *text; text++) {
        *text = (char)(*text >= 'A' && *text <= 'Z' ? *text + ' ' : *text);
    }
}

/* The subject, value and options go one after another in `made->text`. */
static lw_status make_line(const lw_theme_key *key, lw_span subject, lw_span value,
                           lw_stored_theme_line *made, lw_error *error) {
    lw_span options = {"", 0};
    if (key->names_file) {
        split_options(&value, &options);
    }
    lw_span parts[] = {subject, lw_span_trim(value), lw_span_trim(options)};
    lw_buffer text = {0};
    for (size_t i = 0; i < LW_COUNT_OF(parts); i++) {
        lw_buffer_add(&text, parts[i].at, parts[i].size);
        lw_buffer_add(&text, "", 1);
    }
    made->text = lw_buffer_take(&text);
    if (!made->text) {
        return lw_fail_memory(error);
    }
    char *shown = made->text + subject.size + 1;
    make_lower_case(made->text);
    bool is_file = key->names_file && !lw_span_is(parts[1], "none");
    made->shown =
        (lw_theme_line){key->name, made->text, shown, shown + parts[1].size + 1, is_file, 0};
    if (key->has_subject != !!subject.size || !*shown || strpbrk(made->text, " \t=:\r\n") ||
        strpbrk(shown, is_file ? "\r\n\"" : "\r\n") || strpbrk(made->shown.options, "\r\n") ||
        (parts[2].size && !begins_with_an_option(parts[2]))) {
        return lw_fail(error, LW_E_SYNTAX, "expected a line such as '%s: %s'", key->name,
                       key->example);
    }
    return is_file ? lw_pack_tidy_file_name(shown, error) : LW_OK;
}

static size_t find_line(const lw_pack *pack, const lw_theme_key *key, lw_span subject) {
    size_t place = 0;
    while (place < pack->theme_count && (pack->theme[place].shown.key != key->name ||
                                         !lw_span_is(subject, pack->theme[place].shown.subject))) {
        place++;
    }
    return place;
}

static lw_status put_line(lw_pack *pack, size_t place, const lw_theme_key *key, lw_span subject,
                          lw_span value, lw_error *error) {
    if (place == LW_MAX_THEME_LINES) {
        return lw_fail(error, LW_E_TOO_LARGE, "a theme has at most %d lines", LW_MAX_THEME_LINES);
    }
    if (!LW_RESERVE(pack->theme, pack->theme_capacity, place + 1)) {
        return lw_fail_memory(error);
    }
    lw_stored_theme_line made = {0};
    lw_status status = make_line(key, subject, value, &made, error);
    if (status != LW_OK) {
        free(made.text);
        return status;
    }
    if (place < pack->theme_count) {
        made.notes = pack->theme[place].notes;
        free(pack->theme[place].text);
    }
    pack->theme[place] = made;
    pack->theme_count += place == pack->theme_count;
    return LW_OK;
}

lw_status lw_pack_add_theme_line(lw_pack *pack, const lw_theme_key *key, lw_span value,
                                 lw_error *error) {
    lw_span subject = {"", 0};
    if (key->has_subject) {
        subject = lw_take_token(&value, "=:");
        lw_skip_spaces(&value, "=:");
    }
    if (find_line(pack, key, subject) < pack->theme_count) {
        return lw_fail(error, LW_E_DUPLICATE, "'%s%s%.*s' is given twice; keep one", key->name,
                       subject.size ? ": " : "", LW_SHOWN(subject));
    }
    return put_line(pack, pack->theme_count, key, subject, value, error);
}

static void remove_line(lw_pack *pack, size_t place) {
    free(pack->theme[place].text);
    free(pack->theme[place].notes);
    memmove(&pack->theme[place], &pack->theme[place + 1],
            (--pack->theme_count - place) * sizeof *pack->theme);
}

lw_status lw_pack_set_theme(lw_pack *pack, const char *key, const char *subject, const char *value,
                            lw_error *error) {
    const lw_theme_key *which = lw_theme_key_named(lw_span_of(key));
    if (!which) {
        return lw_fail(error, LW_E_UNKNOWN_NAME, "a theme has no '%s'", key);
    }
    lw_span about = lw_span_of(subject ? subject : ""), text = lw_span_of(value ? value : "");
    LW_TRY(lw_span_as_text(&about, error));
    LW_TRY(lw_span_as_text(&text, error));
    lw_skip_spaces(&text, "=:");
    text = lw_span_trim(text);
    size_t place = find_line(pack, which, about);
    if (text.size) {
        return put_line(pack, place, which, about, text, error);
    }
    if (place < pack->theme_count) {
        remove_line(pack, place);
    }
    return LW_OK;
}

void lw_pack_drop_assets(lw_pack *pack) {
    for (; pack->asset_count; pack->asset_count--) {
        free(pack->assets[pack->asset_count - 1].file);
    }
}

void lw_pack_clear_theme(lw_pack *pack) {
    while (pack->theme_count) {
        remove_line(pack, pack->theme_count - 1);
    }
    lw_pack_drop_assets(pack);
}

const void *lw_pack_asset(const lw_pack *pack, const char *file, size_t *size) {
    for (size_t i = 0; i < pack->asset_count; i++) {
        if (strcmp(pack->assets[i].file, file) == 0) {
            *size = pack->assets[i].bytes.size;
            return pack->assets[i].bytes.at;
        }
    }
    *size = 0;
    return NULL;
}

lw_status lw_pack_add_asset(lw_pack *pack, const char *file, const void *data, size_t size,
                            lw_error *error) {
    size_t total = size;
    for (size_t i = 0; i < pack->asset_count; i++) {
        total += pack->assets[i].bytes.size;
    }
    if (size > LW_MAX_ASSET_BYTES || total > LW_MAX_PACK_ASSET_BYTES ||
        pack->asset_count == LW_MAX_THEME_LINES) {
        return lw_fail(error, LW_E_TOO_LARGE, "an asset has at most %u MiB, and all together %u",
                       LW_MAX_ASSET_BYTES >> 20, LW_MAX_PACK_ASSET_BYTES >> 20);
    }
    size_t name_size = strlen(file) + 1;
    char *copy = LW_RESERVE(pack->assets, pack->asset_capacity, pack->asset_count + 1)
                     ? malloc(name_size + size)
                     : NULL;
    if (!copy) {
        return lw_fail_memory(error);
    }
    memcpy(copy, file, name_size);
    memcpy(copy + name_size, size ? data : "", size);
    lw_status status = lw_pack_tidy_file_name(copy, error);
    if (status == LW_OK && lw_pack_asset(pack, copy, &total)) {
        status = lw_fail(error, LW_E_DUPLICATE, "'%.200s' is in the pack already", copy);
    }
    if (status != LW_OK) {
        free(copy);
        return status;
    }
    pack->assets[pack->asset_count++] = (lw_stored_asset){copy, {copy + name_size, size}};
    return LW_OK;
}

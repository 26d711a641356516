/* .pack text into a pack. */
#include "level/pack/pack.h"

#include "base/base64.h"
#include "base/buffer.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NEEDS_LINES = 4 * LW_MAX_PACK_LEVELS };

/* A `needs` or `enough`. It may name a level further down, so it waits until all are read. */
typedef struct order_line {
    lw_span value;
    int level, line;
    bool is_enough;
} order_line;

typedef struct reader {
    lw_pack *pack;
    lw_span rest;
    int line;
    bool has_version;
    size_t repeated; /* bytes that `same` lines stand for */
    lw_buffer values[LW_PACK_KEYS];
    lw_buffer chapter_text, notes, head_notes;
    lw_buffer foreword, afterword; /* of the latest level */
    lw_buffer scratch;
    order_line *order;
    size_t order_count, order_capacity;
    lw_error *error;
} reader;

static void add_line(lw_buffer *buffer, lw_span line) {
    lw_buffer_add(buffer, line.at, line.size);
    lw_buffer_text(buffer, "\n");
}

/* Hands a buffer's text to `*field`, unless it has none. */
static lw_status keep(lw_buffer *buffer, char **field, lw_error *error) {
    if (!buffer->size && !buffer->failed) {
        return LW_OK;
    }
    *field = lw_buffer_take(buffer);
    return *field ? LW_OK : lw_fail_memory(error);
}

/* NULL when out of memory. It lasts until the next call. */
static char *with_nul(reader *in, lw_span span) {
    in->scratch.size = 0;
    add_line(&in->scratch, span);
    return in->scratch.failed ? NULL : in->scratch.text;
}

static lw_status read_version(reader *in, lw_span value) {
    int64_t version = 0;
    if (!lw_span_number(value, 1, INT32_MAX, &version)) {
        return lw_fail(in->error, LW_E_BAD_VALUE,
                       "'pack' is the format's version, %d; a name goes after 'title:'",
                       LW_PACK_VERSION);
    }
    if (version > LW_PACK_VERSION) {
        return lw_fail(in->error, LW_E_UNSUPPORTED,
                       "this pack is in version %d of the format; it needs a newer Loopwright",
                       (int)version);
    }
    in->has_version = true;
    return LW_OK;
}

static lw_status finish_chapter(reader *in) {
    if (in->chapter_text.failed) {
        return lw_fail_memory(in->error);
    }
    if (!in->chapter_text.size) {
        return LW_OK;
    }
    in->chapter_text.size = 0;
    return lw_pack_set_chapter(in->pack, (int)in->pack->count - 1, "text", in->chapter_text.text,
                               in->error);
}

static lw_status read_chapter(reader *in, lw_span value) {
    LW_TRY(finish_chapter(in));
    const char *title = with_nul(in, value);
    if (!title) {
        return lw_fail_memory(in->error);
    }
    LW_TRY(lw_pack_add_chapter(in->pack, (int)in->pack->count, title, in->error));
    return keep(&in->notes, &in->pack->chapters[in->pack->count - 1].notes, in->error);
}

/* Takes the lines that begin with '|'. Blank lines may come between them. */
static void read_bundled_text(reader *in, lw_buffer *text) {
    lw_span ahead = in->rest;
    lw_span line;
    for (int number = in->line + 1; lw_next_line(&ahead, &line); number++) {
        lw_span before;
        if (!lw_span_trim(line).size) {
            continue;
        }
        if (!lw_span_split(line, '|', &before, &line) || lw_span_trim(before).size) {
            return;
        }
        add_line(text, line);
        in->rest = ahead;
        in->line = number;
    }
}

/* Takes a line "same: N", which stands for the first N lines of the level before. */
static lw_status read_same_lines(reader *in, lw_buffer *text) {
    lw_span ahead = in->rest;
    lw_span key = {0};
    lw_span value;
    int number = in->line;
    while (!lw_span_trim(key).size && lw_next_line(&ahead, &key)) {
        number++;
    }
    if (!lw_span_split(key, ':', &key, &value) || !lw_span_is(lw_span_trim(key), "same")) {
        return LW_OK;
    }
    in->rest = ahead;
    in->line = number;
    const char *last = lw_pack_level(in->pack, in->pack->level_count - 1).text;
    lw_span rest = lw_span_of(last ? last : "");
    int64_t count = 1;
    bool is_number = lw_span_number(lw_span_trim(value), 1, INT32_MAX, &count);
    for (lw_span line; is_number && count && lw_next_line(&rest, &line); count--) {
        add_line(text, line);
    }
    in->repeated += text->size;
    if (in->repeated > LW_MAX_PACK_TEXT) {
        return lw_fail(in->error, LW_E_TOO_LARGE, "a pack repeats at most %u MiB of text",
                       LW_MAX_PACK_TEXT >> 20);
    }
    return is_number && !count
               ? LW_OK
               : lw_fail_at(in->error, LW_E_BAD_VALUE, number, 1,
                            "'same' takes a count of lines that the level before has");
}

static lw_span unquoted(lw_span value) {
    bool is_quoted = value.size >= 2 && value.at[0] == '"' && value.at[value.size - 1] == '"';
    return is_quoted ? (lw_span){value.at + 1, value.size - 2} : value;
}

static lw_status finish_story(reader *in, const char *key, lw_buffer *text) {
    if (!text->size || text->failed) {
        return text->failed ? lw_fail_memory(in->error) : LW_OK;
    }
    text->size = 0;
    return lw_pack_set_level_story(in->pack, in->pack->level_count - 1, key, text->text, in->error);
}

static lw_status finish_level(reader *in) {
    LW_TRY(finish_story(in, "foreword", &in->foreword));
    return finish_story(in, "afterword", &in->afterword);
}

static lw_status read_level(reader *in, lw_span value) {
    LW_TRY(finish_level(in));
    int line = in->line;
    const char *file = with_nul(in, unquoted(value));
    lw_buffer text = {0};
    lw_status status = read_same_lines(in, &text);
    if (status == LW_OK) {
        read_bundled_text(in, &text);
        status = !file || text.failed ? lw_fail_memory(in->error)
                                      : lw_pack_add_level(in->pack, LW_PACK_END, LW_PACK_END, file,
                                                          text.text, in->error);
    }
    lw_buffer_release(&text);
    LW_TRY(status);
    lw_stored_level *level = lw_pack_stored_level(in->pack, in->pack->level_count - 1, NULL);
    level->line = line;
    return keep(&in->notes, &level->notes, in->error);
}

static lw_status read_former_file(reader *in, lw_span value) {
    lw_stored_level *level = lw_pack_stored_level(in->pack, in->pack->level_count - 1, NULL);
    if (!level) {
        return lw_fail(in->error, LW_E_SYNTAX, "'was' belongs under the 'level:' that was renamed");
    }
    const char *file = with_nul(in, value);
    return file ? lw_pack_add_former_file(level, file, in->error) : lw_fail_memory(in->error);
}

static lw_status expect_level(reader *in, const char *key) {
    return in->pack->count && in->pack->chapters[in->pack->count - 1].count
               ? LW_OK
               : lw_fail(in->error, LW_E_SYNTAX, "'%s' belongs under the 'level:' that it is for",
                         key);
}

static lw_status read_foreword(reader *in, lw_span value) {
    add_line(&in->foreword, value);
    return expect_level(in, "foreword");
}

static lw_status read_afterword(reader *in, lw_span value) {
    add_line(&in->afterword, value);
    return expect_level(in, "afterword");
}

static lw_status read_asset(reader *in, lw_span value) {
    lw_span name = lw_span_trim(unquoted(value));
    char *file = with_nul(in, name);
    lw_buffer text = {0}, bytes = {0};
    read_bundled_text(in, &text);
    bool is_base64 = lw_base64_decode((lw_span){text.text, text.size}, &bytes);
    lw_status status;
    if (!file || text.failed || bytes.failed) {
        status = lw_fail_memory(in->error);
    } else if (!is_base64 || !text.size) {
        status = lw_fail(in->error, LW_E_SYNTAX,
                         "in a bundle, 'asset' is followed by its file in base64, behind '|'");
    } else {
        file[name.size] = 0;
        status = lw_pack_add_asset(in->pack, file, bytes.text, bytes.size, in->error);
    }
    lw_buffer_release(&text);
    lw_buffer_release(&bytes);
    return status;
}

static lw_status read_theme_line(reader *in, const lw_theme_key *key, lw_span value) {
    LW_TRY(lw_pack_add_theme_line(in->pack, key, value, in->error));
    lw_stored_theme_line *added = &in->pack->theme[in->pack->theme_count - 1];
    added->shown.line = in->line;
    return keep(&in->notes, &added->notes, in->error);
}

static lw_status read_optional(reader *in, lw_span value) {
    LW_TRY(expect_level(in, "optional"));
    bool optional = lw_span_is(value, "yes") || lw_span_is(value, "true");
    if (!optional && !lw_span_is(value, "no") && !lw_span_is(value, "false")) {
        return lw_fail(in->error, LW_E_BAD_VALUE,
                       "'optional' is yes or no, and is for the 'level:' above it");
    }
    return lw_pack_set_optional(in->pack, in->pack->level_count - 1, optional, in->error);
}

static lw_status put_off(reader *in, lw_span value, bool is_enough) {
    LW_TRY(expect_level(in, is_enough ? "enough" : "needs"));
    if (in->order_count == MOST_NEEDS_LINES) {
        return lw_fail(in->error, LW_E_TOO_LARGE,
                       "a pack has at most %d lines of 'needs' and 'enough'", MOST_NEEDS_LINES);
    }
    if (!LW_RESERVE(in->order, in->order_capacity, in->order_count + 1)) {
        return lw_fail_memory(in->error);
    }
    in->order[in->order_count++] =
        (order_line){value, in->pack->level_count - 1, in->line, is_enough};
    return LW_OK;
}

static lw_status read_needs(reader *in, lw_span value) {
    return put_off(in, value, false);
}

static lw_status read_enough(reader *in, lw_span value) {
    return put_off(in, value, true);
}

static lw_status find_need(reader *in, lw_span name, int *level) {
    name = lw_span_trim(unquoted(name));
    char *file = with_nul(in, name);
    if (!file) {
        return lw_fail_memory(in->error);
    }
    file[name.size] = 0;
    *level = lw_pack_tidy_file_name(file, NULL) == LW_OK ? lw_pack_trace(in->pack, file) : -1;
    if (*level >= 0) {
        return LW_OK;
    }
    lw_guess guess = lw_guess_for(name);
    for (int i = 0; i < in->pack->level_count; i++) {
        lw_guess_offer(&guess, lw_pack_level(in->pack, i).file);
    }
    return lw_fail(in->error, LW_E_UNKNOWN_NAME,
                   "'needs' takes one level's file, and the pack has no '%.*s'%s", LW_SHOWN(name),
                   guess.advice);
}

static lw_status apply_order_line(reader *in, order_line line) {
    lw_needs needs = lw_pack_level(in->pack, line.level).needs;
    int levels[LW_MAX_NEEDS + 1];
    int64_t enough = 0;
    if (!line.is_enough) {
        for (int i = 0; i < needs.count; i++) {
            levels[i] = needs.levels[i];
        }
        needs.levels = levels;
        LW_TRY(find_need(in, line.value, &levels[needs.count++]));
    } else if (needs.enough != LW_EVERY_NEED) {
        return lw_fail(in->error, LW_E_DUPLICATE, "'enough' is given twice; keep one");
    } else if (lw_span_number(line.value, 0, INT32_MAX, &enough)) {
        needs.enough = (int)enough;
    } else {
        return lw_fail(in->error, LW_E_BAD_VALUE,
                       "'enough' is a number: how many of the level's 'needs' open it");
    }
    return lw_pack_set_needs(in->pack, line.level, needs, in->error);
}

static lw_status apply_order(reader *in, bool enoughs) {
    for (size_t i = 0; i < in->order_count; i++) {
        if (in->order[i].is_enough == enoughs) {
            LW_TRY(lw_locate(apply_order_line(in, in->order[i]), in->error, in->order[i].line, 1));
        }
    }
    return LW_OK;
}

static lw_status read_chapter_text(reader *in, lw_span value) {
    if (!in->pack->count) {
        return lw_fail(in->error, LW_E_SYNTAX,
                       "'text' belongs under a 'chapter:'; the opening story is 'intro:'");
    }
    add_line(&in->chapter_text, value);
    return LW_OK;
}

static lw_status read_value(reader *in, lw_pack_key key, lw_span value) {
    if (in->values[key].size && !lw_pack_key_is_story(key)) {
        return lw_fail(in->error, LW_E_DUPLICATE, "'%s' is given twice; keep one",
                       lw_pack_key_names[key]);
    }
    add_line(&in->values[key], value);
    return LW_OK;
}

static lw_status read_entry(reader *in, lw_span key, lw_span value) {
    static const struct {
        const char *name;
        lw_status (*read)(reader *in, lw_span value);
    } entries[] = {
        {"pack", read_version},        {"chapter", read_chapter}, {"text", read_chapter_text},
        {"level", read_level},         {"was", read_former_file}, {"optional", read_optional},
        {"needs", read_needs},         {"enough", read_enough},   {"foreword", read_foreword},
        {"afterword", read_afterword}, {"asset", read_asset}};
    for (size_t i = 0; i < LW_COUNT_OF(entries); i++) {
        if (lw_span_is(key, entries[i].name)) {
            return entries[i].read(in, value);
        }
    }
    if (lw_pack_key_named(key) != LW_PACK_KEYS) {
        return read_value(in, lw_pack_key_named(key), value);
    }
    if (lw_theme_key_named(key)) {
        return read_theme_line(in, lw_theme_key_named(key), value);
    }
    lw_guess guess = lw_guess_for(key);
    for (int i = 0; i < LW_THEME_KEYS; i++) {
        lw_guess_offer(&guess, lw_theme_keys[i].name);
    }
    for (size_t i = 0; i < LW_COUNT_OF(entries); i++) {
        lw_guess_offer(&guess, entries[i].name);
    }
    for (int i = 0; i < LW_PACK_KEYS; i++) {
        lw_guess_offer(&guess, lw_pack_key_names[i]);
    }
    return lw_fail(in->error, LW_E_UNKNOWN_NAME, "unknown key '%.*s'%s", LW_SHOWN(key),
                   guess.advice);
}

static lw_status read_line(reader *in, lw_span line) {
    if (*line.at == ';') {
        add_line(in->has_version ? &in->notes : &in->head_notes, line);
        return LW_OK;
    }
    if (*line.at == '|') {
        return lw_fail(in->error, LW_E_SYNTAX, "a level's text must come right after its 'level:'");
    }
    lw_span key = {0};
    lw_span value = {0};
    bool has_key = lw_span_split(line, ':', &key, &value);
    if (!in->has_version && !lw_span_is(lw_span_trim(key), "pack")) {
        return lw_fail(in->error, LW_E_MISSING, "a pack begins with the line 'pack: %d'",
                       LW_PACK_VERSION);
    }
    if (!has_key) {
        return lw_fail(in->error, LW_E_SYNTAX, "expected 'key: value', such as 'level: %.*s'",
                       LW_SHOWN(line));
    }
    return read_entry(in, lw_span_trim(key), lw_span_trim(value));
}

static lw_status read_all(reader *in) {
    for (lw_span line; lw_next_line(&in->rest, &line);) {
        int number = ++in->line;
        lw_span content = lw_span_trim(line);
        if (content.size) {
            int column = (int)(content.at - line.at) + 1;
            LW_TRY(lw_locate(read_line(in, content), in->error, number, column));
        }
    }
    if (!in->has_version) {
        return lw_fail(in->error, LW_E_MISSING, "this is empty; a pack begins with 'pack: %d'",
                       LW_PACK_VERSION);
    }
    LW_TRY(finish_chapter(in));
    LW_TRY(finish_level(in));
    LW_TRY(apply_order(in, false));
    LW_TRY(apply_order(in, true));
    for (int key = 0; key < LW_PACK_KEYS; key++) {
        if (in->values[key].failed) {
            return lw_fail_memory(in->error);
        }
        LW_TRY(lw_pack_set(in->pack, lw_pack_key_names[key], in->values[key].text, in->error));
    }
    LW_TRY(keep(&in->head_notes, &in->pack->notes, in->error));
    return keep(&in->notes, &in->pack->last_notes, in->error);
}

lw_status lw_pack_read(const char *text, size_t size, lw_pack **pack, lw_error *error) {
    *pack = NULL;
    if (size > LW_MAX_PACK_TEXT) {
        return lw_fail(error, LW_E_TOO_LARGE, "a pack has at most %u MiB of text",
                       LW_MAX_PACK_TEXT >> 20);
    }
    reader in = {.rest = {text, size}, .error = error};
    LW_TRY(lw_span_as_text(&in.rest, error));
    bool marked = in.rest.size < size;
    in.pack = lw_pack_create();
    lw_status status = in.pack ? read_all(&in) : lw_fail_memory(error);
    for (int key = 0; key < LW_PACK_KEYS; key++) {
        lw_buffer_release(&in.values[key]);
    }
    lw_buffer_release(&in.chapter_text);
    lw_buffer_release(&in.foreword);
    lw_buffer_release(&in.afterword);
    lw_buffer_release(&in.notes);
    lw_buffer_release(&in.head_notes);
    lw_buffer_release(&in.scratch);
    free(in.order);
    if (status == LW_OK) {
        const char *line_end = memchr(text, '\n', size);
        in.pack->has_crlf = line_end && line_end > text && line_end[-1] == '\r';
        in.pack->has_byte_order_mark = marked;
        *pack = in.pack;
    } else {
        lw_pack_destroy(in.pack);
    }
    return status;
}

#include "formats/godot/syntax/data.h"

#include <string.h>

lw_dialect lw_source_dialect(const lw_source *source) {
    const char *dot = source->path ? strrchr(source->path, '.') : NULL;
    lw_span extension = lw_span_of(dot ? dot : "");
    return lw_span_is(extension, ".json")                                   ? LW_DIALECT_JSON
           : lw_span_is(extension, ".csv") || lw_span_is(extension, ".tsv") ? LW_DIALECT_CSV
                                                                            : LW_DIALECT_GODOT;
}

/* Godot's values are JSON and more, and its own JSON parser allows trailing commas too. */
lw_status lw_data_parse_json(lw_span text, lw_arena *arena, lw_variant *value, lw_error *error) {
    lw_scanner in = {.at = text.at, .end = text.at + text.size, .arena = arena, .error = error};
    char first = lw_scan_peek(&in);
    lw_status status = first == '{' || first == '['
                           ? lw_scan_variant(&in, value)
                           : lw_fail(error, LW_E_SYNTAX, "this JSON should start with '{' or '['");
    if (status == LW_OK && (lw_scan_peek(&in) || in.at < in.end)) {
        status = lw_fail(error, LW_E_SYNTAX, "there is more text after the end of the JSON");
    }
    return lw_locate_in(status, error, text, in.at);
}

void lw_write_json_string(lw_buffer *out, lw_span text) {
    lw_buffer_text(out, "\"");
    for (const char *at = text.at; at < text.at + text.size; at++) {
        if ((uint8_t)*at < ' ') {
            lw_buffer_format(out, *at == '\n' ? "\\n" : "\\u%04x", *at);
        } else {
            lw_buffer_text(out, *at == '"' || *at == '\\' ? "\\" : "");
            lw_buffer_add(out, at, 1);
        }
    }
    lw_buffer_text(out, "\"");
}

/* Spreadsheets may name the separator on a first line of its own. */
static char take_separator_line(lw_span *text) {
    lw_span rest = *text;
    lw_span line;
    if (lw_next_line(&rest, &line) && line.size == 5 && lw_span_is((lw_span){line.at, 4}, "sep=")) {
        *text = rest;
        return line.at[4];
    }
    return 0;
}

char lw_csv_separator(lw_span text) {
    char named = take_separator_line(&text);
    size_t counts[UINT8_MAX + 1] = {0};
    bool is_quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        is_quoted ^= text.at[i] == '"';
        counts[(uint8_t)text.at[i]] += !is_quoted;
    }
    char best = counts[';'] > counts[','] ? ';' : ',';
    return named ? named : counts['\t'] > counts[(uint8_t)best] ? '\t' : best;
}

typedef struct table_reader {
    lw_scanner in;
    char separator;
} table_reader;

static bool ends_field(const table_reader *self) {
    const lw_scanner *in = &self->in;
    return in->at == in->end || *in->at == self->separator || *in->at == '\n' || *in->at == '\r';
}

static void skip_blanks(table_reader *self) {
    while (!ends_field(self) && (*self->in.at == ' ' || *self->in.at == '\t')) {
        self->in.at++;
    }
}

/* A doubled quote inside quotes stands for one. */
static lw_status take_quoted(table_reader *self, lw_variant *field) {
    lw_scanner *in = &self->in;
    const char *end = in->at + 1;
    while (end < in->end && (*end != '"' || (end + 1 < in->end && end[1] == '"'))) {
        end += 1 + (*end == '"');
    }
    if (end == in->end) {
        return lw_fail(in->error, LW_E_SYNTAX, "this field has no closing quote");
    }
    char *text = lw_arena_alloc(in->arena, (size_t)(end - in->at), 1);
    field->text = text;
    field->source = (lw_span){in->at, (size_t)(end + 1 - in->at)};
    for (const char *at = in->at + 1; text && at < end; at += 1 + (*at == '"')) {
        *text++ = *at;
    }
    in->at = end + 1;
    skip_blanks(self);
    return ends_field(self)
               ? LW_OK
               : lw_fail(in->error, LW_E_SYNTAX, "this field goes on after its closing quote");
}

static lw_status take_field(table_reader *self, lw_variant *field) {
    lw_scanner *in = &self->in;
    skip_blanks(self);
    *field = (lw_variant){.type = LW_VARIANT_STRING, .source = {in->at, 0}};
    if (in->at < in->end && *in->at == '"') {
        LW_TRY(take_quoted(self, field));
    } else {
        while (!ends_field(self)) {
            in->at++;
        }
        field->source =
            lw_span_trim_end((lw_span){field->source.at, (size_t)(in->at - field->source.at)});
        field->text = lw_arena_text(in->arena, field->source.at, field->source.size);
    }
    const char *text = field->text;
    if (!text) {
        return lw_fail_memory(in->error);
    }
    lw_scanner digits = {.at = text, .end = text + strlen(text), .arena = in->arena};
    lw_variant number;
    bool is_numeral =
        *text && !text[strspn(text, "+-.0123456789eE")] && !strchr("+-eE", digits.end[-1]);
    if (is_numeral && lw_scan_variant(&digits, &number) == LW_OK &&
        number.type == LW_VARIANT_NUMBER && digits.at == digits.end) {
        number.source = field->source;
        *field = number;
    }
    return LW_OK;
}

static lw_status take_row(table_reader *self, bool keeps_empty, lw_variant *row) {
    lw_scanner *in = &self->in;
    *row = (lw_variant){.type = LW_VARIANT_LIST, .first = NULL};
    lw_variant *last = NULL;
    lw_variant **next = &row->first;
    bool goes_on = true;
    for (uint32_t count = 1; goes_on; count++, next = &(*next)->next) {
        lw_variant *field = *next = lw_arena_alloc(in->arena, 1, sizeof *field);
        if (!field) {
            return lw_fail_memory(in->error);
        }
        LW_TRY(take_field(self, field));
        goes_on = in->at < in->end && *in->at == self->separator;
        in->at += in->at < in->end;
        bool is_blank_line = count == 1 && !goes_on;
        if (field->type == LW_VARIANT_NUMBER || *field->text || (keeps_empty && !is_blank_line)) {
            last = field;
            row->count = count;
        }
    }
    if (last) {
        last->next = NULL;
        row->close = last->source.at + last->source.size;
        row->source =
            (lw_span){row->first->source.at, (size_t)(row->close - row->first->source.at)};
    }
    return LW_OK;
}

lw_status lw_csv_parse(lw_span text, bool keeps_empty, lw_arena *arena, lw_variant *rows,
                       lw_error *error) {
    lw_span body = text;
    LW_TRY(lw_span_as_text(&body, error));
    take_separator_line(&body);
    table_reader self = {
        {.at = body.at, .end = body.at + body.size, .arena = arena, .error = error},
        lw_csv_separator(text)};
    *rows =
        (lw_variant){.type = LW_VARIANT_LIST, .source = body, .first = NULL, .close = self.in.end};
    for (lw_variant **next = &rows->first; self.in.at < self.in.end;) {
        lw_variant row;
        lw_status status = take_row(&self, keeps_empty, &row);
        LW_TRY(lw_locate_in(status, error, text, self.in.at));
        if (row.count) {
            *next = lw_arena_alloc(arena, 1, sizeof row);
            if (!*next) {
                return lw_fail_memory(error);
            }
            **next = row;
            next = &(*next)->next;
            rows->count++;
        }
    }
    return rows->count ? LW_OK : lw_fail(error, LW_E_MISSING, "this file is empty");
}

static bool has_field(const lw_variant *row, const char *text) {
    const lw_variant *field = row->first;
    while (field &&
           !(field->type == LW_VARIANT_STRING && lw_span_is(lw_span_of(field->text), text))) {
        field = field->next;
    }
    return field != NULL;
}

lw_status lw_csv_name_columns(lw_variant *rows, const char *column, lw_arena *arena,
                              lw_error *error) {
    const lw_variant *heading = rows->first;
    for (; heading && column && !has_field(heading, column); heading = heading->next) {
        rows->count--;
    }
    if (!heading) {
        return lw_fail(error, LW_E_MISSING, "no row names a column '%s'", column ? column : "");
    }
    rows->first = heading->next;
    rows->count--;
    for (lw_variant *row = rows->first; row; row = row->next) {
        lw_variant **next = &row->first;
        row->type = LW_VARIANT_DICTIONARY;
        row->spelling = LW_SPELT_ROW;
        row->count = 0;
        for (const lw_variant *name = heading->first; name && *next; name = name->next) {
            lw_variant *key = lw_arena_alloc(arena, 1, sizeof *key);
            if (!key) {
                return lw_fail_memory(error);
            }
            *key = *name;
            key->next = *next;
            *next = key;
            next = &key->next->next;
            row->count += 2;
        }
        *next = NULL;
    }
    return LW_OK;
}

void lw_csv_write_field(lw_buffer *out, lw_span text, char separator) {
    bool is_plain = lw_span_trim(text).size == text.size;
    for (size_t i = 0; i < text.size; i++) {
        is_plain &= text.at[i] != separator && !strchr("\"\r\n", text.at[i]);
    }
    lw_buffer_text(out, is_plain ? "" : "\"");
    for (size_t i = 0; i < text.size; i++) {
        lw_buffer_text(out, text.at[i] == '"' ? "\"" : "");
        lw_buffer_add(out, text.at + i, 1);
    }
    lw_buffer_text(out, is_plain ? "" : "\"");
}

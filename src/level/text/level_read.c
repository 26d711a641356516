/* The .level reader. Rows wait until the end, because the legend usually follows them. */
#include "level/draft/draft_data.h"
#include "level/load/load.h"

#include <stdlib.h>
#include <string.h>

enum { NO_BREAK_SPACE = 0xa0 };

typedef enum section { HEADER, MAP, LEGEND } section;

typedef struct row {
    lw_span text;
    int line;
} row;

typedef struct reader {
    lw_draft *draft;
    lw_error *error;
    section section;
    lw_span line;
    int number;
    row *rows;
    size_t row_count, row_capacity;
    int width, height; /* up to the last row that is not blank */
} reader;

static int column_of(const reader *in, const char *at) {
    return 1 + lw_count_characters((lw_span){in->line.at, (size_t)(at - in->line.at)});
}

static lw_status blame(const reader *in, const char *at, lw_status status) {
    return status == LW_OK ? LW_OK : lw_locate(status, in->error, in->number, column_of(in, at));
}

static lw_status read_comment(reader *in) {
    lw_draft *draft = in->draft;
    if (in->section == HEADER) {
        return lw_draft_insert_entry(draft, draft->entry_count, NULL, in->line, in->error);
    }
    bool in_legend = in->section == LEGEND;
    lw_remark remark = {.text = lw_arena_text(&draft->arena, in->line.at, in->line.size),
                        .before = (int)(in_legend ? draft->symbol_count : in->row_count),
                        .in_legend = in_legend};
    if (!remark.text ||
        !LW_RESERVE(draft->remarks, draft->remark_capacity, draft->remark_count + 1)) {
        return lw_fail_memory(in->error);
    }
    draft->remarks[draft->remark_count++] = remark;
    return LW_OK;
}

static lw_status read_key(reader *in, lw_span bare) {
    lw_draft *draft = in->draft;
    lw_span name;
    lw_span value;
    if (!lw_span_split(bare, ':', &name, &value)) {
        return lw_fail(in->error, LW_E_SYNTAX, "expected 'key: value'; %s",
                       strchr("#.@", *bare.at)
                           ? "a map starts after a line 'map:', and a comment starts with ';'"
                           : "is the colon missing?");
    }
    name = lw_span_trim(name);
    value = lw_span_trim(value);
    if (lw_span_is(name, "map") || lw_span_is(name, "legend")) {
        return lw_fail(in->error, LW_E_SYNTAX, "'%.*s:' stands alone; start its lines below it",
                       LW_SHOWN(name));
    }
    const char *key = NULL;
    bool repeats = false;
    LW_TRY(lw_key_lookup(name, &key, &repeats, in->error));
    const lw_entry *earlier = repeats ? NULL : lw_draft_entry(draft, key, 0);
    if (earlier) {
        return lw_span_equals(value, earlier->value)
                   ? LW_OK
                   : lw_fail(in->error, LW_E_DUPLICATE,
                             "'%s' was already given on line %d; keep one", key, earlier->line);
    }
    LW_TRY(lw_draft_insert_entry(draft, draft->entry_count, key, value, in->error));
    draft->entries[draft->entry_count - 1].line = in->number;
    draft->entries[draft->entry_count - 1].column = column_of(in, value.at);
    return LW_OK;
}

static lw_status read_row(reader *in) {
    int width = lw_count_characters(in->line);
    if (!width && (!in->row_count || in->row_count >= LW_MAX_SIDE)) {
        return LW_OK;
    }
    if (width > LW_MAX_SIDE || in->row_count >= LW_MAX_SIDE) {
        return lw_fail(in->error, LW_E_TOO_LARGE, "the map is too %s; the most is %dx%d",
                       width > LW_MAX_SIDE ? "wide" : "tall", LW_MAX_SIDE, LW_MAX_SIDE);
    }
    if (!LW_RESERVE(in->rows, in->row_capacity, in->row_count + 1)) {
        return lw_fail_memory(in->error);
    }
    in->rows[in->row_count++] = (row){in->line, in->number};
    in->width = LW_MAX(in->width, width);
    in->height = width ? (int)in->row_count : in->height;
    return LW_OK;
}

static lw_status read_definition(reader *in, lw_span bare) {
    lw_draft *draft = in->draft;
    lw_span rest = bare;
    lw_symbol symbol = {.character = (uint32_t)lw_next_character(&rest),
                        .origin = LW_GLYPH_WRITTEN,
                        .line = in->number};
    rest = lw_span_trim(rest);
    if (!rest.size || *rest.at != '=') {
        return blame(in, rest.at,
                     lw_fail(in->error, LW_E_SYNTAX,
                             "a legend line is one glyph, '=' and a kind, as in 'p = patrol "
                             "loop=up,down'; keys go above the map"));
    }
    rest = lw_span_trim((lw_span){rest.at + 1, rest.size - 1});
    lw_stack_builder stack;
    stack.count = 0;
    const char *fault;
    lw_status status = lw_stack_parse(draft, rest, &stack, &fault, in->error);
    LW_TRY(blame(in, fault, status));
    LW_TRY(lw_stack_add_ground(draft, &stack, in->error));
    symbol.stack = lw_stack_built(&stack);
    int index = lw_draft_find_glyph(draft, symbol.character);
    if (index >= 0) {
        const lw_symbol *earlier = &draft->symbols[index];
        return lw_span_equals(rest, earlier->spelling)
                   ? LW_OK
                   : blame(in, bare.at,
                           lw_fail(in->error, LW_E_DUPLICATE,
                                   "'%s' was already defined on line %d; use another glyph",
                                   earlier->glyph, earlier->line));
    }
    symbol.spelling = lw_arena_text(&draft->arena, rest.at, rest.size);
    return symbol.spelling ? blame(in, bare.at, lw_draft_define(draft, symbol, &index, in->error))
                           : lw_fail_memory(in->error);
}

static bool is_heading(lw_span bare, const char *name) {
    return bare.size && bare.at[bare.size - 1] == ':' &&
           lw_span_is(lw_span_trim((lw_span){bare.at, bare.size - 1}), name);
}

static lw_status read_line(reader *in) {
    lw_draft *draft = in->draft;
    lw_span bare = lw_span_trim(in->line);
    if (bare.size && *bare.at == ';') {
        return blame(in, bare.at, read_comment(in));
    }
    if (is_heading(bare, "map")) {
        if (draft->map_line) {
            return lw_fail_at(in->error, LW_E_DUPLICATE, in->number, 1,
                              "a file holds one level, and its map began on line %d",
                              draft->map_line);
        }
        draft->map_line = in->number;
        in->section = MAP;
    } else if (is_heading(bare, "legend")) {
        in->section = LEGEND;
    } else if (in->section == MAP) {
        return blame(in, in->line.at, read_row(in));
    } else if (bare.size) {
        return in->section == LEGEND ? read_definition(in, bare)
                                     : blame(in, bare.at, read_key(in, bare));
    } else if (in->section == HEADER && draft->entry_count) {
        const lw_entry *last = &draft->entries[draft->entry_count - 1];
        return last->key || *last->value ? blame(in, bare.at, read_comment(in)) : LW_OK;
    }
    return LW_OK;
}

static lw_status refuse_glyph(const reader *in, const row *source, uint32_t character) {
    char glyph[5];
    lw_encode_character(character, glyph);
    lw_span before;
    lw_span after;
    const char *key;
    bool repeats;
    if (lw_span_split(source->text, ':', &before, &after) &&
        lw_key_lookup(lw_span_trim(before), &key, &repeats, NULL) == LW_OK) {
        return lw_fail(in->error, LW_E_SYNTAX,
                       "the key '%s' is inside the map; move it above 'map:'", key);
    }
    if (character == '\t') {
        return lw_fail(in->error, LW_E_SYNTAX, "a tab in the map has no one width; use spaces");
    }
    bool defines = lw_span_split(source->text, '=', &before, &after) &&
                   lw_count_characters(lw_span_trim(before)) == 1;
    if (defines || lw_span_is(lw_span_trim(source->text), "legend")) {
        return lw_fail(in->error, LW_E_SYNTAX,
                       "this reads as a row of the map; the legend starts with a line 'legend:'");
    }
    return lw_fail(in->error, LW_E_UNKNOWN_NAME,
                   "unknown glyph '%s'; define it under 'legend:', as in '%s = wall'", glyph,
                   glyph);
}

static lw_status fill_row(reader *in, int y, uint16_t *symbol_of, size_t known) {
    lw_draft *draft = in->draft;
    lw_span rest = in->rows[y].text;
    for (int x = 0; rest.size; x++) {
        uint32_t character = (uint32_t)lw_next_character(&rest);
        int index = character < known ? symbol_of[character] : 0;
        if (!index && character != ' ' && character != NO_BREAK_SPACE) {
            lw_status status = lw_draft_define_built_in(draft, character, &index, in->error);
            if (status == LW_OK && index < 0) {
                status = refuse_glyph(in, &in->rows[y], character);
            }
            LW_TRY(lw_locate(status, in->error, in->rows[y].line, x + 1));
            symbol_of[character] = (uint16_t)index;
        }
        draft->cells[y * draft->width + x] = (uint16_t)index;
    }
    draft->row_lines[y] = in->rows[y].line;
    return LW_OK;
}

static lw_status fill_map(reader *in) {
    lw_draft *draft = in->draft;
    LW_TRY(lw_draft_resize(draft, in->width, in->height, 0, 0, in->error));
    size_t known = 128;
    for (size_t i = 0; i < draft->symbol_count; i++) {
        known = LW_MAX(known, (size_t)draft->symbols[i].character + 1);
    }
    uint16_t *symbol_of = calloc(known, sizeof *symbol_of);
    draft->row_lines = calloc((size_t)in->height + 1, sizeof *draft->row_lines);
    if (!symbol_of || !draft->row_lines) {
        free(symbol_of);
        return lw_fail_memory(in->error);
    }
    for (size_t i = 0; i < draft->symbol_count; i++) {
        symbol_of[draft->symbols[i].character] = (uint16_t)i;
    }
    lw_status status = LW_OK;
    for (int y = 0; status == LW_OK && y < in->height; y++) {
        status = fill_row(in, y, symbol_of, known);
    }
    free(symbol_of);
    lw_draft_recount(draft);
    return status;
}

static lw_status read_text(reader *in, lw_span rest) {
    if (rest.size > LW_MAX_TEXT) {
        return lw_fail(in->error, LW_E_TOO_LARGE, "a level's text is at most %u MiB",
                       LW_MAX_TEXT >> 20);
    }
    const char *start = rest.at;
    LW_TRY(lw_span_as_text(&rest, in->error));
    in->draft->has_byte_order_mark = rest.at != start;
    const char *line_end = rest.size ? memchr(rest.at, '\n', rest.size) : NULL;
    in->draft->has_crlf = line_end && line_end > rest.at && line_end[-1] == '\r';
    while (lw_next_line(&rest, &in->line)) {
        in->line = lw_span_trim_end(in->line);
        in->number++;
        LW_TRY(read_line(in));
    }
    if (!in->draft->map_line) {
        return lw_fail_at(in->error, LW_E_MISSING, LW_MAX(in->number, 1), 1,
                          "there is no map; add a line 'map:' with the rows below it");
    }
    return fill_map(in);
}

lw_status lw_draft_read(const lw_registry *registry, const char *text, size_t size,
                        lw_draft **draft, lw_error *error) {
    const lw_ruleset *ruleset = lw_registry_ruleset(registry);
    *draft = NULL;
    lw_status own = ruleset->read ? ruleset->read(ruleset->user, text, size, draft, error) : LW_NO;
    if (own != LW_NO) {
        return own;
    }
    reader in = {.draft = lw_draft_create(registry), .error = error};
    lw_status status = in.draft ? read_text(&in, (lw_span){text, size}) : lw_fail_memory(error);
    free(in.rows);
    if (status != LW_OK) {
        lw_draft_destroy(in.draft);
        in.draft = NULL;
    }
    *draft = in.draft;
    return status;
}

lw_status lw_level_read(const lw_registry *registry, const char *text, size_t size,
                        lw_level **level, lw_error *error) {
    lw_draft *draft;
    *level = NULL;
    LW_TRY(lw_draft_read(registry, text, size, &draft, error));
    return lw_level_adopt(draft, level, error);
}

/* A board and its notes as a draft. */
#include "formats/collections/sokoban.h"
#include "level/draft/draft_data.h"
#include "level/lurd.h"
#include "level/pack/pack.h"

#include <stdlib.h>
#include <string.h>

enum { REACHED = '\1' }; /* floor that the hero could get to, were there no crates */

const char *const lw_sokoban_implied[LW_SOKOBAN_IMPLIED_KEYS][2] = {
    {"mode", "walk"}, {"commands", "up down left right"}, {"goal", "stow"}};

/* The rows with run lengths spelled out, each ending in a line feed. */
static lw_status spell_rows(const lw_sokoban_level *level, lw_buffer *rows, lw_error *error) {
    int number = level->line;
    for (lw_span rest = level->board, line; lw_next_line(&rest, &line); number++) {
        line = lw_span_trim_end(line);
        for (lw_span glyphs = line; glyphs.size;) {
            const char *at = glyphs.at;
            int32_t glyph = lw_next_character(&glyphs);
            if (glyph < 0 || glyph > '~' || !strchr("#@+$*. -_pPbB0123456789|()", glyph)) {
                return lw_fail_at(error, LW_E_UNKNOWN_NAME, number, 1 + (int)(at - line.at),
                                  glyph == '\t'
                                      ? "a tab in a board has no one width; use spaces"
                                      : "a board has only the glyphs # @ + $ * . and floor");
            }
        }
        if (!lw_expand_runs(line, (size_t)LW_MAX_SIDE * (LW_MAX_SIDE + 1), rows)) {
            return lw_fail_at(error, LW_E_SYNTAX, number, 1,
                              "this row's run lengths are too long, or its brackets do not match");
        }
        lw_buffer_text(rows, rows->size && rows->text[rows->size - 1] == '|' ? "" : "\n");
    }
    for (size_t i = 0; !rows->failed && i < rows->size; i++) {
        rows->text[i] = (char)(rows->text[i] == '|' ? '\n' : rows->text[i]);
    }
    return rows->failed ? lw_fail_memory(error) : LW_OK;
}

static bool is_floor(char glyph) {
    return glyph == ' ' || glyph == '-' || glyph == '_';
}

/* Marks the floor that is joined to the hero's cell. `grid` is 0 past a row's end. */
static bool mark_reached(char *grid, int width, int height) {
    size_t area = (size_t)width * (size_t)height;
    bool *seen = calloc(area, sizeof *seen);
    lw_cell *pending = malloc(area * sizeof *pending);
    size_t count = 0;
    for (size_t i = 0; seen && pending && i < area; i++) {
        if (grid[i] && strchr("@+pP", grid[i])) {
            pending[count++] = lw_cell_at((int)i % width, (int)i / width);
            seen[i] = true;
        }
    }
    while (count) {
        lw_cell cell = pending[--count];
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell next = lw_neighbour(cell, direction);
            int at = next.y * width + next.x;
            if (next.x >= 0 && next.y >= 0 && next.x < width && next.y < height && !seen[at] &&
                grid[at] && grid[at] != '#') {
                seen[at] = true;
                grid[at] = (char)(is_floor(grid[at]) ? REACHED : grid[at]);
                pending[count++] = next;
            }
        }
    }
    bool marked = seen && pending;
    free(seen);
    free(pending);
    return marked;
}

static const char *stack_of(char glyph) {
    static const char *const meanings[][2] = {
        {"#", "wall"},   {"@p", "player"}, {"+P", "player + target"}, {"\1", "floor"},
        {".", "target"}, {"$b", "crate"},  {"*B", "crate + target"}};
    for (size_t i = 0; glyph && i < LW_COUNT_OF(meanings); i++) {
        if (strchr(meanings[i][0], glyph)) {
            return meanings[i][1];
        }
    }
    return NULL;
}

static lw_status fill_map(lw_draft *draft, lw_span rows, char *grid, lw_error *error) {
    lw_span row;
    for (int y = 0; lw_next_line(&rows, &row); y++) {
        memcpy(grid + y * draft->width, row.at, row.size);
    }
    if (!mark_reached(grid, draft->width, draft->height)) {
        return lw_fail_memory(error);
    }
    for (int y = 0; y < draft->height; y++) {
        for (int x = 0; x < draft->width; x++) {
            LW_TRY(lw_draft_put_stack(draft, lw_cell_at(x, y), stack_of(grid[y * draft->width + x]),
                                      error));
        }
    }
    return LW_OK;
}

static lw_status read_board(const lw_sokoban_level *level, lw_span rows, lw_draft *draft,
                            lw_error *error) {
    size_t width = 0;
    int height = 0;
    for (lw_span rest = rows, row; lw_next_line(&rest, &row); height++) {
        width = LW_MAX(width, row.size);
    }
    LW_TRY(lw_locate(lw_draft_resize(draft, (int)LW_MIN(width, INT32_MAX), height, 0, 0, error),
                     error, level->line, 1));
    char *grid = calloc(width * (size_t)height + 1, 1);
    draft->row_lines = calloc((size_t)height + 1, sizeof *draft->row_lines);
    bool is_one_line = memchr(level->board.at, '|', level->board.size);
    for (int y = 0; draft->row_lines && y < height; y++) {
        draft->row_lines[y] = level->line + (is_one_line ? 0 : y);
    }
    draft->map_line = level->line;
    lw_status status =
        grid && draft->row_lines ? fill_map(draft, rows, grid, error) : lw_fail_memory(error);
    free(grid);
    return status;
}

/* Old collections are in many encodings, so a title keeps what it can. */
static char *printable(lw_span text) {
    lw_buffer copy = {0};
    lw_buffer_add(&copy, text.size ? text.at : "", text.size);
    char *taken = lw_buffer_take(&copy);
    if (taken) {
        lw_make_printable(taken);
    }
    return taken;
}

static lw_status read_note(lw_draft *draft, lw_sokoban_note note, lw_error *error) {
    const char *key = NULL;
    bool repeats = false;
    LW_TRY(lw_key_lookup(note.key, &key, &repeats, error));
    bool is_lurd = strcmp(key, "solution") == 0 && lw_is_lurd(note.value);
    char *value = NULL;
    LW_TRY(is_lurd ? lw_lurd_read(note.value, &value, error) : LW_OK);
    value = is_lurd ? value : printable(note.value);
    lw_status status = value ? (repeats ? lw_draft_add : lw_draft_set)(draft, key, value, error)
                             : lw_fail_memory(error);
    free(value);
    return status;
}

static int count_lines(const char *from, const char *to) {
    int count = 0;
    for (lw_span rest = {from, (size_t)(to - from)}, line; lw_next_line(&rest, &line);) {
        count++;
    }
    return count;
}

static lw_status read_keys(const lw_sokoban_level *level, lw_draft *draft, lw_error *error) {
    if (level->title.size) {
        LW_TRY(read_note(draft, (lw_sokoban_note){.key = lw_span_of("name"), .value = level->title},
                         error));
    }
    lw_sokoban_note note;
    for (lw_span notes = level->notes; lw_sokoban_next_note(&notes, &note);) {
        lw_status status = read_note(draft, note, error);
        if (status != LW_OK) {
            return lw_locate(status, error,
                             level->line + count_lines(level->board.at, note.lines.at), 1);
        }
    }
    for (int i = 0; i < LW_SOKOBAN_IMPLIED_KEYS; i++) {
        const char *const *implied = lw_sokoban_implied[i];
        LW_TRY(lw_draft_get(draft, implied[0], 0)
                   ? LW_OK
                   : lw_draft_set(draft, implied[0], implied[1], error));
    }
    return LW_OK;
}

lw_status lw_sokoban_draft(const lw_registry *registry, const lw_sokoban_level *level,
                           lw_draft **draft, lw_error *error) {
    lw_buffer rows = {0};
    *draft = lw_draft_create(registry);
    lw_status status = *draft ? spell_rows(level, &rows, error) : lw_fail_memory(error);
    status = status == LW_OK ? read_board(level, (lw_span){rows.text, rows.size}, *draft, error)
                             : status;
    status = status == LW_OK ? read_keys(level, *draft, error) : status;
    lw_buffer_release(&rows);
    if (status != LW_OK) {
        lw_draft_destroy(*draft);
        *draft = NULL;
    }
    return status;
}

static lw_status need_levels(const lw_sokoban_file *file, lw_error *error) {
    return file->count ? LW_OK
                       : lw_fail(error, LW_E_MISSING,
                                 "there is no board here; one is drawn with # @ $ . and spaces");
}

lw_status lw_sokoban_read(const lw_collection *collection, int level, lw_draft **draft, int *count,
                          lw_error *error) {
    lw_sokoban_file file;
    lw_status status = lw_sokoban_split(collection, &file, error);
    status = status == LW_OK ? need_levels(&file, error) : status;
    if (status == LW_OK && count) {
        *count = (int)file.count;
    }
    if (status == LW_OK) {
        status = (size_t)level < file.count
                     ? lw_sokoban_draft(collection->registry, &file.levels[level], draft, error)
                     : lw_fail(error, LW_E_BAD_VALUE, "there is no level %d; the collection has %d",
                               level + 1, (int)file.count);
    }
    free(file.levels);
    return status;
}

static lw_status add_level(const lw_registry *registry, const lw_sokoban_level *level,
                           lw_pack *pack, lw_error *error) {
    lw_draft *draft;
    LW_TRY(lw_sokoban_draft(registry, level, &draft, error));
    lw_status status = lw_pack_add_draft(pack, draft, error);
    lw_draft_destroy(draft);
    return status;
}

static lw_status set_on_pack(lw_pack *pack, const char *key, lw_span text, lw_error *error) {
    char *value = printable(text);
    lw_status status = value ? lw_pack_set(pack, key, value, error) : lw_fail_memory(error);
    free(value);
    return status;
}

static lw_status fill_pack(const lw_registry *registry, const lw_sokoban_file *file, lw_pack *pack,
                           lw_error *error) {
    LW_TRY(need_levels(file, error));
    lw_sokoban_note note;
    for (lw_span heading = file->heading; lw_sokoban_next_note(&heading, &note);) {
        bool is_title = lw_span_equals(note.key, "name");
        if (is_title || lw_span_equals(note.key, "author")) {
            LW_TRY(set_on_pack(pack, is_title ? "title" : "author", note.value, error));
        }
    }
    lw_span name = lw_sokoban_collection_name(file->heading);
    LW_TRY(name.size ? set_on_pack(pack, "title", name, error) : LW_OK);
    for (size_t i = 0; i < file->count; i++) {
        LW_TRY(add_level(registry, &file->levels[i], pack, error));
    }
    return LW_OK;
}

lw_status lw_sokoban_pack(const lw_collection *collection, lw_pack *pack, lw_error *error) {
    lw_sokoban_file file;
    lw_status status = lw_sokoban_split(collection, &file, error);
    status = status == LW_OK ? fill_pack(collection->registry, &file, pack, error) : status;
    free(file.levels);
    return status;
}

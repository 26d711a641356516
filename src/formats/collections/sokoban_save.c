/* A draft as a board and notes, in place of one level's. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/collections/sokoban.h"

#include <stdlib.h>
#include <string.h>

typedef struct saving {
    const lw_draft *draft;
    const char *line_end;
    char floor;
    lw_buffer out;
    lw_error *error;
} saving;

static lw_status glyph_at(const saving *self, lw_cell cell, char *glyph) {
    static const char *const tiles[] = {"floor", "target", "wall"};
    static const char *const actors[] = {"", "crate", "player"};
    static const char glyphs[3][4] = {" $@", ".*+", "#"};
    lw_stack stack = lw_draft_stack(self->draft, cell);
    const char *actor = stack.count == 2 ? stack.pieces[1]->text : "";
    *glyph = stack.count ? 0 : ' ';
    for (size_t i = 0; stack.count && stack.count <= 2 && i < LW_COUNT_OF(tiles); i++) {
        for (size_t j = 0; j < LW_COUNT_OF(actors); j++) {
            if (strcmp(stack.pieces[0]->text, tiles[i]) == 0 && strcmp(actor, actors[j]) == 0) {
                *glyph = glyphs[i][j];
            }
        }
    }
    return *glyph ? LW_OK
                  : lw_fail(self->error, LW_E_UNSUPPORTED,
                            "a Sokoban board cannot hold the '%s' at %d,%d; save it as a .level",
                            stack.pieces[stack.count - 1]->text, cell.x, cell.y);
}

static lw_status write_board(saving *self) {
    for (int y = 0, rows = 0; y < lw_draft_height(self->draft); y++) {
        int width = lw_draft_width(self->draft);
        while (width && !lw_draft_stack(self->draft, lw_cell_at(width - 1, y)).count) {
            width--;
        }
        lw_buffer_text(&self->out, width && rows++ ? self->line_end : "");
        for (int x = 0; x < width; x++) {
            char glyph;
            LW_TRY(glyph_at(self, lw_cell_at(x, y), &glyph));
            lw_buffer_add(&self->out, glyph == ' ' ? &self->floor : &glyph, 1);
        }
    }
    return LW_OK;
}

static bool same_value(const lw_draft *a, const lw_draft *b, const char *key) {
    for (int i = 0;; i++) {
        const char *first = lw_draft_get(a, key, i);
        const char *second = b ? lw_draft_get(b, key, i) : NULL;
        if (!first || !second || strcmp(first, second) != 0) {
            return !first && !second;
        }
    }
}

static bool same_keys(const lw_draft *a, const lw_draft *b) {
    bool same = lw_draft_entry_count(a) == lw_draft_entry_count(b);
    for (int i = 0; same && i < lw_draft_entry_count(a); i++) {
        same = same_value(a, b, lw_draft_entry_key(a, i));
    }
    return same;
}

static bool same_stacks(lw_stack a, lw_stack b) {
    bool same = a.count == b.count;
    for (int i = 0; same && i < a.count; i++) {
        same = strcmp(a.pieces[i]->text, b.pieces[i]->text) == 0;
    }
    return same;
}

static bool same_map(const lw_draft *a, const lw_draft *b) {
    bool same = true;
    for (int y = 0; y < LW_MAX(lw_draft_height(a), lw_draft_height(b)); y++) {
        for (int x = 0; same && x < LW_MAX(lw_draft_width(a), lw_draft_width(b)); x++) {
            same = same_stacks(lw_draft_stack(a, lw_cell_at(x, y)),
                               lw_draft_stack(b, lw_cell_at(x, y)));
        }
    }
    return same;
}

/* In LURD if the level loads and these are all moves; otherwise as it is. */
static void write_solution(saving *self, const char *value) {
    lw_level *level = NULL;
    lw_commands commands = {0};
    char *lurd = NULL;
    if (lw_level_create(self->draft, &level, NULL) == LW_OK &&
        lw_commands_read(level, value, &commands, NULL) == LW_OK) {
        lw_commands_write_lurd(lw_level_model(level), commands, &lurd, NULL);
    }
    if (lurd) {
        lw_buffer_format(&self->out, "%sSolution%s%s", self->line_end, self->line_end, lurd);
    } else {
        lw_buffer_format(&self->out, "%s" LW_SOKOBAN_KEY_MARK "solution: %s", self->line_end,
                         value);
    }
    free(lurd);
    lw_commands_release(&commands);
    lw_level_destroy(level);
}

/* Each begins by ending the line before it. */
static void write_notes(saving *self, lw_span title) {
    const lw_draft *draft = self->draft;
    if (!lw_draft_get(draft, "mode", 0)) {
        lw_buffer_format(&self->out, "%s" LW_SOKOBAN_KEY_MARK "mode: loop", self->line_end);
    }
    for (int i = 0; i < lw_draft_entry_count(draft); i++) {
        const char *key = lw_draft_entry_key(draft, i);
        const char *value = lw_draft_entry_value(draft, i);
        bool is_name = strcmp(key, "name") == 0;
        bool is_implied = !*value || (is_name && lw_span_equals(title, value));
        for (int j = 0; j < LW_SOKOBAN_IMPLIED_KEYS; j++) {
            const char *const *implied = lw_sokoban_implied[j];
            is_implied |= strcmp(key, implied[0]) == 0 && strcmp(value, implied[1]) == 0;
        }
        if (is_implied) {
            continue;
        }
        if (strcmp(key, "solution") == 0) {
            write_solution(self, value);
        } else if (is_name || strcmp(key, "author") == 0) {
            lw_buffer_format(&self->out, "%s%s: %s", self->line_end, is_name ? "Title" : "Author",
                             value);
        } else {
            lw_buffer_format(&self->out, "%s" LW_SOKOBAN_KEY_MARK "%s: %s", self->line_end, key,
                             value);
        }
    }
}

static void copy_up_to(saving *self, const char **copied, const char *end) {
    lw_buffer_add(&self->out, *copied, (size_t)(end - *copied));
    *copied = end;
}

/* New notes go after a title that follows the board, and the old ones go. */
static void replace_notes(saving *self, const lw_sokoban_level *level, const char **copied) {
    if (level->title.size && level->title.at > level->board.at) {
        copy_up_to(self, copied, level->title.at + level->title.size);
    }
    write_notes(self, level->title);
    lw_sokoban_note note;
    for (lw_span notes = level->notes; lw_sokoban_next_note(&notes, &note);) {
        const char *start = note.lines.at - strlen(self->line_end);
        copy_up_to(self, copied, start > *copied ? start : *copied);
        *copied = note.lines.at + note.lines.size;
    }
}

static lw_status replace(saving *self, const lw_collection *collection,
                         const lw_sokoban_level *level) {
    lw_draft *old = NULL;
    if (lw_sokoban_draft(collection->registry, level, &old, self->error) == LW_STOPPED) {
        return LW_STOPPED;
    }
    bool keeps_board = old && same_map(old, self->draft);
    bool keeps_notes = old && same_keys(old, self->draft);
    lw_draft_destroy(old);
    const char *copied = collection->text;
    copy_up_to(self, &copied, level->board.at + (keeps_board ? level->board.size : 0));
    copied = level->board.at + level->board.size;
    LW_TRY(keeps_board ? LW_OK : write_board(self));
    if (!keeps_notes) {
        replace_notes(self, level, &copied);
    }
    copy_up_to(self, &copied, collection->text + collection->size);
    return LW_OK;
}

static lw_status append(saving *self, const lw_collection *collection) {
    lw_buffer_add(&self->out, collection->text, collection->size);
    bool is_open = collection->size && !strchr("\r\n", collection->text[collection->size - 1]);
    lw_buffer_format(&self->out, "%s%s", is_open ? self->line_end : "",
                     collection->size ? self->line_end : "");
    LW_TRY(write_board(self));
    write_notes(self, (lw_span){"", 0});
    lw_buffer_text(&self->out, self->line_end);
    return LW_OK;
}

/* A board cannot say everything, such as void inside its walls, so the result is read again. */
static lw_status confirm(const saving *self, const lw_collection *collection, size_t index,
                         size_t count) {
    lw_collection saved = {LW_SOKOBAN, self->out.text, self->out.size, collection->registry};
    lw_draft *again = NULL;
    int now = 0;
    lw_status status = self->out.failed
                           ? lw_fail_memory(self->error)
                           : lw_sokoban_read(&saved, (int)index, &again, &now, self->error);
    bool has_hole = false;
    int top = 0;
    for (bool is_void = true; again && is_void && top < lw_draft_height(self->draft);
         top += is_void) {
        for (int x = 0; x < lw_draft_width(self->draft); x++) {
            is_void &= !lw_draft_stack(self->draft, lw_cell_at(x, top)).count;
        }
    }
    for (int y = 0; again && y + top < lw_draft_height(self->draft); y++) {
        for (int x = 0; x < lw_draft_width(self->draft); x++) {
            lw_stack meant = lw_draft_stack(self->draft, lw_cell_at(x, y + top));
            lw_stack got = lw_draft_stack(again, lw_cell_at(x, y));
            bool is_shut_floor =
                !got.count && meant.count == 1 && strcmp(meant.pieces[0]->text, "floor") == 0;
            has_hole |= !same_stacks(meant, got) && !is_shut_floor;
        }
    }
    lw_draft_destroy(again);
    if (status != LW_STOPPED && (status != LW_OK || has_hole || (size_t)now != count)) {
        return lw_fail(
            self->error, LW_E_UNSUPPORTED,
            "a Sokoban board needs a hero, walls all round and no void inside; save this "
            "as a .level");
    }
    return status;
}

static lw_status save(saving *self, const lw_collection *collection, const lw_sokoban_file *file,
                      int level) {
    if (level != LW_PACK_END && (size_t)level >= file->count) {
        return lw_fail(self->error, LW_E_BAD_VALUE, "there is no level %d; the collection has %d",
                       level + 1, (int)file->count);
    }
    size_t index = level == LW_PACK_END ? file->count : (size_t)level;
    lw_span sample =
        file->count ? file->levels[LW_MIN(index, file->count - 1)].board : (lw_span){"", 0};
    self->floor = (char)(memchr(sample.at, '-', sample.size)   ? '-'
                         : memchr(sample.at, '_', sample.size) ? '_'
                                                               : ' ');
    LW_TRY(level == LW_PACK_END ? append(self, collection)
                                : replace(self, collection, &file->levels[index]));
    return confirm(self, collection, index, file->count + (level == LW_PACK_END));
}

lw_status lw_sokoban_save(const lw_collection *collection, int level, const lw_draft *draft,
                          char **saved, lw_error *error) {
    saving self = {.draft = draft,
                   .line_end = lw_line_end_of((lw_span){collection->text, collection->size}),
                   .error = error};
    lw_sokoban_file file;
    lw_status status = lw_sokoban_split(collection, &file, error);
    status = status == LW_OK ? save(&self, collection, &file, level) : status;
    *saved = status == LW_OK ? lw_buffer_take(&self.out) : NULL;
    lw_buffer_release(&self.out);
    free(file.levels);
    return status;
}

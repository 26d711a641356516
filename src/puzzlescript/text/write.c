/* A draft as rows of a game, with a glyph for each of its stacks. */
#include "level/draft/draft_data.h"
#include "puzzlescript/parse/lines.h"
#include "puzzlescript/ruleset.h"
#include "puzzlescript/text/levels.h"

#include <stdlib.h>
#include <string.h>

typedef struct contents {
    int objects[LW_MAX_LAYERS];
    int count;
    int background; /* the one of them that is on its layer */
} contents;

typedef struct glyph {
    char text[5];
    int background; /* that it names, or -1 */
} glyph;

typedef struct writing {
    const lw_ps_game *game;
    const lw_draft *draft;
    lw_error *error;
    const char *line_end;
    int fill;      /* the background under glyphs that name none */
    glyph *glyphs; /* for each of the draft's symbols */
    glyph corner;  /* for the top left cell, which decides the fill */
    uint32_t last_invented;
    lw_buffer legend, comment, out;
} writing;

static bool is_background(const lw_ps_game *game, int object) {
    return game->objects[object].layer == game->objects[game->background].layer;
}

static lw_status contents_of(const writing *self, lw_stack stack, contents *cell) {
    const lw_ps_game *game = self->game;
    cell->count = 0;
    cell->background = -1;
    for (int i = 0; i < stack.count; i++) {
        const char *wanted = stack.pieces[i]->kind->name;
        const lw_ps_name *name = lw_ps_find_name(game, lw_span_of(wanted));
        const char *ground = lw_registry_ruleset(self->draft->registry)->ground;
        if (!name && ground && strcmp(wanted, ground) == 0) {
            continue; /* another ruleset's floor is this game's background */
        }
        if (!name || name->sort != LW_PS_OBJECT) {
            return lw_fail(self->error, LW_E_UNKNOWN_NAME, "the game has no object '%s'", wanted);
        }
        cell->objects[cell->count++] = *name->objects;
        cell->background = is_background(game, *name->objects) ? *name->objects : cell->background;
    }
    if (cell->background < 0) {
        cell->background = cell->objects[cell->count++] = game->background;
    }
    return LW_OK;
}

/* Whether the name draws this cell, and if so with which background of its own. */
static bool means(const writing *self, const lw_ps_name *name, const contents *cell,
                  bool may_lack_background, glyph *found) {
    if (!name || name->sort == LW_PS_PROPERTY || lw_count_characters(lw_span_of(name->text)) != 1) {
        return false;
    }
    bool has_background = lw_ps_includes(lw_ps_objects_of(name), cell->background);
    bool fits = name->count == cell->count - !has_background &&
                (has_background || (may_lack_background && cell->background == self->fill));
    for (int i = 0; fits && i < name->count; i++) {
        fits = lw_ps_includes((lw_ps_objects){cell->objects, cell->count}, name->objects[i]);
    }
    found->background = has_background ? cell->background : -1;
    return fits;
}

static bool is_free(const writing *self, uint32_t character, char text[5]) {
    char folded[5] = "";
    lw_encode_character(character, text);
    lw_ps_fold(lw_span_of(text), folded);
    bool is_keyword = character < 0x80 && strchr("()=[]|+<>^v", (int)character);
    return !is_keyword && strcmp(text, folded) == 0 &&
           !lw_ps_find_name(self->game, lw_span_of(text));
}

/* Letters first, then digits and marks, then small letters beyond ASCII, then ideographs. */
static uint32_t next_character(uint32_t character) {
    static const uint32_t leaps[][2] = {{0, 'a'},       {'z', '!'},     {'@', 0xe0},
                                        {0x17e, 0x3b1}, {0x3c9, 0x430}, {0x45f, 0x4e00}};
    for (size_t i = 0; i < LW_COUNT_OF(leaps); i++) {
        if (character == leaps[i][0]) {
            return leaps[i][1];
        }
    }
    return character + 1;
}

static void invent(writing *self, const contents *cell, bool may_lack_background, glyph *made) {
    do {
        self->last_invented = next_character(self->last_invented);
    } while (!is_free(self, self->last_invented, made->text));
    bool lacks = may_lack_background && cell->background == self->fill && cell->count > 1;
    made->background = lacks ? -1 : cell->background;
    lw_buffer_format(&self->legend, "%s =", made->text);
    for (int i = 0, listed = 0; i < cell->count; i++) {
        if (!lacks || cell->objects[i] != cell->background) {
            lw_buffer_format(&self->legend, "%s %s", listed++ ? " and" : "",
                             self->game->objects[cell->objects[i]].name->text);
        }
    }
    lw_buffer_text(&self->legend, self->line_end);
}

/* The symbol's own glyph if the game gives it the same meaning, else another, else a new one. */
static lw_status choose_glyph(writing *self, const lw_symbol *symbol, bool may_lack_background,
                              glyph *chosen) {
    const lw_ps_game *game = self->game;
    contents cell;
    LW_TRY(contents_of(self, symbol->stack, &cell));
    char folded[5] = "";
    lw_ps_fold(lw_span_of(symbol->glyph), folded);
    if (means(self, lw_ps_find_name(game, lw_span_of(folded)), &cell, may_lack_background,
              chosen)) {
        memcpy(chosen->text, symbol->glyph, sizeof chosen->text);
        return LW_OK;
    }
    for (size_t i = 0; i < game->name_count; i++) {
        if (means(self, game->names[i], &cell, may_lack_background, chosen)) {
            memcpy(chosen->text, game->names[i]->text, strlen(game->names[i]->text) + 1);
            return LW_OK;
        }
    }
    invent(self, &cell, may_lack_background, chosen);
    return LW_OK;
}

/* The background that the rows would be filled with, as they stand. */
static int fill_as_read(const writing *self) {
    const lw_draft *draft = self->draft;
    for (int x = 0; x < draft->width; x++) {
        for (int y = 0; y < draft->height; y++) {
            int named = self->glyphs[draft->cells[y * draft->width + x]].background;
            if (named >= 0) {
                return named;
            }
        }
    }
    return self->game->background;
}

static lw_status choose_glyphs(writing *self) {
    const lw_draft *draft = self->draft;
    if (!draft->width || !draft->height) {
        return lw_fail(self->error, LW_E_MISSING, "a level needs at least one cell");
    }
    const lw_symbol *corner = &draft->symbols[draft->cells[0]];
    contents cell;
    LW_TRY(contents_of(self, corner->stack, &cell));
    self->fill = cell.background;
    for (size_t i = 0; i < draft->symbol_count; i++) {
        LW_TRY(draft->symbols[i].uses
                   ? choose_glyph(self, &draft->symbols[i], true, &self->glyphs[i])
                   : LW_OK);
    }
    self->corner = self->glyphs[draft->cells[0]];
    return fill_as_read(self) == self->fill ? LW_OK
                                            : choose_glyph(self, corner, false, &self->corner);
}

static void write_row(writing *self, int y) {
    const lw_draft *draft = self->draft;
    for (int cell = y * draft->width; cell < (y + 1) * draft->width; cell++) {
        lw_buffer_text(&self->out,
                       cell ? self->glyphs[draft->cells[cell]].text : self->corner.text);
    }
}

static bool has_entry(const lw_draft *draft, const lw_entry *wanted) {
    const char *value;
    int index = 0;
    while ((value = lw_draft_get(draft, wanted->key, index)) != NULL &&
           strcmp(value, wanted->value) != 0) {
        index++;
    }
    return value != NULL;
}

/* A bracket with no partner would end the comment, or never let it end. */
static void write_value(lw_buffer *out, const char *value) {
    int depth = 0;
    for (const char *at = value; *at && depth >= 0; at++) {
        depth += (*at == '(') - (*at == ')');
    }
    for (const char *at = value; *at; at++) {
        lw_buffer_add(out, depth && *at == '(' ? "[" : depth && *at == ')' ? "]" : at, 1);
    }
}

/* A level from other rules, such as Sokoban's, is now won as the game says. */
static bool is_foreign(const lw_draft *draft, const char *key) {
    return lw_registry_ruleset(draft->registry)->build != lw_ps_build && strcmp(key, "goal") == 0;
}

/* Leaves out what the game says for all of its levels, and keeps a comment that is still true. */
static lw_status write_comment(writing *self, const lw_ps_entry *level, lw_draft *shared,
                               lw_draft *stated) {
    const lw_draft *draft = self->draft;
    LW_TRY(lw_ps_read_keys(shared, self->game->keys, self->game->keys_line, self->error));
    LW_TRY(level ? lw_ps_read_keys(stated, level->keys, level->keys_line, self->error) : LW_OK);
    LW_TRY(lw_ps_read_keys(stated, self->game->keys, self->game->keys_line, self->error));
    bool is_unchanged = lw_draft_entry_count(stated) == lw_draft_entry_count(draft);
    for (size_t i = 0; i < draft->entry_count; i++) {
        const lw_entry *entry = &draft->entries[i];
        is_unchanged = is_unchanged && (!entry->key || has_entry(stated, entry));
        if (entry->key && !has_entry(shared, entry) && !is_foreign(draft, entry->key)) {
            lw_buffer_format(&self->comment,
                             "%s%s  %s: ", self->comment.size ? "" : "(" LW_PS_KEYS_MARK,
                             self->line_end, entry->key);
            write_value(&self->comment, entry->value);
        }
    }
    lw_buffer_text(&self->comment, self->comment.size ? ")" : "");
    if (level && is_unchanged) {
        self->comment.size = 0;
        lw_buffer_add(&self->comment, level->keys.size ? level->keys.at : "", level->keys.size);
    }
    return LW_OK;
}

static void copy_up_to(writing *self, const char **copied, const char *end) {
    lw_buffer_add(&self->out, *copied, (size_t)(end - *copied));
    *copied = end;
}

/* Past the line's end too, if the span had its line to itself. */
static const char *past(const writing *self, lw_span removed) {
    const char *end = removed.at + removed.size;
    bool begins_line = removed.at[-1] == '\n' || removed.at[-1] == '\r';
    size_t size = strlen(self->line_end);
    return begins_line && strncmp(end, self->line_end, size) == 0 ? end + size : end;
}

static void write_new_rows(writing *self, int first) {
    for (int y = first; y < self->draft->height; y++) {
        lw_buffer_text(&self->out, y ? self->line_end : "");
        write_row(self, y);
    }
}

static void write_in_place(writing *self, const lw_ps_entry *level, const char **copied) {
    copy_up_to(self, copied, level->keys.size ? level->keys.at : level->map.at);
    lw_buffer_add(&self->out, self->comment.text, self->comment.size);
    if (level->keys.size) {
        *copied = self->comment.size ? level->keys.at + level->keys.size : past(self, level->keys);
    } else if (self->comment.size) {
        lw_buffer_text(&self->out, self->line_end);
    }
    /* Row by row, so that comments beside them stay. New rows go before the last one's. */
    for (int y = 0; y < (int)level->row_count; y++) {
        const lw_ps_row *row = &self->game->rows[level->first_row + (size_t)y];
        copy_up_to(self, copied, row->typed);
        *copied += row->text.size;
        if (y < self->draft->height) {
            write_row(self, y);
        } else {
            *copied = past(self, (lw_span){row->typed, row->text.size});
        }
    }
    write_new_rows(self, (int)level->row_count);
}

static void write_apart(writing *self) {
    bool ends_line = self->out.size && strchr("\r\n", self->out.text[self->out.size - 1]);
    lw_buffer_format(&self->out, "%s%s", ends_line ? "" : self->line_end, self->line_end);
    lw_buffer_add(&self->out, self->comment.text, self->comment.size);
    lw_buffer_text(&self->out, self->comment.size ? self->line_end : "");
    write_new_rows(self, 0);
    lw_buffer_text(&self->out, self->line_end);
}

/* Keeps the game's text up to `end`, with the draft in place of `level` or, with none, after the
 * last level that is kept, so that the closing messages stay last. */
static lw_status write_game(const lw_ps_game *game, size_t end, const lw_ps_entry *level,
                            const lw_draft *draft, char **text, lw_error *error) {
    writing self = {.game = game,
                    .draft = draft,
                    .error = error,
                    .line_end = lw_line_end_of(game->text),
                    .glyphs = calloc(draft->symbol_count, sizeof *self.glyphs)};
    lw_draft *shared = lw_draft_create(draft->registry);
    lw_draft *stated = lw_draft_create(draft->registry);
    lw_buffer_text(&self.legend, "");
    lw_status status =
        self.glyphs && shared && stated ? choose_glyphs(&self) : lw_fail_memory(error);
    status = status == LW_OK ? write_comment(&self, level, shared, stated) : status;
    if (status == LW_OK && !self.legend.failed && !self.comment.failed) {
        const char *copied = game->text.at;
        copy_up_to(&self, &copied, game->text.at + game->legend_end);
        lw_buffer_text(&self.out, self.legend.text);
        if (level) {
            write_in_place(&self, level, &copied);
        } else {
            copy_up_to(&self, &copied, game->text.at + LW_MIN(end, game->levels_end));
            write_apart(&self);
        }
        copy_up_to(&self, &copied, game->text.at + end);
    }
    *text = self.out.size ? lw_buffer_take(&self.out) : NULL;
    lw_buffer_release(&self.out);
    lw_buffer_release(&self.legend);
    lw_buffer_release(&self.comment);
    lw_draft_destroy(shared);
    lw_draft_destroy(stated);
    free(self.glyphs);
    return status == LW_OK && !*text ? lw_fail_memory(error) : status;
}

char *lw_ps_write_alone(void *user, const lw_draft *draft) {
    const lw_ps_game *game = ((const lw_ps_ruleset *)user)->game;
    /* A game that has no more than this level keeps its messages and comments. */
    int count;
    const lw_ps_entry *level = lw_ps_level(game, 0, &count);
    char *text;
    write_game(game, count == 1 ? game->text.size : game->levels_start, count == 1 ? level : NULL,
               draft, &text, NULL);
    return text;
}

lw_status lw_puzzlescript_save(const char *text, size_t size, int level, const lw_draft *draft,
                               char **saved, lw_error *error) {
    lw_ps_game *game;
    int count;
    *saved = NULL;
    LW_TRY(lw_ps_game_read(text, size, &game, error));
    const lw_ps_entry *entry = lw_ps_level(game, level, &count);
    lw_status status = LW_OK;
    if (!entry && level != LW_PACK_END) {
        status = lw_fail(error, LW_E_BAD_VALUE, "there is no level %d; the game has %d", level + 1,
                         count);
    } else if (!entry && game->ends_in_comment) {
        status = lw_fail(error, LW_E_SYNTAX, "the game ends inside a comment; add its ')' first");
    } else {
        status = write_game(game, size, entry, draft, saved, error);
    }
    lw_ps_game_destroy(game);
    return status;
}

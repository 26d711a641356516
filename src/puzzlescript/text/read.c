#include "level/draft/draft_data.h"
#include "level/pack/pack.h"
#include "puzzlescript/parse/lines.h"
#include "puzzlescript/ruleset.h"
#include "puzzlescript/text/levels.h"

#include <stdlib.h>
#include <string.h>

const lw_ps_entry *lw_ps_level(const lw_ps_game *game, int index, int *count) {
    const lw_ps_entry *found = NULL;
    int levels = 0;
    for (size_t i = 0; i < game->entry_count; i++) {
        if (!game->entries[i].message.at && levels++ == index) {
            found = &game->entries[i];
        }
    }
    if (count) {
        *count = levels;
    }
    return found;
}

static lw_status read_key(lw_draft *draft, size_t own_count, lw_span text, lw_error *error) {
    lw_span name;
    lw_span value;
    if (!lw_span_split(text, ':', &name, &value)) {
        return lw_fail(error, LW_E_SYNTAX, "in our comment each line is 'key: value'");
    }
    const char *key = NULL;
    bool repeats = false;
    LW_TRY(lw_key_lookup(lw_span_trim(name), &key, &repeats, error));
    const lw_entry *earlier = repeats ? NULL : lw_draft_entry(draft, key, 0);
    if (earlier && earlier >= draft->entries + own_count) {
        return lw_fail(error, LW_E_DUPLICATE, "'%s' was already given on line %d; keep one", key,
                       earlier->line);
    }
    value = lw_span_trim(value);
    LW_TRY(lw_span_as_text(&value, error));
    return earlier ? LW_OK : lw_draft_insert_entry(draft, draft->entry_count, key, value, error);
}

lw_status lw_ps_read_keys(lw_draft *draft, lw_span comment, int line, lw_error *error) {
    if (!comment.size) {
        return LW_OK;
    }
    lw_span rest = {comment.at + 1, comment.size - 2};
    lw_skip_spaces(&rest, "");
    rest = (lw_span){rest.at + strlen(LW_PS_KEYS_MARK), rest.size - strlen(LW_PS_KEYS_MARK)};
    size_t own_count = draft->entry_count;
    for (lw_span text; lw_next_line(&rest, &text); line++) {
        size_t count = draft->entry_count;
        if (lw_span_trim(text).size) {
            LW_TRY(
                lw_locate(read_key(draft, own_count, lw_span_trim(text), error), error, line, 1));
        }
        if (draft->entry_count > count) {
            const char *colon = memchr(text.at, ':', text.size);
            draft->entries[count].line = line;
            draft->entries[count].column = (int)(colon - text.at) + 3;
        }
    }
    return LW_OK;
}

typedef struct glyph {
    int32_t typed;
    const lw_ps_name *name;
} glyph;

/* A short row goes on with its last glyph, and a long one is cut to the length of the first. */
static void read_row(const lw_ps_game *game, const lw_ps_row *row, int width, glyph *glyphs) {
    lw_span folded = row->text;
    lw_span typed = {row->typed, folded.size};
    for (int x = 0; x < width; x++) {
        const char *start = folded.at;
        if (!folded.size) {
            glyphs[x] = glyphs[x - 1];
            continue;
        }
        lw_next_character(&folded);
        glyphs[x] = (glyph){lw_next_character(&typed),
                            lw_ps_find_name(game, (lw_span){start, (size_t)(folded.at - start)})};
    }
}

/* What lies under a glyph that names no background: the first that any does, column by column. */
static int background_of(const lw_ps_game *game, const glyph *glyphs, int width, int height) {
    for (int x = 0; x < width; x++) {
        for (int y = 0; y < height; y++) {
            const lw_ps_name *name = glyphs[y * width + x].name;
            for (int i = 0; i < name->count; i++) {
                if (game->objects[name->objects[i]].layer ==
                    game->objects[game->background].layer) {
                    return name->objects[i];
                }
            }
        }
    }
    return game->background;
}

static lw_status define_glyph(const lw_ps_game *game, lw_draft *draft, glyph given, int background,
                              int *index, lw_error *error) {
    lw_stack_builder stack;
    stack.count = 0;
    for (int i = -1; i < given.name->count; i++) {
        const lw_piece *piece;
        int object = i < 0 ? background : given.name->objects[i];
        LW_TRY(lw_draft_piece(draft, game->objects[object].name->text, &piece, error));
        lw_stack_put(&stack, piece);
    }
    LW_TRY(lw_stack_add_ground(draft, &stack, error));
    lw_symbol symbol = {.character = (uint32_t)given.typed,
                        .origin = LW_GLYPH_WRITTEN,
                        .stack = lw_stack_built(&stack)};
    return lw_draft_define(draft, symbol, index, error);
}

static lw_status fill_map(const lw_ps_game *game, const lw_ps_entry *level, glyph *glyphs,
                          lw_draft *draft, lw_error *error) {
    const lw_ps_row *rows = &game->rows[level->first_row];
    for (int y = 0; y < draft->height; y++) {
        read_row(game, &rows[y], draft->width, glyphs + y * draft->width);
        draft->row_lines[y] = rows[y].line;
    }
    int background = background_of(game, glyphs, draft->width, draft->height);
    for (int cell = 0; cell < draft->width * draft->height; cell++) {
        if (glyphs[cell].typed < 0) {
            return lw_fail_at(error, LW_E_ENCODING, rows[cell / draft->width].line, 1,
                              "this row is not UTF-8; save the game as that");
        }
        int index = lw_draft_find_glyph(draft, (uint32_t)glyphs[cell].typed);
        LW_TRY(index < 0 ? define_glyph(game, draft, glyphs[cell], background, &index, error)
                         : LW_OK);
        draft->cells[cell] = (uint16_t)index;
    }
    draft->map_line = rows->line;
    lw_draft_recount(draft);
    return LW_OK;
}

static lw_status fill_draft(const lw_ps_game *game, const lw_ps_entry *level, lw_draft *draft,
                            lw_error *error) {
    int width = lw_count_characters(game->rows[level->first_row].text);
    LW_TRY(lw_ps_read_keys(draft, level->keys, level->keys_line, error));
    LW_TRY(lw_ps_read_keys(draft, game->keys, game->keys_line, error));
    LW_TRY(lw_draft_resize(draft, width, (int)level->row_count, 0, 0, error));
    draft->row_lines = calloc(level->row_count, sizeof *draft->row_lines);
    glyph *glyphs = calloc((size_t)width * level->row_count, sizeof *glyphs);
    lw_status status = draft->row_lines && glyphs ? fill_map(game, level, glyphs, draft, error)
                                                  : lw_fail_memory(error);
    free(glyphs);
    return status;
}

static lw_status read_level(const lw_registry *registry, const lw_ps_entry *level, lw_draft **draft,
                            lw_error *error) {
    const lw_ps_ruleset *ruleset = lw_registry_ruleset(registry)->user;
    *draft = lw_draft_create(registry);
    lw_status status =
        *draft ? fill_draft(ruleset->game, level, *draft, error) : lw_fail_memory(error);
    if (status != LW_OK) {
        lw_draft_destroy(*draft);
        *draft = NULL;
    }
    return status;
}

static lw_status open_game(const char *text, size_t size, lw_registry **registry,
                           const lw_ps_game **opened, lw_error *error) {
    lw_ps_game *game;
    LW_TRY(lw_ps_game_read(text, size, &game, error));
    *opened = game;
    return lw_ps_registry_create(game, registry, error);
}

lw_status lw_puzzlescript_read(const char *text, size_t size, int level, lw_draft **draft,
                               int *count, lw_error *error) {
    lw_registry *registry;
    const lw_ps_game *game;
    int levels;
    *draft = NULL;
    LW_TRY(open_game(text, size, &registry, &game, error));
    const lw_ps_entry *entry = lw_ps_level(game, level, &levels);
    lw_status status = entry ? read_level(registry, entry, draft, error)
                             : lw_fail(error, LW_E_BAD_VALUE,
                                       "there is no level %d; the game has %d", level + 1, levels);
    if (count) {
        *count = levels;
    }
    lw_registry_destroy(registry);
    return status;
}

lw_status lw_ps_read(void *user, const char *text, size_t size, lw_draft **draft, lw_error *error) {
    if (!lw_is_puzzlescript(text, size)) {
        return LW_NO;
    }
    int count;
    LW_TRY(lw_puzzlescript_read(text, size, 0, draft, &count, error));
    if (count == 1) {
        return LW_OK;
    }
    lw_draft_destroy(*draft);
    *draft = NULL;
    return lw_fail(error, LW_E_BAD_VALUE, "this game has %d levels; say which one is meant", count);
}

/* ---- The whole game ---- */

static lw_status add_level(const lw_registry *registry, const lw_ps_entry *level, lw_pack *pack,
                           lw_error *error) {
    lw_draft *draft;
    LW_TRY(read_level(registry, level, &draft, error));
    lw_status status = lw_pack_add_draft(pack, draft, error);
    lw_draft_destroy(draft);
    return status;
}

/* Messages before the first level are the introduction, those after the last the ending, and any
 * others begin a chapter. */
static lw_status tell(lw_pack *pack, lw_buffer *messages, bool is_last, lw_error *error) {
    lw_pack_info info = lw_pack_about(pack);
    if (messages->failed || !messages->size) {
        return messages->failed ? lw_fail_memory(error) : LW_OK;
    }
    messages->size = 0;
    if (is_last || !info.level_count) {
        return lw_pack_set(pack, is_last ? "ending" : "intro", messages->text, error);
    }
    LW_TRY(lw_pack_add_chapter(pack, info.chapter_count, "", error));
    return lw_pack_set_chapter(pack, info.chapter_count, "text", messages->text, error);
}

static lw_status fill_pack(const lw_registry *registry, const lw_ps_game *game, lw_pack *pack,
                           lw_buffer *messages, lw_error *error) {
    LW_TRY(lw_pack_set(pack, "title", game->title, error));
    LW_TRY(lw_pack_set(pack, "author", game->author, error));
    for (const lw_ps_entry *entry = game->entries; entry < game->entries + game->entry_count;
         entry++) {
        if (!entry->message.at) {
            LW_TRY(tell(pack, messages, false, error));
            LW_TRY(add_level(registry, entry, pack, error));
        } else if (entry->message.size) {
            lw_buffer_text(messages, messages->size ? "\n" : "");
            size_t start = messages->size;
            lw_buffer_add(messages, entry->message.at, entry->message.size);
            if (!messages->failed) {
                lw_make_printable(messages->text + start);
                messages->size = strlen(messages->text);
            }
        }
    }
    return tell(pack, messages, true, error);
}

lw_status lw_puzzlescript_pack(const char *text, size_t size, lw_pack *pack, lw_error *error) {
    lw_registry *registry;
    const lw_ps_game *game;
    LW_TRY(open_game(text, size, &registry, &game, error));
    lw_buffer messages = {0};
    lw_status status = fill_pack(registry, game, pack, &messages, error);
    lw_buffer_release(&messages);
    lw_registry_destroy(registry);
    return status;
}

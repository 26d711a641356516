/* Hands each line to the reader of its section. */
#include "puzzlescript/compile/compile.h"
#include "puzzlescript/parse/parser.h"
#include "puzzlescript/text/levels.h"

#include <stdlib.h>
#include <string.h>

enum { PRELUDE, OBJECTS, LEGEND, SOUNDS, LAYERS, RULES, CONDITIONS, LEVELS, SECTIONS };

/* Our sounds go by what happens, so a game's own seeds are not needed. */
static lw_status skip_sound(lw_ps_parser *parser, lw_span text) {
    return LW_OK;
}

static const struct {
    const char *name;
    lw_status (*read)(lw_ps_parser *parser, lw_span text);
} sections[SECTIONS] = {
    {"", lw_ps_read_prelude},
    {"objects", lw_ps_read_object},
    {"legend", lw_ps_read_legend},
    {"sounds", skip_sound},
    {"collisionlayers", lw_ps_read_layer},
    {"rules", lw_ps_read_rule},
    {"winconditions", lw_ps_read_condition},
    {"levels", lw_ps_read_level},
};

static int section_named(lw_span text) {
    lw_span word = lw_take_token(&text, ")");
    lw_skip_spaces(&text, ")");
    int section = text.size ? PRELUDE : LEVELS;
    while (section > PRELUDE && !lw_span_is(word, sections[section].name)) {
        section--;
    }
    return section;
}

bool lw_is_puzzlescript(const char *text, size_t size) {
    int first = PRELUDE;
    for (lw_span rest = {text, size}, line; lw_next_line(&rest, &line);) {
        lw_span unused;
        lw_span_split(line, '(', &line, &unused);
        line = lw_span_trim(line);
        int section = section_named(line);
        if (section && first && section != first) {
            return true;
        }
        if (lw_span_is(line, "map:")) {
            break;
        }
        first = first ? first : section;
    }
    return false;
}

static bool is_underline(lw_span text) {
    lw_skip_spaces(&text, "=)");
    return !text.size;
}

static size_t next_line_offset(const lw_ps_parser *parser) {
    return (size_t)(parser->lines.unread.at - parser->folded);
}

static lw_status begin_section(lw_ps_parser *parser, int section, int next, const char *at) {
    lw_ps_game *game = parser->game;
    if (next != section + 1) {
        return next <= section ? LW_PS_FAIL(parser, at, LW_E_DUPLICATE,
                                            "there is already a section '%s'", sections[next].name)
                               : LW_PS_FAIL(parser, at, LW_E_MISSING,
                                            "the section '%s' must come first, even if it is empty",
                                            sections[section + 1].name);
    }
    if (next == OBJECTS && parser->lines.keys.size) {
        game->keys = lw_ps_as_typed(parser, parser->lines.keys);
        game->keys_line = parser->lines.keys_line;
    }
    parser->lines.keys = (lw_span){0};
    if (next == CONDITIONS && parser->loop_line) {
        return lw_fail_at(parser->error, LW_E_MISSING, parser->loop_line, 1,
                          "this 'startloop' has no 'endloop'");
    }
    return next == RULES ? lw_ps_settle_objects(parser) : LW_OK;
}

/* The place for new lines that this part of the text may move on, or NULL. */
static size_t *room_in(lw_ps_game *game, int section) {
    if (section != LEVELS) {
        return section == LEGEND ? &game->legend_end : NULL;
    }
    if (!game->entry_count) {
        return &game->levels_start;
    }
    return game->entries[game->entry_count - 1].message.at ? NULL : &game->levels_end;
}

/* Notes where lines can be added: after a heading with its underline, a line of the legend or a
 * row, and after any comment that begins there. */
static void note_room(lw_ps_parser *parser, int section, lw_span text, bool is_heading) {
    for (lw_span unused; lw_ps_next_stretch(&parser->lines, &unused);) {
    }
    size_t *room = room_in(parser->game, section);
    bool underlines = text.size && is_underline(text);
    bool follows = room && *room == (size_t)(parser->lines.line.at - parser->folded);
    if (room && (is_heading || (underlines ? follows : text.size > 0) ||
                 (follows && parser->began_in_comment))) {
        *room = next_line_offset(parser);
    }
    parser->began_in_comment = parser->lines.depth > 0;
}

static lw_status read_sections(lw_ps_parser *parser) {
    lw_ps_game *game = parser->game;
    int section = PRELUDE;
    lw_span text;
    for (bool is_blank; lw_ps_next_line(&parser->lines, &text, &is_blank);) {
        int next = section == LEVELS ? PRELUDE : section_named(text);
        if (is_blank) {
            parser->awaits = LW_PS_AWAITS_NAME;
            parser->is_in_level = false;
        } else if (next) {
            LW_TRY(begin_section(parser, section, next, text.at));
            section = next;
        } else if (!is_underline(text)) {
            LW_TRY(sections[section].read(parser, text));
        }
        note_room(parser, section, text, next != PRELUDE);
    }
    game->ends_in_comment = parser->lines.depth > 0 && game->levels_end == game->text.size;
    if (!game->row_count) {
        return lw_fail_at(parser->error, LW_E_MISSING, parser->lines.number, 1,
                          parser->lines.depth ? "a comment is still open here; add its ')'"
                          : section < LEVELS  ? "the game ends before its section 'levels'"
                                              : "the game has no level; draw one here");
    }
    return LW_OK;
}

static lw_status read_game(lw_ps_game *game, lw_span text, lw_error *error) {
    if (text.size > LW_MAX_PUZZLESCRIPT_TEXT) {
        return lw_fail(error, LW_E_TOO_LARGE, "a game's text is at most %u MiB",
                       LW_MAX_PUZZLESCRIPT_TEXT >> 20);
    }
    if (memchr(text.at, 0, text.size)) {
        return lw_fail(error, LW_E_ENCODING, "this is not plain text; save it as UTF-8");
    }
    game->text = (lw_span){lw_arena_text(&game->arena, text.at, text.size), text.size};
    char *folded = lw_arena_alloc(&game->arena, text.size + 1, 1);
    if (!game->text.at || !folded) {
        return lw_fail_memory(error);
    }
    lw_ps_fold(text, folded);
    lw_ps_parser parser = {
        .game = game, .error = error, .folded = folded, .lines.unread = {folded, text.size}};
    LW_TRY(read_sections(&parser));
    return lw_ps_find_roles(game, error);
}

lw_status lw_ps_game_read(const char *text, size_t size, lw_ps_game **game, lw_error *error) {
    *game = calloc(1, sizeof **game);
    lw_status status =
        *game ? read_game(*game, (lw_span){text, size}, error) : lw_fail_memory(error);
    if (status != LW_OK) {
        lw_ps_game_destroy(*game);
        *game = NULL;
    }
    return status;
}

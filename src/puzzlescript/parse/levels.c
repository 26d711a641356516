/* The win conditions, and the levels with their messages. */
#include "puzzlescript/compile/compile.h"
#include "puzzlescript/parse/parser.h"

#include <string.h>

static lw_span next_word(lw_span *rest) {
    lw_span word = lw_ps_take_word(rest);
    lw_skip_spaces(rest, ")");
    return word;
}

lw_status lw_ps_read_condition(lw_ps_parser *parser, lw_span text) {
    lw_span amount = next_word(&text);
    lw_span subject = next_word(&text);
    lw_span on = next_word(&text);
    lw_span place = next_word(&text);
    bool is_all = lw_span_equals(amount, "all");
    bool is_no = lw_span_equals(amount, "no");
    bool is_some = lw_span_equals(amount, "some") || lw_span_equals(amount, "any");
    if (!(is_all || is_no || is_some) || !subject.size || (on.size && !lw_span_equals(on, "on")) ||
        text.size) {
        return LW_PS_FAIL(parser, amount.at, LW_E_SYNTAX,
                          "a win condition is 'all X on Y', 'some X', 'some X on Y', 'no X' or "
                          "'no X on Y'");
    }
    const lw_ps_name *names[2] = {NULL};
    LW_TRY(lw_ps_need_name(parser, subject, &names[0]));
    LW_TRY(place.size ? lw_ps_need_name(parser, place, &names[1]) : LW_OK);
    lw_ps_amount how_many = is_all ? LW_PS_ALL : is_no ? LW_PS_NONE : LW_PS_SOME;
    return lw_ps_compile_condition(parser->game, how_many, names[0], names[1], parser->error);
}

/* A row is cut to the level's width, and past that PuzzleScript lets spaces and ')' by. */
static lw_status check_glyphs(lw_ps_parser *parser, lw_span row, int width) {
    lw_span rest = row;
    for (int x = 0; rest.size; x++) {
        const char *start = rest.at;
        lw_next_character(&rest);
        lw_span glyph = {start, (size_t)(rest.at - start)};
        if (x >= width && strchr(" )", *start)) {
            continue;
        }
        const lw_ps_name *name = lw_ps_find_name(parser->game, glyph);
        lw_span after_word = row;
        lw_span word = lw_ps_take_word(&after_word);
        if (!name && word.size > 2 && after_word.size && *after_word.at == ' ') {
            return lw_ps_refuse_word(parser, word, "'message', and a row of a level has no spaces");
        }
        if (*start == ' ') {
            return LW_PS_FAIL(
                parser, start, LW_E_SYNTAX,
                "a row has no spaces; draw an empty cell with the background's glyph");
        }
        if (!name || name->sort == LW_PS_PROPERTY) {
            return LW_PS_FAIL(parser, start, LW_E_UNKNOWN_NAME,
                              name ? "'%.*s' is defined with 'or', so a level cannot say which"
                                   : "'%.*s' is not in the legend; add it, as in 'X = Wall'",
                              LW_SHOWN(lw_ps_as_typed(parser, glyph)));
        }
    }
    return LW_OK;
}

lw_status lw_ps_read_level(lw_ps_parser *parser, lw_span text) {
    static const char verb[] = "message";
    lw_ps_game *game = parser->game;
    lw_ps_lines *lines = &parser->lines;
    if (lines->begins_astray) {
        return LW_OK;
    }
    if (!LW_RESERVE(game->entries, game->entry_capacity, game->entry_count + 1) ||
        !LW_RESERVE(game->rows, game->row_capacity, game->row_count + 1)) {
        return lw_fail_memory(parser->error);
    }
    if (text.size >= sizeof verb - 1 && memcmp(text.at, verb, sizeof verb - 1) == 0) {
        const char *start = text.at + sizeof verb - 1;
        lw_span message = {start, (size_t)(lines->line.at + lines->line.size - start)};
        game->entries[game->entry_count++] =
            (lw_ps_entry){.message = lw_ps_as_typed(parser, lw_span_trim(message))};
        lw_ps_skip_line(lines);
        parser->is_in_level = false;
        return LW_OK;
    }
    lw_span typed = lw_ps_as_typed(parser, text);
    if (!parser->is_in_level) {
        game->entries[game->entry_count++] = (lw_ps_entry){
            .keys = lines->keys.size ? lw_ps_as_typed(parser, lines->keys) : (lw_span){0},
            .keys_line = lines->keys_line,
            .map = typed,
            .first_row = game->row_count};
        lines->keys = (lw_span){0};
        parser->is_in_level = true;
    }
    lw_ps_entry *level = &game->entries[game->entry_count - 1];
    level->map.size = (size_t)(typed.at + typed.size - level->map.at);
    game->rows[game->row_count++] = (lw_ps_row){text, typed.at, lines->number};
    size_t width = (size_t)lw_count_characters(game->rows[level->first_row].text);
    LW_TRY(check_glyphs(parser, text, (int)width));
    if (width > LW_MAX_SIDE || ++level->row_count > LW_MAX_SIDE ||
        width * level->row_count > LW_MAX_PUZZLESCRIPT_CELLS) {
        return LW_PS_FAIL(parser, text.at, LW_E_TOO_LARGE,
                          "a level has at most %d cells, and %d a side", LW_MAX_PUZZLESCRIPT_CELLS,
                          LW_MAX_SIDE);
    }
    return LW_OK;
}

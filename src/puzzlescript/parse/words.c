/* The prelude, and what to say of a word that is not known. */
#include "puzzlescript/parse/parser.h"

#include <string.h>

static bool is_listed(const char *list, lw_span word) {
    for (lw_span rest = lw_span_of(list), each; lw_next_word(&rest, &each);) {
        if (lw_same_span(each, word)) {
            return true;
        }
    }
    return false;
}

/* Of Pattern:Script, PuzzleScript Plus and PuzzleScript Next. */
static const char extensions[] =
    "case_sensitive sprite_size tile_size level_select level_select_lock level_select_solve_symbol "
    "level_select_unlocked_ahead level_select_unlocked_rollover continue_is_level_select "
    "skip_title_screen text_controls text_message_continue message_text_align custom_font "
    "font_size smoothscreen smoothscreen_debug tween_length tween_easing tween_snap local_radius "
    "mouse_left mouse_drag mouse_up mouse_right mouse_rdrag mouse_rup mouse_obstacle nokeyboard "
    "runtime_metadata_twiddling runtime_metadata_twiddling_debug sitelock_origin_whitelist "
    "sitelock_hostname_whitelist status_line title_color author_color keyhint_color "
    "allow_undo_level auto_level_titles tags mappings global once gosub subroutine goto link "
    "quit undo nosave log status section level lclick rclick";

lw_status lw_ps_refuse_word(const lw_ps_parser *parser, lw_span word, const char *what) {
    lw_span typed = lw_ps_as_typed(parser, word);
    if (is_listed(extensions, word)) {
        return LW_PS_FAIL(parser, word.at, LW_E_UNSUPPORTED,
                          "'%.*s' is an extension from a fork, such as PuzzleScript Plus or Next; "
                          "only plain PuzzleScript is read",
                          LW_SHOWN(typed));
    }
    lw_guess guess = lw_guess_for(word);
    for (size_t i = 0; word.size > 1 && i < parser->game->name_count; i++) {
        lw_guess_offer(&guess, parser->game->names[i]->text);
    }
    return LW_PS_FAIL(parser, word.at, LW_E_UNKNOWN_NAME, "'%.*s' is not %s%s", LW_SHOWN(typed),
                      what, guess.advice);
}

lw_status lw_ps_need_name(const lw_ps_parser *parser, lw_span word, const lw_ps_name **name) {
    *name = lw_ps_find_name(parser->game, word);
    return *name ? LW_OK : lw_ps_refuse_word(parser, word, "an object, or in the legend above");
}

/* These bear only on PuzzleScript's own screen and keys. */
static const char ignored_settings[] =
    "homepage text_color key_repeat_interval again_interval flickscreen zoomscreen youtube "
    "norepeat_action debug verbose_logging throttle_movement noundo norestart scanline";

static lw_status keep_value(lw_ps_parser *parser, lw_span value, const char **kept) {
    char *text = lw_arena_text(&parser->game->arena, value.at, value.size);
    if (!text) {
        return lw_fail_memory(parser->error);
    }
    lw_make_printable(text);
    *kept = text;
    return LW_OK;
}

/* PuzzleScript's clock stands still for what is not a number, and cannot outrun the screen. */
static int milliseconds_of(lw_span seconds) {
    enum { A_FRAME = 16, AN_HOUR = 3600 };
    lw_span whole = seconds;
    lw_span fraction = {0};
    lw_span_split(seconds, '.', &whole, &fraction);
    char digits[] = "000";
    for (size_t i = 0; i < LW_MIN(fraction.size, sizeof digits - 1); i++) {
        digits[i] = fraction.at[i];
    }
    int64_t units = 0;
    int64_t thousandths;
    if ((whole.size && !lw_span_number(whole, 0, AN_HOUR, &units)) ||
        !lw_span_number(lw_span_of(digits), 0, 999, &thousandths)) {
        return 0;
    }
    bool is_zero = !units && !thousandths && fraction.size < sizeof digits;
    return is_zero ? 0 : (int)LW_MAX(1000 * units + thousandths, A_FRAME);
}

lw_status lw_ps_read_prelude(lw_ps_parser *parser, lw_span text) {
    lw_ps_game *game = parser->game;
    lw_span value = text;
    lw_span key = lw_ps_take_word(&value);
    value = lw_span_trim(value);
    if (lw_span_equals(key, "title") || lw_span_equals(key, "author")) {
        return keep_value(parser, lw_ps_as_typed(parser, value),
                          *key.at == 't' ? &game->title : &game->author);
    }
    if (lw_span_equals(key, "color_palette")) {
        return keep_value(parser, value, &game->palette);
    }
    if (lw_span_equals(key, "background_color")) {
        return keep_value(parser, value, &game->background_colour);
    }
    if (lw_span_equals(key, "run_rules_on_level_start")) {
        game->runs_rules_on_start = true;
    } else if (lw_span_equals(key, "require_player_movement")) {
        game->requires_movement = true;
    } else if (lw_span_equals(key, "noaction")) {
        game->has_no_action = true;
    } else if (lw_span_equals(key, "realtime_interval")) {
        game->realtime_line = parser->lines.number;
        game->realtime_milliseconds = milliseconds_of(value);
    } else if (!is_listed(ignored_settings, key)) {
        return lw_ps_refuse_word(
            parser, key.size ? key : text,
            "a setting of the prelude; to keep it as a comment, put it in ( )");
    }
    return LW_OK;
}

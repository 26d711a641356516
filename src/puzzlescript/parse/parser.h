/* What the readers of a game's sections share. Each is given a line's first stretch of text. */
#ifndef LW_PUZZLESCRIPT_PARSE_PARSER_H
#define LW_PUZZLESCRIPT_PARSE_PARSER_H

#include "puzzlescript/game.h"
#include "puzzlescript/parse/lines.h"

typedef struct lw_ps_parser {
    lw_ps_game *game;
    lw_error *error;
    lw_ps_lines lines;
    const char *folded; /* the text that `lines` reads */

    enum { LW_PS_AWAITS_NAME, LW_PS_AWAITS_COLOURS, LW_PS_AWAITS_SPRITE } awaits;
    bool is_in_level, began_in_comment;
    int loop_line;         /* of the `startloop` that is open, or 0 */
    size_t loop_groups[2]; /* how many groups came before it */
    size_t rule_count;     /* once expanded */
} lw_ps_parser;

#define LW_PS_FAIL(parser, at, code, ...)                                                          \
    lw_ps_blame(&(parser)->lines, (at), lw_fail((parser)->error, (code), __VA_ARGS__),             \
                (parser)->error)

/* The same stretch as it was typed. */
static inline lw_span lw_ps_as_typed(const lw_ps_parser *parser, lw_span folded) {
    return (lw_span){parser->game->text.at + (folded.at - parser->folded), folded.size};
}

/* Refuses a word: by the name of the fork that has it, or with the likely name that was meant. */
lw_status lw_ps_refuse_word(const lw_ps_parser *parser, lw_span word, const char *what);

/* A name that must exist. */
lw_status lw_ps_need_name(const lw_ps_parser *parser, lw_span word, const lw_ps_name **name);

lw_status lw_ps_read_prelude(lw_ps_parser *parser, lw_span text);
lw_status lw_ps_read_object(lw_ps_parser *parser, lw_span text);
lw_status lw_ps_read_legend(lw_ps_parser *parser, lw_span text);
lw_status lw_ps_read_layer(lw_ps_parser *parser, lw_span text);
lw_status lw_ps_read_rule(lw_ps_parser *parser, lw_span text);
lw_status lw_ps_read_condition(lw_ps_parser *parser, lw_span text);
lw_status lw_ps_read_level(lw_ps_parser *parser, lw_span text);

/* Once the layers are read: checks the objects, and finds the background and the player. */
lw_status lw_ps_settle_objects(lw_ps_parser *parser);

#endif

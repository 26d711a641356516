/* A line of the rules section. What PuzzleScript only warns of is let pass as it lets it. */
#include "puzzlescript/compile/compile.h"
#include "puzzlescript/parse/parser.h"

#include <stdlib.h>
#include <string.h>

enum { NO_PREFIX = -1, MOST_DIRECTIONS = 16 };

/* The shape of one side of the arrow. */
typedef struct side {
    int cell_count, bracket_count;
    int closed_cells, closed_terms; /* as they were at the last ']' */
    bool is_gap[LW_PS_MOST_CELLS], begins_bracket[LW_PS_MOST_CELLS];
} side;

typedef struct reading {
    lw_ps_parser *parser;
    lw_span text, rest, token;
    lw_ps_source source;
    int8_t directions[MOST_DIRECTIONS + 1];
    int direction_count;
    lw_ps_pattern pattern;
    side sides[2];
    bool is_after, is_in_bracket, has_command;
    int prefix, depth;
    int cell_start; /* the present cell's first term */
} reading;

#define FAIL(self, code, ...) LW_PS_FAIL((self)->parser, (self)->token.at, (code), __VA_ARGS__)

static bool is_arrow(lw_span text, size_t at) {
    return at + 1 < text.size && text.at[at] == '-' && text.at[at + 1] == '>';
}

static bool next_token(reading *self) {
    lw_span *rest = &self->rest;
    lw_skip_spaces(rest, "");
    size_t size = 0;
    while (size < rest->size && !strchr(" []|", rest->at[size]) && !is_arrow(*rest, size)) {
        size++;
    }
    if (rest->size && (!size || (rest->at == self->text.at && *rest->at == '+'))) {
        size = is_arrow(*rest, 0) ? 2 : 1;
    }
    self->token = (lw_span){rest->at, size};
    *rest = (lw_span){rest->at + size, rest->size - size};
    return size > 0;
}

static bool is(const reading *self, const char *word) {
    return *self->token.at == *word && lw_span_equals(self->token, word);
}

static int prefix_of(const reading *self) {
    static const char *const words[] = {"up",         "right",      "down",       "left",
                                        "action",     "stationary", "",           "randomdir",
                                        "no",         "random",     ">",          "v",
                                        "<",          "^",          "parallel",   "perpendicular",
                                        "horizontal", "vertical",   "orthogonal", "moving"};
    int prefix = (int)LW_COUNT_OF(words) - 1;
    while (prefix >= 0 && !is(self, words[prefix])) {
        prefix--;
    }
    return prefix;
}

static void add_directions(reading *self, int prefix) {
    const int8_t alone[] = {(int8_t)prefix, -1};
    const int8_t *next = prefix <= LW_LEFT ? alone : lw_ps_movements_of(prefix, LW_UP);
    for (; *next >= 0 && self->direction_count < MOST_DIRECTIONS; next++) {
        self->directions[self->direction_count++] = *next;
    }
}

/* Reads up to the first '['. */
static lw_status read_opening(reading *self) {
    const lw_ps_game *game = self->parser->game;
    while (next_token(self) && !is(self, "[")) {
        int prefix = prefix_of(self);
        if (is(self, "+") && self->token.at == self->text.at && game->source_count) {
            self->source.group = game->sources[game->source_count - 1].group;
        } else if (is(self, "+")) {
            return FAIL(self, LW_E_SYNTAX, "'+' begins a line, and joins it to the rule above");
        } else if (is(self, "late") || is(self, "rigid")) {
            *(is(self, "late") ? &self->source.is_late : &self->source.is_rigid) = true;
        } else if (prefix == LW_PS_RANDOM) {
            self->source.is_random = true;
        } else if ((prefix >= LW_UP && prefix <= LW_LEFT) ||
                   (prefix >= LW_PS_HORIZONTAL && prefix <= LW_PS_ORTHOGONAL)) {
            add_directions(self, prefix);
        } else {
            return lw_ps_refuse_word(self->parser, self->token,
                                     "a direction, 'late', 'rigid' or 'random'; objects go in [ ]");
        }
    }
    if (self->source.is_late && self->source.is_rigid) {
        return FAIL(self, LW_E_BAD_VALUE, "a late rule moves nothing, so it cannot be rigid");
    }
    if (!self->direction_count) {
        add_directions(self, LW_PS_ORTHOGONAL);
    }
    return LW_OK;
}

static lw_status add_term(reading *self, const lw_ps_name *name) {
    lw_ps_pattern *pattern = &self->pattern;
    if (pattern->term_count == LW_PS_MOST_TERMS) {
        return FAIL(self, LW_E_TOO_LARGE, "a rule names at most %d objects", LW_PS_MOST_TERMS);
    }
    pattern->terms[pattern->term_count++] =
        (lw_ps_term){.name = name,
                     .prefix = (uint8_t)(self->prefix == NO_PREFIX ? LW_PS_UNSAID : self->prefix),
                     .is_after = self->is_after,
                     .cell = (uint8_t)self->sides[self->is_after].cell_count};
    return LW_OK;
}

static lw_status read_name(reading *self, const lw_ps_name *name) {
    if (name->sort == LW_PS_AGGREGATE && self->prefix == LW_PS_NO) {
        return FAIL(self, LW_E_BAD_VALUE, "'%s' is defined with 'and', so 'no' cannot take it",
                    name->text);
    }
    if (self->prefix == LW_PS_RANDOM && !self->is_after) {
        return FAIL(self, LW_E_BAD_VALUE, "'random' makes an object, so it goes after the arrow");
    }
    LW_TRY(name->sort == LW_PS_PROPERTY ? add_term(self, name) : LW_OK);
    for (int i = 0; name->sort != LW_PS_PROPERTY && i < name->count; i++) {
        LW_TRY(add_term(self, self->parser->game->objects[name->objects[i]].name));
    }
    self->prefix = NO_PREFIX;
    return LW_OK;
}

static lw_status end_cell(reading *self) {
    side *shape = &self->sides[self->is_after];
    if (self->prefix != NO_PREFIX) {
        return FAIL(self, LW_E_MISSING, "an object is missing here, after its movement or 'no'");
    }
    if (shape->is_gap[shape->cell_count] && self->pattern.term_count > self->cell_start) {
        return FAIL(self, LW_E_SYNTAX, "'...' has a cell to itself, as in [ A | ... | B ]");
    }
    if (shape->cell_count == LW_PS_MOST_CELLS - 1 || shape->bracket_count == LW_PS_MOST_BRACKETS) {
        return FAIL(self, LW_E_TOO_LARGE, "a rule has at most %d cells, in %d brackets",
                    LW_PS_MOST_CELLS - 1, LW_PS_MOST_BRACKETS);
    }
    shape->begins_bracket[shape->cell_count] = shape->cell_count == shape->closed_cells;
    shape->cell_count++;
    self->cell_start = self->pattern.term_count;
    return LW_OK;
}

static lw_status take_message(reading *self) {
    lw_ps_parser *parser = self->parser;
    const char *start = self->token.at + self->token.size;
    lw_span rest = {start, (size_t)(parser->lines.line.at + parser->lines.line.size - start)};
    lw_span typed = lw_span_trim(lw_ps_as_typed(parser, rest));
    char *message = lw_arena_text(&parser->game->arena, typed.at, typed.size);
    if (!message) {
        return lw_fail_memory(parser->error);
    }
    lw_make_printable(message);
    self->source.message = typed.size ? message : NULL;
    self->source.commands |= typed.size ? LW_PS_MESSAGE : 0;
    self->rest.size = 0;
    lw_ps_skip_line(&parser->lines);
    return LW_OK;
}

static lw_status read_command(reading *self) {
    static const char *const commands[] = {"cancel", "restart", "win", "again"};
    lw_span token = self->token;
    int64_t sound;
    bool is_known = is(self, "message") || is(self, "checkpoint") ||
                    (token.size > 3 && memcmp(token.at, "sfx", 3) == 0 &&
                     lw_span_number((lw_span){token.at + 3, token.size - 3}, 0, 10, &sound));
    for (size_t i = 0; i < LW_COUNT_OF(commands); i++) {
        if (is(self, commands[i])) {
            self->source.commands |= 1U << i;
            is_known = true;
        }
    }
    if (!is_known) {
        return lw_ps_refuse_word(self->parser, token, "an object, a movement or a command");
    }
    if (!self->is_after) {
        return FAIL(self, LW_E_SYNTAX, "a command goes at the end of its rule, after the arrow");
    }
    self->has_command = true;
    return is(self, "message") ? take_message(self) : LW_OK;
}

static lw_status read_prefix(reading *self, int prefix) {
    if (self->prefix != NO_PREFIX) {
        return FAIL(self, LW_E_SYNTAX, "an object has only one movement or 'no' before it");
    }
    if (self->source.is_late && (prefix < LW_PS_RANDOM_DIRECTION || prefix > LW_PS_RANDOM)) {
        return FAIL(self, LW_E_BAD_VALUE, "a late rule comes after all movement, so it has none");
    }
    self->prefix = prefix;
    return LW_OK;
}

/* LW_NO for a rule that PuzzleScript leaves out. */
static lw_status read_token(reading *self) {
    side *shape = &self->sides[self->is_after];
    int prefix = prefix_of(self);
    const lw_ps_name *name = lw_ps_find_name(self->parser->game, self->token);
    if (is(self, "[")) {
        self->depth++;
        self->is_in_bracket = true;
        return self->pattern.term_count > self->cell_start
                   ? FAIL(self, LW_E_SYNTAX, "the bracket before this one is not closed")
                   : LW_OK;
    }
    if (is(self, "]")) {
        LW_TRY(self->depth-- ? end_cell(self) : LW_NO);
        shape->bracket_count++;
        shape->closed_cells = shape->cell_count;
        shape->closed_terms = self->pattern.term_count;
        self->is_in_bracket = false;
        return LW_OK;
    }
    if (is(self, "->")) {
        if (self->is_after && !self->is_in_bracket) {
            return FAIL(self, LW_E_SYNTAX, "a rule has only one arrow");
        }
        self->is_after |= !self->is_in_bracket;
        return LW_OK;
    }
    if (prefix == NO_PREFIX && !name && !is(self, "|") && !is(self, "...")) {
        return read_command(self);
    }
    if (!self->is_in_bracket) {
        return LW_OK;
    }
    if (prefix != NO_PREFIX) {
        return read_prefix(self, prefix);
    }
    if (is(self, "|")) {
        return end_cell(self);
    }
    shape->is_gap[shape->cell_count] |= !name;
    return name ? read_name(self, name) : LW_OK;
}

static lw_status check_gaps(reading *self) {
    const side *shape = &self->sides[0];
    for (int cell = 0, gaps = 0; cell < shape->closed_cells; cell++) {
        bool ends = cell + 1 == shape->closed_cells || shape->begins_bracket[cell + 1];
        gaps = (shape->begins_bracket[cell] ? 0 : gaps) + shape->is_gap[cell];
        if (gaps > 2 || (shape->is_gap[cell] && (ends || shape->begins_bracket[cell]))) {
            return FAIL(self, LW_E_SYNTAX, "a bracket has at most two '...', between other cells");
        }
    }
    return LW_OK;
}

static lw_status settle_shape(reading *self) {
    const side *before = &self->sides[0];
    const side *after = &self->sides[1];
    lw_ps_pattern *pattern = &self->pattern;
    size_t cells = (size_t)before->closed_cells;
    self->token = self->text;
    pattern->has_replacement = after->bracket_count > 0;
    if (before->bracket_count != after->bracket_count &&
        (pattern->has_replacement || !self->has_command)) {
        return LW_NO;
    }
    if (!cells) {
        return FAIL(self, LW_E_SYNTAX, "a rule is written as [ > Player | Crate ] -> [ ... ]");
    }
    if (pattern->has_replacement &&
        (before->closed_cells != after->closed_cells ||
         memcmp(before->begins_bracket, after->begins_bracket, cells) != 0 ||
         memcmp(before->is_gap, after->is_gap, cells) != 0)) {
        return FAIL(self, LW_E_SYNTAX,
                    "each bracket needs as many cells after the arrow as before it, with any '...' "
                    "in the same place");
    }
    pattern->term_count = LW_MAX(before->closed_terms, after->closed_terms);
    pattern->cell_count = before->closed_cells;
    memcpy(pattern->is_gap, before->is_gap, cells);
    memcpy(pattern->begins_bracket, before->begins_bracket, cells);
    return check_gaps(self);
}

/* A comment "(loopwright sink)" on a rule's line gives the rule a name that outlasts edits. */
static lw_status take_label(reading *self) {
    lw_ps_lines *lines = &self->parser->lines;
    for (lw_span unused; lw_ps_next_stretch(lines, &unused);) {
    }
    if (!lines->keys.size || lines->keys_line != lines->number) {
        return LW_OK;
    }
    lw_span inside = {lines->keys.at + 1, lines->keys.size - 2};
    lw_ps_take_word(&inside);
    lw_skip_spaces(&inside, ":");
    self->token = lw_ps_take_word(&inside);
    if (!self->token.size || lw_span_trim(inside).size) {
        return FAIL(self, LW_E_BAD_VALUE, "a rule's name is one word, as in (loopwright sink)");
    }
    self->source.label =
        lw_arena_text(&self->parser->game->arena, self->token.at, self->token.size);
    return self->source.label ? LW_OK : lw_fail_memory(self->parser->error);
}

static lw_status compile(reading *self) {
    lw_ps_parser *parser = self->parser;
    lw_ps_game *game = parser->game;
    lw_ps_groups *groups = &game->groups[self->source.is_late];
    lw_span typed = lw_ps_as_typed(parser, self->text);
    char *text = lw_arena_text(&game->arena, typed.at, typed.size);
    if (game->source_count == LW_MAX_PUZZLESCRIPT_RULES) {
        return FAIL(self, LW_E_TOO_LARGE, "a game has at most %d rules", LW_MAX_PUZZLESCRIPT_RULES);
    }
    if (!text || !LW_RESERVE(game->sources, game->source_capacity, game->source_count + 1) ||
        !LW_RESERVE(groups->items, groups->capacity, groups->count + 1)) {
        return lw_fail_memory(parser->error);
    }
    lw_make_printable(text);
    self->source.text = text;
    game->sources[game->source_count++] = self->source;
    lw_ps_rules *last = groups->count ? &groups->items[groups->count - 1].rules : NULL;
    if (!last || game->sources[last->items[0].source].group != self->source.group) {
        groups->items[groups->count++] = (lw_ps_group){.loops_to = -1};
        last = &groups->items[groups->count - 1].rules;
    }
    self->directions[self->direction_count] = -1;
    lw_status status = lw_ps_expand(game, &self->pattern, self->directions, last,
                                    &parser->rule_count, parser->error);
    if (!last->count) {
        free(last->items);
        groups->count--;
    }
    return lw_ps_blame(&parser->lines, self->text.at, status, parser->error);
}

static lw_status read_rule(reading *self) {
    bool has_arrow = false;
    for (size_t at = 0; at < self->text.size; at++) {
        has_arrow |= is_arrow(self->text, at);
    }
    LW_TRY(read_opening(self));
    if (!has_arrow) {
        return LW_PS_FAIL(self->parser, self->text.at, LW_E_MISSING,
                          "a rule needs an arrow '->', and any comment goes after the whole rule");
    }
    for (bool more = self->token.size > 0; more; more = next_token(self)) {
        LW_TRY(read_token(self));
    }
    LW_TRY(settle_shape(self));
    LW_TRY(take_label(self));
    return compile(self);
}

static lw_status mark_loop(lw_ps_parser *parser, lw_span text, bool starts) {
    if (starts == (parser->loop_line > 0)) {
        return LW_PS_FAIL(parser, text.at, LW_E_SYNTAX, "%s",
                          starts ? "loops cannot be nested; end the one above first"
                                 : "this 'endloop' has no 'startloop'");
    }
    parser->loop_line = starts ? parser->lines.number : 0;
    for (int late = 0; late < 2; late++) {
        lw_ps_groups *groups = &parser->game->groups[late];
        if (!starts && groups->count > parser->loop_groups[late]) {
            groups->items[groups->count - 1].loops_to = (int)parser->loop_groups[late];
        }
        parser->loop_groups[late] = groups->count;
    }
    return LW_OK;
}

lw_status lw_ps_read_rule(lw_ps_parser *parser, lw_span text) {
    if (lw_span_equals(text, "startloop") || lw_span_equals(text, "endloop")) {
        return mark_loop(parser, text, *text.at == 's');
    }
    reading self = {.parser = parser,
                    .text = text,
                    .rest = text,
                    .source = {.line = parser->lines.number, .group = parser->lines.number},
                    .prefix = NO_PREFIX};
    lw_status status = read_rule(&self);
    return status == LW_NO ? LW_OK : status;
}

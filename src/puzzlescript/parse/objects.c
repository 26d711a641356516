/* The sections that name things: objects, the legend and the collision layers. */
#include "puzzlescript/colours.h"
#include "puzzlescript/compile/compile.h"
#include "puzzlescript/parse/parser.h"

#include <stdlib.h>
#include <string.h>

/* Drops spaces and `marks`, going on past comments. False at the end of the line. */
static bool has_more(lw_ps_parser *parser, lw_span *rest, const char *marks) {
    do {
        lw_skip_spaces(rest, marks);
    } while (!rest->size && lw_ps_next_stretch(&parser->lines, rest));
    return rest->size > 0;
}

static lw_status define(lw_ps_parser *parser, lw_span word, lw_ps_name name,
                        const lw_ps_name **defined) {
    const lw_ps_name *earlier = lw_ps_find_name(parser->game, word);
    if (earlier) {
        return LW_PS_FAIL(parser, word.at, LW_E_DUPLICATE,
                          "'%.*s' was already defined on line %d, and letter case does not count; "
                          "use another name",
                          LW_SHOWN(lw_ps_as_typed(parser, word)), earlier->line);
    }
    name.line = parser->lines.number;
    return lw_ps_blame(&parser->lines, word.at,
                       lw_ps_add_name(parser->game, word, name, defined, parser->error),
                       parser->error);
}

static lw_ps_object *last_object(const lw_ps_parser *parser) {
    return &parser->game->objects[parser->game->object_count - 1];
}

static lw_status read_synonyms(lw_ps_parser *parser, lw_span rest) {
    while (has_more(parser, &rest, ")")) {
        lw_span word = lw_take_token(&rest, ")");
        const lw_ps_name *name = lw_ps_find_name(parser->game, word);
        if (word.size > 5 && memcmp(word.at, "copy:", 5) == 0) {
            return LW_PS_FAIL(parser, word.at, LW_E_UNSUPPORTED,
                              "'copy:' is an extension from a fork; draw the sprite again");
        }
        if (!name || name->objects != last_object(parser)->name->objects) {
            LW_TRY(define(parser, word, *last_object(parser)->name, &name));
        }
        parser->awaits = LW_PS_AWAITS_COLOURS;
    }
    return LW_OK;
}

static lw_status read_name(lw_ps_parser *parser, lw_span rest) {
    lw_ps_game *game = parser->game;
    lw_span word = lw_ps_take_word(&rest);
    if (!word.size) {
        return LW_OK; /* PuzzleScript only warns of it: it is mostly a sprite's sixth row */
    }
    if (game->object_count == LW_MAX_PUZZLESCRIPT_OBJECTS) {
        return LW_PS_FAIL(parser, word.at, LW_E_TOO_LARGE, "a game has at most %d objects",
                          LW_MAX_PUZZLESCRIPT_OBJECTS);
    }
    int index = (int)game->object_count;
    lw_ps_name name = {.count = 1, .objects = lw_ps_keep(game, &index, 1, sizeof index)};
    if (!name.objects ||
        !LW_RESERVE(game->objects, game->object_capacity, game->object_count + 1)) {
        return lw_fail_memory(parser->error);
    }
    lw_ps_object object = {.layer = -1};
    LW_TRY(define(parser, word, name, &object.name));
    game->objects[game->object_count++] = object;
    parser->awaits = LW_PS_AWAITS_COLOURS;
    return read_synonyms(parser, rest);
}

static bool is_pixel(char character) {
    return character == '.' || (character >= '0' && character <= '9');
}

static lw_status read_colours(lw_ps_parser *parser, lw_span rest) {
    lw_ps_object *object = last_object(parser);
    while (has_more(parser, &rest, ")")) {
        lw_span colour = lw_ps_take_colour(&rest);
        if (!colour.size && is_pixel(*object->name->text) && is_pixel(*rest.at)) {
            return lw_fail_at(parser->error, LW_E_SYNTAX, object->name->line, 1,
                              "this row of a sprite belongs to no object; a sprite is five rows, "
                              "with no blank line between it and its colours");
        }
        if (!colour.size) {
            return LW_PS_FAIL(parser, rest.at, LW_E_BAD_VALUE,
                              "'%s' needs colours here, such as 'red' or '#f80', and not '%.*s'",
                              object->name->text, LW_SHOWN(lw_ps_as_typed(parser, rest)));
        }
        if (object->colour_count == LW_PS_MOST_COLOURS) {
            return LW_PS_FAIL(parser, colour.at, LW_E_TOO_LARGE, "a sprite has at most %d colours",
                              LW_PS_MOST_COLOURS);
        }
        const char *kept = lw_arena_text(&parser->game->arena, colour.at, colour.size);
        if (!kept) {
            return lw_fail_memory(parser->error);
        }
        object->colours[object->colour_count++] = kept;
    }
    parser->awaits = LW_PS_AWAITS_SPRITE;
    return LW_OK;
}

static lw_status read_sprite_row(lw_ps_parser *parser, lw_span rest) {
    lw_ps_object *object = last_object(parser);
    int row = object->rows++;
    int column = 0;
    for (; column < LW_PS_SPRITE_SIDE && has_more(parser, &rest, ")"); column++) {
        char pixel = *rest.at;
        if (!is_pixel(pixel) || (pixel != '.' && pixel - '0' >= object->colour_count)) {
            return LW_PS_FAIL(parser, rest.at, LW_E_BAD_VALUE,
                              "the sprite of '%s' is five rows of '.' and the digits 0 to %d, for "
                              "its colours",
                              object->name->text, object->colour_count - 1);
        }
        if (row < LW_PS_SPRITE_SIDE) {
            object->sprite[row][column] = pixel;
        }
        rest = (lw_span){rest.at + 1, rest.size - 1};
    }
    if (object->rows != LW_PS_SPRITE_SIDE || column < LW_PS_SPRITE_SIDE) {
        return LW_OK;
    }
    /* The sprite is whole, so PuzzleScript takes anything more for further names. */
    parser->awaits = LW_PS_AWAITS_NAME;
    return read_synonyms(parser, rest);
}

lw_status lw_ps_read_object(lw_ps_parser *parser, lw_span text) {
    if (parser->awaits == LW_PS_AWAITS_COLOURS) {
        return read_colours(parser, text);
    }
    if (parser->awaits == LW_PS_AWAITS_NAME && parser->lines.begins_astray &&
        parser->game->object_count) {
        return read_synonyms(parser, text);
    }
    bool draws =
        parser->awaits == LW_PS_AWAITS_SPRITE && (last_object(parser)->rows || is_pixel(*text.at));
    return draws ? read_sprite_row(parser, text) : read_name(parser, text);
}

typedef struct members {
    int *items;
    size_t count, capacity;
} members;

static lw_status add_member(lw_ps_parser *parser, lw_span word, const lw_ps_name *member,
                            lw_ps_name *whole, members *list) {
    if (member->sort != LW_PS_OBJECT && member->sort != whole->sort) {
        return LW_PS_FAIL(parser, word.at, LW_E_BAD_VALUE,
                          "'%s' is defined with '%s', so it cannot be joined by '%s'", member->text,
                          member->sort == LW_PS_PROPERTY ? "or" : "and",
                          member->sort == LW_PS_PROPERTY ? "and" : "or");
    }
    if (!LW_RESERVE(list->items, list->capacity, list->count + (size_t)member->count)) {
        return lw_fail_memory(parser->error);
    }
    /* Of two equal rules the later is kept, so the later of two equal members stands. */
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->items[kept] = list->items[i];
        kept += !lw_ps_includes(lw_ps_objects_of(member), list->items[i]);
    }
    memcpy(list->items + kept, member->objects, (size_t)member->count * sizeof *list->items);
    list->count = kept + (size_t)member->count;
    return LW_OK;
}

static lw_status read_meaning(lw_ps_parser *parser, lw_span rest, lw_ps_name *whole,
                              members *list) {
    for (bool is_first = true;; is_first = false) {
        has_more(parser, &rest, ")");
        lw_span word = lw_ps_take_word(&rest);
        if (!word.size) {
            return LW_PS_FAIL(parser, word.at, LW_E_MISSING, "an object's name is missing here");
        }
        const lw_ps_name *member;
        LW_TRY(lw_ps_need_name(parser, word, &member));
        if (!has_more(parser, &rest, ")")) {
            *whole = is_first ? *member : *whole;
            return is_first ? LW_OK : add_member(parser, word, member, whole, list);
        }
        lw_span joint = lw_ps_take_word(&rest);
        bool is_or = lw_span_equals(joint, "or");
        if ((!is_or && !lw_span_equals(joint, "and")) ||
            (!is_first && is_or != (whole->sort == LW_PS_PROPERTY))) {
            return LW_PS_FAIL(parser, joint.at, LW_E_SYNTAX,
                              "join the names of one line all by 'and', or all by 'or'");
        }
        whole->sort = is_or ? LW_PS_PROPERTY : LW_PS_AGGREGATE;
        LW_TRY(add_member(parser, word, member, whole, list));
    }
}

lw_status lw_ps_read_legend(lw_ps_parser *parser, lw_span text) {
    lw_span word = lw_take_token(&text, "=");
    if (!word.size || !has_more(parser, &text, ")") || *text.at != '=') {
        return LW_PS_FAIL(parser, word.at, LW_E_SYNTAX,
                          "a line of the legend is 'A = B', 'A = B and C' or 'A = B or C'");
    }
    lw_ps_name name = {0};
    members list = {0};
    lw_status status = read_meaning(parser, (lw_span){text.at + 1, text.size - 1}, &name, &list);
    if (status == LW_OK && list.count) {
        name.count = (int)list.count;
        name.objects = lw_ps_keep(parser->game, list.items, name.count, sizeof *list.items);
        status = name.objects ? LW_OK : lw_fail_memory(parser->error);
    }
    free(list.items);
    const lw_ps_name *defined;
    return status == LW_OK ? define(parser, word, name, &defined) : status;
}

lw_status lw_ps_read_layer(lw_ps_parser *parser, lw_span text) {
    lw_ps_game *game = parser->game;
    game->layer_count -= parser->lines.begins_astray && game->layer_count;
    if (game->layer_count == LW_MAX_LAYERS) {
        return LW_PS_FAIL(parser, text.at, LW_E_TOO_LARGE, "a game has at most %d layers",
                          LW_MAX_LAYERS);
    }
    while (has_more(parser, &text, ",)")) {
        lw_span word = lw_ps_take_word(&text);
        const lw_ps_name *name;
        LW_TRY(lw_ps_need_name(parser, word.size ? word : lw_take_token(&text, ","), &name));
        if (name->sort == LW_PS_AGGREGATE) {
            return LW_PS_FAIL(parser, word.at, LW_E_BAD_VALUE,
                              "'%s' is defined with 'and', so it has no one layer; list its parts",
                              name->text);
        }
        for (int i = 0; i < name->count; i++) {
            game->objects[name->objects[i]].layer = game->layer_count; /* the last one counts */
        }
    }
    game->layer_count++;
    return LW_OK;
}

static lw_status list_layers(lw_ps_game *game, lw_error *error) {
    game->layers = lw_arena_alloc(&game->arena, (size_t)game->layer_count, sizeof *game->layers);
    int *next = lw_arena_alloc(&game->arena, game->object_count, sizeof *next);
    if (!game->layers || !next) {
        return lw_fail_memory(error);
    }
    for (int layer = 0; layer < game->layer_count; layer++) {
        game->layers[layer].items = next;
        for (int object = 0; object < (int)game->object_count; object++) {
            if (game->objects[object].layer == layer) {
                *next++ = object;
                game->layers[layer].count++;
            }
        }
    }
    return LW_OK;
}

static lw_status check_aggregate(const lw_ps_game *game, const lw_ps_name *name, lw_error *error) {
    for (int i = 1; name->sort == LW_PS_AGGREGATE && i < name->count; i++) {
        const lw_ps_object *second = &game->objects[name->objects[i]];
        for (int j = 0; j < i; j++) {
            const lw_ps_object *first = &game->objects[name->objects[j]];
            if (first->layer == second->layer) {
                return lw_fail_at(error, LW_E_BAD_VALUE, name->line, 1,
                                  "'%s' and '%s' are on one layer, so they cannot share a cell",
                                  first->name->text, second->name->text);
            }
        }
    }
    return LW_OK;
}

lw_status lw_ps_settle_objects(lw_ps_parser *parser) {
    lw_ps_game *game = parser->game;
    lw_error *error = parser->error;
    for (size_t i = 0; i < game->object_count; i++) {
        const lw_ps_object *object = &game->objects[i];
        if (object->layer < 0 || !object->colour_count) {
            return lw_fail_at(error, LW_E_MISSING, object->name->line, 1,
                              object->colour_count
                                  ? "'%s' is on no layer; add it to collisionlayers"
                                  : "'%s' has no colour; give one on the next line",
                              object->name->text);
        }
    }
    for (size_t i = 0; i < game->name_count; i++) {
        LW_TRY(check_aggregate(game, game->names[i], error));
    }
    const lw_ps_name *background = lw_ps_find_name(game, lw_span_of("background"));
    const lw_ps_name *player = lw_ps_find_name(game, lw_span_of("player"));
    if (!background || !player) {
        return lw_fail_at(error, LW_E_MISSING, parser->lines.number, 1,
                          "nothing above is named '%s'; add it to the objects or the legend",
                          player ? "Background" : "Player");
    }
    game->background = background->objects[0];
    LW_TRY(list_layers(game, error));
    return lw_ps_compile_inputs(game, player, error);
}

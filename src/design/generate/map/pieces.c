/* Random options for any kind, chosen by their types so that a player can read them at a glance. */
#include "design/census.h"
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const char *const rhythms[] = {"0011", "0011", "1100", "0110", "1001", "001",
                                      "010",  "100",  "0001", "0100", "01",   "1"};

static void append(char text[LW_PIECE_TEXT], const char *first, const char *second) {
    size_t size = strlen(text);
    snprintf(text + size, LW_PIECE_TEXT - size, "%s%s", first, second);
}

bool lw_works_in_twos(const lw_recipe *recipe, const lw_kind *kind) {
    return lw_kind_option_of_type(kind, LW_OPTION_PAIR) >= 0 ||
           lw_companion_of(recipe->registry, kind) == kind;
}

bool lw_is_terrain(const lw_recipe *recipe, const lw_kind *kind) {
    return kind->category == LW_TILE && !kind->companion && !lw_works_in_twos(recipe, kind);
}

static const char *random_turn(const lw_registry *registry, lw_random *random) {
    const char *chosen = NULL;
    for (int i = 0, seen = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (kind->category == LW_COMMAND && kind->turn && !lw_random_below(random, ++seen)) {
            chosen = kind->name;
        }
    }
    return chosen;
}

/* Back and forth, or round a square; an actor that has a facing may spin instead. */
static void append_beat(const lw_registry *registry, lw_random *random, const lw_kind *kind,
                        char text[LW_PIECE_TEXT]) {
    const char *spin = random_turn(registry, random);
    if (spin && lw_kind_option_of_type(kind, LW_OPTION_DIRECTION) >= 0 &&
        lw_random_chance(random, 60)) {
        append(text, "", spin);
        return;
    }
    int direction = lw_random_below(random, 4);
    int turn = lw_random_chance(random, 75) ? 2 : 1 + 2 * lw_random_below(random, 2);
    int side = turn == 2 ? 1 + lw_random_below(random, 3) : 1;
    for (int step = 0; step < side * (turn == 2 ? 2 : 4); step++) {
        append(text, step ? "," : "", lw_direction_name((direction + step / side * turn) % 4));
    }
}

/* Paint does nothing unless a command needs its colour. */
static const char *random_colour(const lw_recipe *recipe, lw_random *random) {
    int count = 0;
    while (lw_nth_colour(recipe->palette, recipe->palette_size, count)) {
        count++;
    }
    return count ? lw_nth_colour(recipe->palette, recipe->palette_size,
                                 lw_random_below(random, count))
                 : "red";
}

static const char *random_choice(lw_random *random, const lw_option *option) {
    int count = 0;
    while (option->choices[count]) {
        count++;
    }
    bool usual = option->fallback && lw_random_chance(random, 40);
    return usual ? option->fallback : option->choices[lw_random_below(random, count)];
}

static bool is_pinned(const char *pinned, const char *name) {
    lw_span rest = lw_span_of(pinned);
    lw_span value;
    for (lw_span word; lw_next_word(&rest, &word);) {
        if (lw_span_split(word, '=', &word, &value) && lw_span_is(word, name)) {
            return true;
        }
    }
    return false;
}

void lw_invent_piece(const lw_recipe *recipe, lw_random *random, const lw_kind *kind,
                     const char *link, char text[LW_PIECE_TEXT]) {
    const lw_wanted *wanted = lw_recipe_wanted(recipe, kind);
    const char *pinned = wanted ? wanted->pinned : "";
    snprintf(text, LW_PIECE_TEXT, "%s %s", kind->name, pinned);
    for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        const lw_option *option = &kind->options[i];
        bool left_out = option->fallback && (option->type == LW_OPTION_NUMBER ||
                                             lw_counts_as_hero(&recipe->materials, kind) ||
                                             (!*option->fallback && lw_random_chance(random, 55)));
        if (left_out || is_pinned(pinned, option->name)) {
            continue;
        }
        append(text, " ", option->name);
        switch (option->type) {
        case LW_OPTION_CHOICE:
            append(text, "=", random_choice(random, option));
            break;
        case LW_OPTION_DIRECTION:
            append(text, "=", lw_direction_name(lw_random_below(random, 4)));
            break;
        case LW_OPTION_NUMBER:
            append(text, "=", lw_random_chance(random, 50) ? "1" : "2");
            break;
        case LW_OPTION_CHANNEL:
        case LW_OPTION_PAIR:
            append(text, "=", link);
            break;
        case LW_OPTION_COLOUR:
            append(text, "=", random_colour(recipe, random));
            break;
        case LW_OPTION_PATTERN:
            append(text, "=", rhythms[lw_random_below(random, LW_COUNT_OF(rhythms))]);
            break;
        case LW_OPTION_LOOP:
            append(text, "=", "");
            append_beat(recipe->registry, random, kind, text);
            break;
        }
    }
}

const lw_piece *lw_top_piece(const lw_recipe *recipe, const lw_draft *draft, lw_cell cell) {
    lw_stack stack = lw_pieces_at(&recipe->materials, draft, cell);
    return stack.count ? stack.pieces[stack.count - 1] : NULL;
}

bool lw_stows(const lw_attempt *attempt) {
    bool stows = attempt->prize && attempt->prize->flags & LW_TARGET;
    for (int i = 0; i < attempt->recipe->wanted_count; i++) {
        stows |= attempt->recipe->wanted[i].kind->flags & LW_TARGET;
    }
    return stows;
}

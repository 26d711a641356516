#include "formats/mapping/guess.h"

#include "formats/mapping/keys.h"

#include <string.h>

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool next_name_word(lw_span *rest, lw_span *word) {
    while (rest->size && !is_lower(*rest->at) && !is_upper(*rest->at)) {
        *rest = (lw_span){rest->at + 1, rest->size - 1};
    }
    size_t size = 0;
    while (size < rest->size &&
           (is_lower(rest->at[size]) ||
            (is_upper(rest->at[size]) && !(size && is_lower(rest->at[size - 1]))))) {
        size++;
    }
    *word = (lw_span){rest->at, size};
    *rest = (lw_span){rest->at + size, rest->size - size};
    return size > 0;
}

static lw_span singular(lw_span word) {
    word.size -= word.size > 3 && (word.at[word.size - 1] | 0x20) == 's';
    return word;
}

static bool is_among(lw_span own, const char *words) {
    for (lw_span rest = lw_span_of(words), word; lw_next_word(&rest, &word);) {
        char wanted[64] = {0};
        memcpy(wanted, word.at, LW_MIN(singular(word).size, sizeof wanted - 1));
        if (lw_span_is(singular(own), wanted)) {
            return true;
        }
    }
    return false;
}

bool lw_name_has(lw_span name, const char *words) {
    for (lw_span own; next_name_word(&name, &own);) {
        if (is_among(own, words)) {
            return true;
        }
    }
    return false;
}

bool lw_names_start_alike(lw_span a, lw_span b) {
    lw_span first;
    lw_span second;
    if (!next_name_word(&a, &first) || !next_name_word(&b, &second)) {
        return false;
    }
    /* As in "enemy" and "enemies". */
    size_t shared = LW_MIN(first.size, second.size);
    return shared > 2 && LW_MAX(first.size, second.size) - shared <= 2 &&
           memcmp(first.at, second.at, shared - (shared > 4)) == 0;
}

/* Other games' words for our kinds, and words that often stand for something else. */
static const struct synonyms {
    const char *kind, *sure, *doubtful, *doubt;
} SYNONYMS[] = {{"portal", "teleporter teleport warp", "", NULL},
                {"player", "hero start", "character spawn entrance", NULL},
                {"crate", "box boxes", "block boulder barrel pushable movable",
                 ", or wall if it cannot be pushed"},
                {"exit", "finish", "goal stairs flag", ", or target if crates belong on it"},
                {"floor", "ground empty", "", NULL},
                {"wall", "solid collision obstacle",
                 "fence collide collidable collider blocked blocking impassable", NULL},
                {"spikes", "", "deadly lethal hazard", " pattern=1"},
                {"gem", "coin", "", NULL},
                {"plate", "button switch pressure", "lever", NULL},
                {"enemy", "enemies monster foe", "", NULL}};

const lw_kind *lw_guess_kind(const lw_registry *registry, lw_span name) {
    const lw_kind *best = NULL;
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind =
            lw_piece_kind(registry, lw_span_of(lw_registry_kind(registry, i)->name));
        /* In "patrol_enemy", the kind with options is the more exact. */
        if (kind && lw_name_has(name, kind->name) && (!best || kind->options[0].name)) {
            best = kind;
        }
    }
    for (size_t i = 0; !best && i < 2 * LW_COUNT_OF(SYNONYMS); i++) {
        const struct synonyms *row = &SYNONYMS[i % LW_COUNT_OF(SYNONYMS)];
        if (lw_name_has(name, i < LW_COUNT_OF(SYNONYMS) ? row->sure : row->doubtful)) {
            best = lw_registry_find(registry, row->kind);
        }
    }
    return best;
}

/* Whether the name says no more than the kind, as "wall_cells" does and "CrackedWall" does not. */
static bool says_only(lw_span name, const lw_kind *kind, const char *synonyms) {
    static const char filler[] =
        "tile cell spawn start position pos coord coordinate location point list layer map grid "
        "board level room data type kind node object entity trap belt d tscn tres gd cs png";
    for (lw_span word; next_name_word(&name, &word);) {
        if (!is_among(word, kind->name) && !is_among(word, synonyms) && !is_among(word, filler) &&
            !(kind->category == LW_ACTOR && kind->role == LW_ENEMY &&
              is_among(word, "enemy enemies"))) {
            return false;
        }
    }
    return true;
}

lw_piece_guess lw_guess_piece(const lw_registry *registry, lw_span name, const char *fields) {
    static const lw_option channel = {"channel", .type = LW_OPTION_CHANNEL};
    const lw_kind *kind = lw_guess_kind(registry, name);
    if (!kind) {
        return (lw_piece_guess){0};
    }
    /* Our door opens to a key. */
    if (lw_name_has(name, "door gate") &&
        (lw_name_has(name, "switched switch button plate lever") ||
         lw_guess_field(&channel, fields).size)) {
        return (lw_piece_guess){.kind = lw_registry_find(registry, "platform")};
    }
    if (lw_name_has(name, "target goal") && lw_name_has(name, "crate box boxes")) {
        return (lw_piece_guess){lw_registry_find(registry, "crate"), .more = " + target"};
    }
    /* A "slime_spawn" is not the hero's. */
    if (lw_kind_is_hero(kind) && !lw_name_has(name, "player hero start character entrance") &&
        !says_only(name, kind, "")) {
        return (lw_piece_guess){0};
    }
    for (const struct synonyms *row = SYNONYMS; row < SYNONYMS + LW_COUNT_OF(SYNONYMS); row++) {
        if (strcmp(row->kind, kind->name) == 0) {
            bool is_named = lw_name_has(name, kind->name) || lw_name_has(name, row->sure);
            return (lw_piece_guess){kind, is_named && says_only(name, kind, row->sure),
                                    lw_name_has(name, row->doubtful) ? row->doubt : NULL};
        }
    }
    return (lw_piece_guess){kind, says_only(name, kind, ""), NULL};
}

bool lw_name_limits_moves(lw_span name) {
    return lw_name_has(name, "move step turn") && lw_name_has(name, "max maximum limit allowed");
}

const char *lw_guess_key(lw_span name, bool is_text) {
    static const char *const keys[][2] = {{"author", "author"},   {"hint", "hint tip"},
                                          {"name", "name title"}, {"budget", "budget"},
                                          {"loop", "loop"},       {"ticks", "ticks"}};
    for (size_t i = 0; i < LW_COUNT_OF(keys); i++) {
        if (is_text == lw_key_is_prose(keys[i][0]) && lw_name_has(name, keys[i][1])) {
            return keys[i][0];
        }
    }
    return !is_text && lw_name_limits_moves(name) ? "budget" : NULL;
}

lw_span lw_guess_field(const lw_option *option, const char *fields) {
    static const char *const words[] = {
        [LW_OPTION_CHOICE] = "open opened raised lowered inverted",
        [LW_OPTION_NUMBER] = "",
        [LW_OPTION_DIRECTION] = "direction dir facing",
        [LW_OPTION_CHANNEL] = "channel group link opens depends switch switches target",
        [LW_OPTION_PAIR] = "pair link linked target partner destination",
        [LW_OPTION_PATTERN] = "pattern rhythm",
        [LW_OPTION_LOOP] = "loop moves commands pattern path route waypoints",
        [LW_OPTION_COLOUR] = "colour color"};
    for (lw_span rest = lw_span_of(fields), name; lw_next_word(&rest, &name);) {
        if (lw_span_is(name, option->name) || lw_name_has(name, words[option->type])) {
            return name;
        }
    }
    return (lw_span){0};
}

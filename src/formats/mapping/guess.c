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

bool lw_name_has(lw_span name, const char *words) {
    for (lw_span own; next_name_word(&name, &own);) {
        for (lw_span rest = lw_span_of(words), word; lw_next_word(&rest, &word);) {
            char wanted[64] = {0};
            memcpy(wanted, word.at, LW_MIN(singular(word).size, sizeof wanted - 1));
            if (lw_span_is(singular(own), wanted)) {
                return true;
            }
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

const lw_kind *lw_guess_kind(const lw_registry *registry, lw_span name) {
    static const char *const synonyms[][2] = {{"portal", "teleporter teleport warp"},
                                              {"player", "hero start"},
                                              {"exit", "goal finish"},
                                              {"floor", "ground empty"},
                                              {"wall", "solid collision obstacle"},
                                              {"crate", "box boxes"},
                                              {"gem", "coin"},
                                              {"plate", "button switch"},
                                              {"enemy", "enemies monster foe"}};
    const lw_kind *best = NULL;
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind =
            lw_piece_kind(registry, lw_span_of(lw_registry_kind(registry, i)->name));
        /* In "patrol_enemy", the kind with options is the more exact. */
        if (kind && lw_name_has(name, kind->name) && (!best || kind->options[0].name)) {
            best = kind;
        }
    }
    for (size_t i = 0; !best && i < LW_COUNT_OF(synonyms); i++) {
        if (lw_name_has(name, synonyms[i][1])) {
            best = lw_registry_find(registry, synonyms[i][0]);
        }
    }
    return best;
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
    return NULL;
}

bool lw_guess_option(const lw_option *option, lw_span name) {
    static const char *const words[] = {
        [LW_OPTION_CHOICE] = "",
        [LW_OPTION_NUMBER] = "",
        [LW_OPTION_DIRECTION] = "direction dir facing",
        [LW_OPTION_CHANNEL] = "channel group link opens depends switch switches target",
        [LW_OPTION_PAIR] = "pair link linked target partner destination",
        [LW_OPTION_PATTERN] = "pattern rhythm",
        [LW_OPTION_LOOP] = "loop moves commands pattern",
        [LW_OPTION_COLOUR] = "colour color"};
    return lw_span_is(name, option->name) || lw_name_has(name, words[option->type]);
}

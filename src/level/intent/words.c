#include "level/intent/words.h"

#include <stdio.h>
#include <string.h>

#define MARKS ",;.|"

/* A form with a particle comes before the same word without one. */
static const lw_verb_form forms[] = {
    {"kill", NULL, LW_VERB_KILL, LW_ACTOR_SECOND},
    {"defeat", NULL, LW_VERB_KILL, LW_ACTOR_SECOND},
    {"die", NULL, LW_VERB_KILL, LW_ACTOR_FIRST},
    {"wound", NULL, LW_VERB_WOUND, LW_ACTOR_SECOND},
    {"teleport", NULL, LW_VERB_TELEPORT, LW_ACTOR_EITHER},
    {"push", NULL, LW_VERB_PUSH, LW_ACTOR_SECOND},
    {"move", NULL, LW_VERB_MOVE, LW_ACTOR_EITHER},
    {"carry", NULL, LW_VERB_MOVE, LW_ACTOR_SECOND},
    {"slide", "on", LW_VERB_MOVE, LW_ACTOR_FIRST},
    {"ride", NULL, LW_VERB_MOVE, LW_ACTOR_FIRST},
    {"turn", "on", LW_VERB_SWITCH_ON, LW_ACTOR_FIRST},
    {"turn", "off", LW_VERB_SWITCH_OFF, LW_ACTOR_FIRST},
    {"turn", NULL, LW_VERB_TURN, LW_ACTOR_EITHER},
    {"stop", NULL, LW_VERB_STOP, LW_ACTOR_SECOND},
    {"block", NULL, LW_VERB_STOP, LW_ACTOR_SECOND},
    {"bump", "into", LW_VERB_STOP, LW_ACTOR_FIRST},
    {"attack", NULL, LW_VERB_ATTACK, LW_ACTOR_FIRST},
    {"shoot", NULL, LW_VERB_ATTACK, LW_ACTOR_FIRST},
    {"pick", "up", LW_VERB_PICK_UP, LW_ACTOR_FIRST},
    {"collect", NULL, LW_VERB_PICK_UP, LW_ACTOR_FIRST},
    {"take", NULL, LW_VERB_PICK_UP, LW_ACTOR_FIRST},
    {"open", NULL, LW_VERB_OPEN, LW_ACTOR_FIRST},
    {"unlock", NULL, LW_VERB_OPEN, LW_ACTOR_FIRST},
    {"break", NULL, LW_VERB_BREAK, LW_ACTOR_FIRST},
    {"collapse", NULL, LW_VERB_BREAK, LW_ACTOR_FIRST},
    {"switch", "on", LW_VERB_SWITCH_ON, LW_ACTOR_FIRST},
    {"switch", "off", LW_VERB_SWITCH_OFF, LW_ACTOR_FIRST},
    {"switch", NULL, LW_VERB_SWITCH, LW_ACTOR_FIRST},
    {"toggle", NULL, LW_VERB_SWITCH, LW_ACTOR_FIRST},
    {"leave", NULL, LW_VERB_LEAVE, LW_ACTOR_FIRST},
    {"appear", NULL, LW_VERB_APPEAR, LW_ACTOR_FIRST},
    {"vanish", NULL, LW_VERB_VANISH, LW_ACTOR_FIRST},
    {"disappear", NULL, LW_VERB_VANISH, LW_ACTOR_FIRST},
    {"change", "to", LW_VERB_CHANGE, LW_ACTOR_FIRST},
    {"change", NULL, LW_VERB_CHANGE, LW_ACTOR_FIRST},
    {"enter", NULL, LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"reach", NULL, LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"cross", NULL, LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"press", NULL, LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"step", "on/onto", LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"walk", "on/onto/over/into/across", LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"walk", "through", LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"go", "through", LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"pass", "through", LW_VERB_ENTER, LW_ACTOR_FIRST},
    {"touch", NULL, LW_VERB_USE, LW_ACTOR_FIRST},
    {"use", NULL, LW_VERB_USE, LW_ACTOR_FIRST},
    {"run", NULL, LW_VERB_USE, LW_ACTOR_FIRST},
    {"happen", NULL, LW_VERB_HAPPEN, LW_ACTOR_FIRST},
    {"fire", NULL, LW_VERB_HAPPEN, LW_ACTOR_FIRST},
};

static const struct {
    const char *form, *word;
} irregular[] = {{"shot", "shoot"}, {"broken", "break"}, {"taken", "take"}};

static bool opens_quote(int32_t character) {
    return character == '"' || character == '\'' || character == 0x2018 || character == 0x201C;
}

static bool closes_quote(int32_t character) {
    return character == '"' || character == '\'' || character == 0x2019 || character == 0x201D;
}

bool lw_take_quoted(lw_span *rest, lw_span *name) {
    lw_span ahead = *rest;
    lw_skip_spaces(&ahead, "");
    if (!ahead.size || !opens_quote(lw_next_character(&ahead))) {
        return false;
    }
    for (const char *first = ahead.at; ahead.size;) {
        const char *end = ahead.at;
        if (closes_quote(lw_next_character(&ahead))) {
            *name = lw_span_trim((lw_span){first, (size_t)(end - first)});
            *rest = ahead;
            return true;
        }
    }
    return false;
}

lw_span lw_take_word(lw_span *rest) {
    lw_skip_spaces(rest, "");
    const char *first = rest->at;
    lw_span name;
    if (rest->size && strchr(MARKS, *first)) {
        lw_next_character(rest);
    } else if (!lw_take_quoted(rest, &name)) {
        lw_take_token(rest, MARKS);
    }
    return (lw_span){first, (size_t)(rest->at - first)};
}

lw_span lw_peek_word(lw_span rest) {
    return lw_take_word(&rest);
}

/* Whether the word is the first `size` letters of `stem`, and then `ending`. */
static bool is_spelled(lw_span word, const char *stem, size_t size, const char *ending) {
    for (size_t i = 0; i < size; i++) {
        if (i == word.size || !lw_span_is((lw_span){word.at + i, 1}, (char[]){stem[i], '\0'})) {
            return false;
        }
    }
    return lw_span_is((lw_span){word.at + size, word.size - size}, ending);
}

bool lw_take_phrase(lw_span *rest, const char *phrases) {
    lw_span left = lw_span_of(phrases);
    for (bool more = true; more;) {
        lw_span phrase = left;
        more = lw_span_split(left, '/', &phrase, &left);
        lw_span ahead = *rest;
        bool same = true;
        while (same && phrase.size) {
            lw_span wanted = lw_take_word(&phrase);
            lw_span word = lw_take_word(&ahead);
            same = word.size == wanted.size && is_spelled(word, wanted.at, wanted.size, "");
        }
        if (same) {
            *rest = ahead;
            return true;
        }
    }
    return false;
}

bool lw_is_number(lw_span word, int64_t *number) {
    static const char *const names[] = {"zero", "one",   "two",   "three", "four", "five",
                                        "six",  "seven", "eight", "nine",  "ten"};
    for (*number = 0; *number < (int64_t)LW_COUNT_OF(names); ++*number) {
        if (lw_span_is(word, names[*number])) {
            return true;
        }
    }
    return lw_span_number(word, 0, INT32_MAX, number);
}

bool lw_take_times(lw_span *rest, int64_t *times) {
    static const char *const adverbs[] = {"once", "twice", "thrice"};
    for (*times = 1; *times <= (int64_t)LW_COUNT_OF(adverbs); ++*times) {
        if (lw_take_phrase(rest, adverbs[*times - 1])) {
            return true;
        }
    }
    lw_span ahead = *rest;
    if (!lw_is_number(lw_take_word(&ahead), times) || !lw_take_phrase(&ahead, "times/time")) {
        return false;
    }
    *rest = ahead;
    return true;
}

static bool is_plural_of(lw_span word, const char *noun) {
    size_t size = strlen(noun);
    return is_spelled(word, noun, size, "s") || is_spelled(word, noun, size, "es") ||
           (noun[size - 1] == 'y' && is_spelled(word, noun, size - 1, "ies"));
}

const lw_kind *lw_kind_called(const lw_registry *registry, lw_span word, bool exactly) {
    for (int loosely = 0; loosely <= !exactly; loosely++) {
        for (int i = 0; i < lw_registry_count(registry); i++) {
            const lw_kind *kind = lw_registry_kind(registry, i);
            size_t last = strlen(kind->name) - 1;
            bool is_called =
                loosely ? is_plural_of(word, kind->name) ||
                              (kind->name[last] == 's' && is_spelled(word, kind->name, last, ""))
                        : lw_span_is(word, kind->name);
            if (is_called && kind->category != LW_GOAL) {
                return kind;
            }
        }
    }
    return NULL;
}

const lw_named_rule *lw_take_rule(const lw_registry *registry, lw_span *rest) {
    const lw_named_rule *rules = lw_registry_ruleset(registry)->rules;
    const lw_named_rule *found = NULL;
    lw_span after = *rest;
    int64_t number = 0;
    if (!lw_take_phrase(&after, "rule") || !lw_is_number(lw_take_word(&after), &number)) {
        number = 0;
        after = *rest;
    }
    for (const lw_named_rule *rule = rules; rule && rule->name; rule++) {
        lw_span ahead = *rest;
        if (number ? rule - rules == number - 1
                   : lw_take_phrase(&ahead, rule->name) && ahead.at > after.at) {
            found = rule;
            after = number ? after : ahead;
        }
    }
    *rest = found ? after : *rest;
    return found;
}

/* Allows for a last letter that is dropped ("moved"), changed ("carried") or doubled ("stopped").
 */
static bool has_ending(lw_span word, const char *verb, const char *ending) {
    size_t size = strlen(verb);
    char last = verb[size - 1];
    char longer[8] = {last == 'y' ? 'i' : last};
    memcpy(longer + 1, ending, strlen(ending) + 1);
    return is_spelled(word, verb, size, ending) ||
           is_spelled(word, verb, size - (last == 'e' || last == 'y'),
                      last == 'e' ? ending : longer);
}

static bool is_form_of(lw_span word, const char *verb, bool *past) {
    *past = has_ending(word, verb, "ed");
    for (size_t i = 0; i < LW_COUNT_OF(irregular); i++) {
        *past |= lw_span_is(word, irregular[i].form) && strcmp(verb, irregular[i].word) == 0;
    }
    return *past || lw_span_is(word, verb) || is_plural_of(word, verb) ||
           has_ending(word, verb, "ing");
}

const lw_verb_form *lw_take_verb(lw_span *rest, bool *past) {
    lw_span after = *rest;
    lw_span word = lw_take_word(&after);
    for (const lw_verb_form *form = forms; word.size && form < forms + LW_COUNT_OF(forms); form++) {
        if (is_form_of(word, form->word, past) &&
            (!form->particle || lw_take_phrase(&after, form->particle))) {
            *rest = after;
            return form;
        }
    }
    return NULL;
}

const lw_kind *lw_take_command_verb(const lw_registry *registry, lw_span *rest) {
    lw_span word = lw_peek_word(*rest);
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        bool past;
        if (kind->category == LW_COMMAND && is_form_of(word, kind->name, &past)) {
            lw_take_word(rest);
            return kind;
        }
    }
    return NULL;
}

void lw_offer_kinds(lw_guess *guess, const lw_registry *registry) {
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (kind->category != LW_GOAL) {
            lw_guess_offer(guess, kind->name);
        }
    }
    for (const lw_named_rule *rule = lw_registry_ruleset(registry)->rules; rule && rule->name;
         rule++) {
        lw_guess_offer(guess, rule->name);
    }
    lw_guess_offer(guess, "hero");
}

void lw_offer_verbs(lw_guess *guess) {
    lw_span word = guess->word;
    bool past = word.size && (word.at[word.size - 1] | ' ') == 'd';
    for (size_t i = 0; i < LW_COUNT_OF(forms); i++) {
        const char *verb = forms[i].word;
        char last = verb[strlen(verb) - 1];
        char form[24];
        snprintf(form, sizeof form, "%s%s%s", verb,
                 (past ? last != 'e' : last == 'h' || last == 's') ? "e" : "", past ? "d" : "s");
        if (last != 'y' && !forms[i].particle) {
            lw_guess_offer(guess, form);
        }
    }
}

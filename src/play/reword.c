/* The library's sentences in a theme's words. Every kind, a host's too, writes its own sentences,
 * so names are changed in the finished text and not where each is made. */
#include "base/buffer.h"
#include "base/text.h"
#include "loopwright/theme.h"
#include "loopwright/tick.h"

#include <string.h>

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_in_word(char c) {
    return is_capital(c) || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
           (uint8_t)c >= 0x80;
}

static lw_span word_at(const char *text) {
    lw_span word = {text, 0};
    while (is_in_word(text[word.size])) {
        word.size++;
    }
    return word;
}

static bool is_plural_of(lw_span word, const char *noun) {
    size_t stem = strlen(noun) - (noun[strlen(noun) - 1] == 'y' && word.size > strlen(noun) + 1);
    if (word.size <= stem || (*word.at | ' ') != (*noun | ' ') ||
        memcmp(word.at + 1, noun + 1, stem ? stem - 1 : 0) != 0) {
        return false;
    }
    lw_span ending = {word.at + stem, word.size - stem};
    return noun[stem] ? lw_span_equals(ending, "ies")
                      : lw_span_equals(ending, "s") || lw_span_equals(ending, "es");
}

/* NULL for a word that names no piece of the theme's. */
static const char *name_for(const lw_theme *theme, lw_span word) {
    const char *name = NULL;
    for (int i = 0; theme && word.size && i < theme->name_count; i++) {
        if (lw_span_is(word, theme->names[i].kind)) {
            return theme->names[i].one;
        }
        name = is_plural_of(word, theme->names[i].kind) ? theme->names[i].many : name;
    }
    return name;
}

static void add_cased(lw_buffer *out, const char *text, bool has_capital) {
    char first = (char)(has_capital && *text >= 'a' && *text <= 'z' ? *text - ' ' : *text);
    lw_buffer_add(out, &first, 1);
    lw_buffer_text(out, text + 1);
}

static bool has_other_enemies(const lw_level *level) {
    for (int actor = 0; level && actor < lw_level_about(level)->actor_count; actor++) {
        const lw_kind *kind = lw_state_actor(level, lw_level_start(level), actor).kind;
        if (kind && kind->role == LW_ENEMY && strcmp(kind->name, "enemy") != 0) {
            return true;
        }
    }
    return false;
}

/* Adds the word at `text`, or an article and its noun, and returns what follows. */
static const char *add_phrase(const lw_theme *theme, const lw_level *level, const char *text,
                              lw_buffer *out) {
    lw_span word = word_at(text);
    lw_span noun = word_at(text + word.size + (text[word.size] == ' '));
    const char *name = name_for(theme, noun);
    bool is_indefinite = lw_span_is(word, "a") || lw_span_is(word, "an");
    if (name && is_indefinite) {
        add_cased(out, strchr("aeiouAEIOU", *name) ? "an" : "a", is_capital(*text));
        return text + word.size;
    }
    /* A hero called Pip is not "the Pip". */
    if (name && lw_span_is(word, "the") && lw_span_is(noun, "hero") && is_capital(*name)) {
        return noun.at;
    }
    if (lw_span_is(word, "every") && lw_span_is(noun, "enemy") && has_other_enemies(level)) {
        word.size += 1 + noun.size;
    }
    name = name_for(theme, word);
    if (name && !(lw_span_is(word, "enemies") && has_other_enemies(level))) {
        add_cased(out, name, is_capital(*text));
    } else {
        word.size += !word.size;
        lw_buffer_add(out, text, word.size);
    }
    return text + word.size;
}

char *lw_theme_reword(const lw_theme *theme, const lw_level *level, const char *text) {
    lw_buffer out = {0};
    while (*text) {
        text = add_phrase(theme, level, text, &out);
    }
    return lw_buffer_take(&out);
}

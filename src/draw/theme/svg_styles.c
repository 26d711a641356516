#include "draw/theme/svg_styles.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RULES = 2000 };

struct lw_svg_rule {
    lw_span element, name; /* either may be empty */
    bool is_id;            /* otherwise `name` is a class */
    lw_span declarations;
};

static bool take(const char **at, const char *mark) {
    bool found = strncmp(*at, mark, strlen(mark)) == 0;
    *at += found ? strlen(mark) : 0;
    return found;
}

static void skip_blanks(const char **at) {
    for (bool more = true; more;) {
        more = take(at, " ");
        if (!more && take(at, "/*")) {
            while (**at && **at != '<' && !take(at, "*/")) {
                ++*at;
            }
            more = true;
        }
    }
}

static lw_span take_name(const char **at) {
    lw_span name = {*at, strcspn(*at, " &.#,{}<*/:[+~")};
    *at += name.size;
    return name;
}

static lw_status read_selectors(const char **at, lw_svg_styles *styles, lw_error *error) {
    do {
        skip_blanks(at);
        const char *start = *at;
        take(at, "*");
        struct lw_svg_rule rule = {.element = take_name(at), .name = {"", 0}};
        rule.is_id = take(at, "#");
        rule.name = rule.is_id || take(at, ".") ? take_name(at) : rule.name;
        skip_blanks(at);
        if (**at != ',' && **at != '{') {
            return lw_fail(error, LW_E_UNSUPPORTED,
                           "a style that begins '%.*s' selects by more than a name, a class or an "
                           "id; save the SVG with its styles inline",
                           LW_SHOWN(((lw_span){start, strcspn(start, "&{<")})));
        }
        if (styles->count == MOST_RULES) {
            return lw_fail(error, LW_E_TOO_LARGE, "an SVG has at most %d style rules", MOST_RULES);
        }
        if (!LW_RESERVE(styles->rules, styles->capacity, styles->count + 1)) {
            return lw_fail_memory(error);
        }
        styles->rules[styles->count++] = rule;
    } while (take(at, ","));
    return LW_OK;
}

static int strength(const struct lw_svg_rule *rule) {
    return (rule->name.size ? 2 + 2 * rule->is_id : 0) + (rule->element.size > 0);
}

static int compare_rules(const void *first, const void *second) {
    const struct lw_svg_rule *a = first, *b = second;
    int order = strength(a) - strength(b);
    return order ? order
                 : (a->declarations.at > b->declarations.at) -
                       (a->declarations.at < b->declarations.at);
}

lw_status lw_svg_styles_read(const char *markup, lw_svg_styles *styles, lw_error *error) {
    for (const char *at = markup; (at = strstr(at, "<style")) != NULL;) {
        at += strcspn(at, ">") + 1;
        bool is_empty = at[-2] == '/';
        for (skip_blanks(&at); !is_empty && *at && *at != '<'; skip_blanks(&at)) {
            size_t first = styles->count;
            LW_TRY(read_selectors(&at, styles, error));
            lw_span declarations = {at + 1, strcspn(at + 1, "}<")};
            for (size_t i = first; i < styles->count; i++) {
                styles->rules[i].declarations = declarations;
            }
            at = declarations.at + declarations.size;
            take(&at, "}");
        }
    }
    if (styles->count) {
        qsort(styles->rules, styles->count, sizeof *styles->rules, compare_rules);
    }
    return LW_OK;
}

static bool has_word(lw_span words, lw_span wanted) {
    for (lw_span word; lw_next_word(&words, &word);) {
        if (lw_same_span(word, wanted)) {
            return true;
        }
    }
    return false;
}

/* Godot takes a comment for part of a property's name. */
static void add_without_comments(lw_span text, lw_buffer *out) {
    for (const char *at = text.at, *end = at + text.size; at < end;) {
        const char *blank = at;
        skip_blanks(&at);
        lw_buffer_add(out, at == blank ? at : " ", 1);
        at += at == blank;
    }
}

void lw_svg_styles_apply(const lw_svg_styles *styles, lw_span element, lw_span id, lw_span classes,
                         lw_buffer *out) {
    for (size_t i = 0; i < styles->count; i++) {
        const struct lw_svg_rule *rule = &styles->rules[i];
        if ((!rule->element.size || lw_same_span(rule->element, element)) &&
            (!rule->name.size || has_word(rule->is_id ? id : classes, rule->name))) {
            add_without_comments(rule->declarations, out);
            lw_buffer_text(out, ";");
        }
    }
}

#include "level/registry.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { ASCII = 128 };

struct lw_registry {
    lw_ruleset ruleset;
    atomic_int *holders; /* its maker and its drafts, if its ruleset has `destroy` */
    atomic_int holder_count;
    int layer_count, count;
    const lw_kind *kinds[LW_MAX_KINDS];
    struct {
        const lw_kind *kind;
        const char *options;
    } glyphs[ASCII];
};

static void enrol(lw_registry *registry, const lw_kind *kind) {
    registry->kinds[registry->count++] = kind;
    for (const lw_glyph *glyph = kind->glyphs; glyph && glyph->glyph; glyph++) {
        registry->glyphs[(int)glyph->glyph].kind = kind;
        registry->glyphs[(int)glyph->glyph].options = glyph->options ? glyph->options : "";
    }
}

const lw_ruleset *lw_registry_ruleset(const lw_registry *registry) {
    return &registry->ruleset;
}

int lw_registry_layer_count(const lw_registry *registry) {
    return registry->layer_count;
}

int lw_registry_layer_of(const lw_registry *registry, const lw_kind *kind) {
    const char *name = kind->layer ? kind->layer : lw_category_name(kind->category);
    for (int i = 0; LW_PIECE_KINDS & 1U << kind->category && i < registry->layer_count; i++) {
        if (strcmp(registry->ruleset.layers[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

void lw_registry_hold(const lw_registry *registry) {
    if (registry->holders) {
        atomic_fetch_add(registry->holders, 1);
    }
}

void lw_registry_let_go(const lw_registry *registry) {
    if (registry->holders && atomic_fetch_sub(registry->holders, 1) == 1) {
        registry->ruleset.destroy(registry->ruleset.user);
        free((char *)registry->holders - offsetof(lw_registry, holder_count));
    }
}

void lw_registry_destroy(lw_registry *registry) {
    if (registry && registry->holders) {
        lw_registry_let_go(registry);
    } else {
        free(registry);
    }
}

static const lw_kind *find(const lw_registry *registry, lw_span name, unsigned categories) {
    for (int i = 0; name.size && i < registry->count; i++) {
        const char *candidate = registry->kinds[i]->name;
        if ((*candidate | ' ') == (*name.at | ' ') &&
            categories & 1U << registry->kinds[i]->category && lw_span_is(name, candidate)) {
            return registry->kinds[i];
        }
    }
    return NULL;
}

static bool is_name(const char *name) {
    const char *at = name;
    while (at && *at &&
           ((unsigned char)*at >= 0x80 || strchr("abcdefghijklmnopqrstuvwxyz0123456789_", *at))) {
        at++;
    }
    return at != name && !*at;
}

static lw_status check_glyphs(const lw_registry *registry, const lw_kind *kind, lw_error *error) {
    for (const lw_glyph *glyph = kind->glyphs; glyph && glyph->glyph; glyph++) {
        int character = (unsigned char)glyph->glyph;
        if (character <= ' ' || character > '~' || character == ';' ||
            !(LW_PIECE_KINDS & 1U << kind->category)) {
            return lw_fail(error, LW_E_ARGUMENT,
                           "'%s': only pieces have glyphs, in visible ASCII other than ';'",
                           kind->name);
        }
        if (registry->glyphs[character].kind) {
            return lw_fail(error, LW_E_DUPLICATE, "the glyph '%c' already stands for '%s'",
                           character, registry->glyphs[character].kind->name);
        }
    }
    return LW_OK;
}

static const char *flaw_of(const lw_kind *kind) {
    if ((unsigned)kind->category > LW_GOAL || (unsigned)kind->role > LW_PLAYER) {
        return "its category or role is out of range";
    }
    if (kind->direction < LW_NO_DIRECTION || kind->direction > LW_AHEAD || kind->turn < 0 ||
        kind->turn > 3) {
        return "its direction or turn is out of range";
    }
    for (int i = 0; i < lw_kind_option_count(kind); i++) {
        const lw_option *option = &kind->options[i];
        if (!is_name(option->name) || (unsigned)option->type > LW_OPTION_COLOUR ||
            (option->type == LW_OPTION_CHOICE && !(option->choices && *option->choices))) {
            return "each option needs a lower-case name and a type, and a choice needs `choices`";
        }
    }
    return NULL;
}

static lw_status add(lw_registry *registry, const lw_kind *kind, bool may_share_name,
                     lw_error *error) {
    if (!kind || !is_name(kind->name)) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "a kind needs a name of lower-case letters, digits and '_'");
    }
    if (flaw_of(kind)) {
        return lw_fail(error, LW_E_ARGUMENT, "'%s': %s", kind->name, flaw_of(kind));
    }
    if (LW_PIECE_KINDS & 1U << kind->category && lw_registry_layer_of(registry, kind) < 0) {
        return lw_fail(error, LW_E_ARGUMENT, "'%s': its `layer` is not one of the ruleset's",
                       kind->name);
    }
    unsigned rivals = kind->category == LW_COMMAND ? LW_COMMAND_KINDS : ~(unsigned)LW_COMMAND_KINDS;
    if (find(registry, lw_span_of(kind->name), may_share_name ? rivals : ~0U)) {
        return lw_fail(error, LW_E_DUPLICATE, "there is already a kind named '%s'", kind->name);
    }
    if (registry->count == LW_MAX_KINDS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a registry holds at most %d kinds", LW_MAX_KINDS);
    }
    LW_TRY(check_glyphs(registry, kind, error));
    enrol(registry, kind);
    return LW_OK;
}

lw_status lw_registry_create_for(const lw_ruleset *ruleset, lw_registry **registry,
                                 lw_error *error) {
    static const char *const usual_layers[] = {"tile", "item", "actor", NULL};
    *registry = NULL;
    lw_registry *made = calloc(1, sizeof *made);
    if (!made) {
        return lw_fail_memory(error);
    }
    made->ruleset = *ruleset;
    made->ruleset.layers = ruleset->layers ? ruleset->layers : usual_layers;
    while (made->ruleset.layers[made->layer_count]) {
        made->layer_count++;
    }
    lw_status status = LW_OK;
    if (made->layer_count > LW_MAX_LAYERS) {
        status = lw_fail(error, LW_E_TOO_LARGE, "a ruleset has at most %d layers", LW_MAX_LAYERS);
    }
    for (int i = 0; status == LW_OK && ruleset->kinds && ruleset->kinds[i]; i++) {
        status = add(made, ruleset->kinds[i], true, error);
    }
    if (status != LW_OK) {
        lw_registry_destroy(made);
        return status;
    }
    if (ruleset->destroy) {
        made->holders = &made->holder_count;
        lw_registry_hold(made);
    }
    *registry = made;
    return LW_OK;
}

lw_status lw_registry_add(lw_registry *registry, const lw_kind *kind, lw_error *error) {
    return add(registry, kind, false, error);
}

int lw_registry_count(const lw_registry *registry) {
    return registry->count;
}

const lw_kind *lw_registry_kind(const lw_registry *registry, int index) {
    return index >= 0 && index < registry->count ? registry->kinds[index] : NULL;
}

const lw_kind *lw_registry_find(const lw_registry *registry, const char *name) {
    return find(registry, lw_span_of(name), ~0U);
}

lw_status lw_registry_lookup(const lw_registry *registry, lw_span name, unsigned categories,
                             const char *noun, const lw_kind **kind, lw_error *error) {
    *kind = find(registry, name, categories);
    if (*kind) {
        return LW_OK;
    }
    *kind = find(registry, name, ~0U);
    if (*kind) {
        return lw_fail(error, LW_E_UNKNOWN_NAME, "'%s' is not a %s; it is one of the %ss",
                       (*kind)->name, noun, lw_category_name((*kind)->category));
    }
    lw_guess guess = lw_guess_for(name);
    for (int i = 0; error && i < registry->count; i++) {
        if (categories & 1U << registry->kinds[i]->category) {
            lw_guess_offer(&guess, registry->kinds[i]->name);
        }
    }
    return lw_fail(
        error, LW_E_UNKNOWN_NAME,
        "unknown %s '%.*s'%s%s `loopwright kinds` lists them, and docs/own-kinds.md says "
        "how to add one",
        noun, LW_SHOWN(name), guess.advice, *guess.advice ? "" : ";");
}

const lw_kind *lw_registry_glyph(const lw_registry *registry, uint32_t glyph,
                                 const char **options) {
    if (glyph >= ASCII) {
        return NULL;
    }
    *options = registry->glyphs[glyph].options;
    return registry->glyphs[glyph].kind;
}

int lw_direction_of_word(const char *name) {
    int direction = LW_LEFT;
    while (direction >= LW_UP && strcmp(name, lw_direction_name(direction)) != 0) {
        direction--;
    }
    return direction;
}

int lw_kind_option_count(const lw_kind *kind) {
    int count = 0;
    while (count < LW_MAX_OPTIONS && kind->options[count].name) {
        count++;
    }
    return count;
}

int lw_kind_option_of_type(const lw_kind *kind, lw_option_type type) {
    for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        if (kind->options[i].type == type) {
            return i;
        }
    }
    return -1;
}

#include "own_rules/vocabulary.h"

#include "base/text.h"
#include "own_rules/palette.h"
#include "own_rules/script.h"

#include <stdlib.h>
#include <string.h>

/* A kind, with room for what it points to. */
typedef struct own_kind {
    lw_kind kind;
    lw_glyph glyphs[2];
} own_kind;

static bool never(const lw_world *world) {
    return false;
}

static bool always(const lw_level *level) {
    return true;
}

/* A level needs a goal to load; the script says when it is met. */
static const lw_kind script_goal = {.name = "own_rules",
                                    .category = LW_GOAL,
                                    .summary = "Win by the game's own rules.",
                                    .met = never,
                                    .applies = always};

static const char *kept_text(gd_vocabulary *self, gd_value value) {
    const char *text = gd_type_of(value) == GD_TYPE(NIL) ? "" : gd_to_chars(value);
    return lw_arena_text(&self->arena, text, strlen(text));
}

static lw_status read_category(lw_kind *kind, const char *text, lw_error *error) {
    for (lw_category category = LW_TILE; category <= LW_ACTOR; category++) {
        if (lw_span_is(lw_span_of(text), lw_category_name(category))) {
            kind->category = category;
            kind->role = LW_OBJECT;
            return LW_OK;
        }
    }
    return lw_fail(error, LW_E_RULES, "_kinds(): the category of '%s' must be tile, item or actor",
                   kind->name);
}

static lw_status read_glyph(own_kind *own, const char *text, lw_error *error) {
    own->glyphs[0].glyph = *text;
    own->kind.glyphs = own->glyphs;
    return strlen(text) == 1
               ? LW_OK
               : lw_fail(error, LW_E_RULES,
                         "_kinds(): the glyph of '%s' must be one ASCII character", own->kind.name);
}

/* An option's default tells its type. */
static lw_status read_options(gd_vocabulary *self, lw_kind *kind, gd_value options,
                              lw_error *error) {
    if (gd_type_of(options) != GD_TYPE(DICTIONARY) || gd_size(options) > LW_MAX_OPTIONS) {
        return lw_fail(error, LW_E_RULES,
                       "_kinds(): the options of '%s' must be a Dictionary of at most %d defaults",
                       kind->name, LW_MAX_OPTIONS);
    }
    gd_value names = gd_ask(options, "keys");
    for (int i = 0; i < gd_size(names); i++) {
        gd_value fallback = gd_get(options, gd_at(names, i));
        lw_option *option = &kind->options[i];
        *option = (lw_option){.name = kept_text(self, gd_at(names, i)),
                              .type = LW_OPTION_CHANNEL,
                              .fallback = kept_text(self, fallback)};
        if (!option->name || !option->fallback) {
            return lw_fail_memory(error);
        }
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            if (strcmp(option->fallback, lw_direction_name(direction)) == 0) {
                option->type = LW_OPTION_DIRECTION;
            }
        }
        option->type = gd_type_of(fallback) == GD_TYPE(INT) ? LW_OPTION_NUMBER : option->type;
    }
    return LW_OK;
}

static lw_status read_trait(gd_vocabulary *self, own_kind *own, const char *key, gd_value value,
                            lw_error *error) {
    const char *text = gd_to_chars(value);
    if (strcmp(key, "category") == 0) {
        return read_category(&own->kind, text, error);
    }
    if (strcmp(key, "glyph") == 0) {
        return read_glyph(own, text, error);
    }
    if (strcmp(key, "options") == 0) {
        return read_options(self, &own->kind, value, error);
    }
    if (strcmp(key, "looks_like") != 0) {
        return lw_fail(error, LW_E_RULES,
                       "_kinds(): '%s' has the unknown key '%s'; use category, glyph, options or "
                       "looks_like",
                       own->kind.name, key);
    }
    own->kind.user = lw_registry_find(self->registry, text);
    return own->kind.user ? LW_OK
                          : lw_fail(error, LW_E_RULES, "_kinds(): '%s' looks like the unknown '%s'",
                                    own->kind.name, text);
}

static lw_status add_kind(gd_vocabulary *self, gd_value name, lw_category category, gd_value traits,
                          lw_error *error) {
    own_kind *own = lw_arena_alloc(&self->arena, 1, sizeof *own);
    const char *text = kept_text(self, name);
    if (!own || !text) {
        return lw_fail_memory(error);
    }
    own->kind = (lw_kind){.name = text, .category = category, .direction = LW_NO_DIRECTION};
    gd_value keys = gd_ask(traits, "keys");
    for (int64_t i = 0; i < gd_size(keys); i++) {
        gd_value key = gd_at(keys, i);
        LW_TRY(read_trait(self, own, gd_to_chars(key), gd_get(traits, key), error));
    }
    return lw_registry_add(self->registry, &own->kind, error);
}

static lw_status add_pieces(gd_vocabulary *self, gd_value rules, lw_error *error) {
    gd_value kinds;
    LW_TRY(gd_script_ask(rules, "_kinds", &kinds, error));
    gd_value names = gd_ask(kinds, "keys");
    for (int64_t i = 0; i < gd_size(names); i++) {
        gd_value name = gd_at(names, i), traits = gd_get(kinds, name);
        if (gd_type_of(traits) != GD_TYPE(DICTIONARY)) {
            return lw_fail(error, LW_E_RULES, "_kinds(): '%s' needs a Dictionary, such as {}",
                           gd_to_chars(name));
        }
        LW_TRY(add_kind(self, name, LW_TILE, traits, error));
    }
    return LW_OK;
}

static lw_status add_commands(gd_vocabulary *self, const gd_palette *palette, lw_error *error) {
    for (int i = 0; i < palette->size; i++) {
        if (!lw_registry_find(self->registry, palette->commands[i].name)) {
            LW_TRY(add_kind(self, palette->names[i], LW_COMMAND, GD_NIL, error));
        }
    }
    lw_buffer line = {0};
    for (int i = 0; i < palette->size; i++) {
        lw_buffer_format(&line, "%s%s=%d", i ? " " : "", palette->commands[i].name,
                         palette->commands[i].cost);
    }
    self->palette = line.failed ? NULL : lw_arena_text(&self->arena, line.text, line.size);
    lw_buffer_release(&line);
    return self->palette ? LW_OK : lw_fail_memory(error);
}

static lw_status add_own_kinds(gd_vocabulary *self, lw_error *error) {
    gd_value rules;
    LW_TRY(gd_script_instantiate(self->script, &rules, error));
    LW_TRY(lw_registry_add(self->registry, &script_goal, error));
    LW_TRY(add_pieces(self, rules, error));
    gd_palette palette = {0};
    lw_status status = gd_palette_read(&palette, rules, error);
    if (status == LW_OK) {
        status = add_commands(self, &palette, error);
    }
    gd_palette_release(&palette);
    return status;
}

lw_status gd_vocabulary_create(gd_value script, gd_vocabulary **vocabulary, lw_error *error) {
    gd_vocabulary *self = *vocabulary = calloc(1, sizeof *self);
    if (!self) {
        return lw_fail_memory(error);
    }
    atomic_init(&self->references, 1);
    self->registry = lw_registry_create();
    lw_status status = self->registry ? LW_OK : lw_fail_memory(error);
    if (status == LW_OK && gd_to_object(script)) {
        gd_keep(&self->script, script);
        status = add_own_kinds(self, error);
    }
    if (status != LW_OK) {
        gd_vocabulary_release(self);
        *vocabulary = NULL;
    }
    return status;
}

gd_vocabulary *gd_vocabulary_share(gd_vocabulary *vocabulary) {
    atomic_fetch_add(&vocabulary->references, 1);
    return vocabulary;
}

void gd_vocabulary_release(gd_vocabulary *vocabulary) {
    if (vocabulary && atomic_fetch_sub(&vocabulary->references, 1) == 1) {
        lw_registry_destroy(vocabulary->registry);
        gd_keep(&vocabulary->script, GD_NIL);
        lw_arena_release(&vocabulary->arena);
        free(vocabulary);
    }
}

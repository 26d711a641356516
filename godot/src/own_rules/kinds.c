#include "own_rules/kinds.h"

#include "base/text.h"
#include "own_rules/machine/palette.h"
#include "own_rules/script/script.h"

#include <string.h>

/* A kind, with room for what it points to. */
typedef struct own_kind {
    lw_kind kind;
    lw_glyph glyphs[2];
} own_kind;

static const char *kept_text(gd_kinds *self, gd_value value) {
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
static lw_status read_options(gd_kinds *self, lw_kind *kind, gd_value options, lw_error *error) {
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

static lw_status read_trait(gd_kinds *self, own_kind *own, const char *key, gd_value value,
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
    own->kind.user = lw_registry_find(self->built_in, text);
    return own->kind.user ? LW_OK
                          : lw_fail(error, LW_E_RULES, "_kinds(): '%s' looks like the unknown '%s'",
                                    own->kind.name, text);
}

static lw_status add_kind(gd_kinds *self, gd_value name, lw_category category, gd_value traits,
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
    self->list[self->count++] = &own->kind;
    return LW_OK;
}

static lw_status add_pieces(gd_kinds *self, gd_value pieces, lw_error *error) {
    gd_value names = gd_ask(pieces, "keys");
    for (int64_t i = 0; i < gd_size(names); i++) {
        gd_value name = gd_at(names, i), traits = gd_get(pieces, name);
        if (gd_type_of(traits) != GD_TYPE(DICTIONARY)) {
            return lw_fail(error, LW_E_RULES, "_kinds(): '%s' needs a Dictionary, such as {}",
                           gd_to_chars(name));
        }
        LW_TRY(add_kind(self, name, LW_TILE, traits, error));
    }
    return LW_OK;
}

static lw_status add_commands(gd_kinds *self, const gd_palette *palette, lw_error *error) {
    lw_buffer line = {0};
    for (int i = 0; i < palette->size; i++) {
        const lw_kind *known = lw_registry_find(self->built_in, palette->commands[i].name);
        if (!known || known->category != LW_COMMAND) {
            LW_TRY(add_kind(self, palette->names[i], LW_COMMAND, GD_NIL, error));
        }
    }
    for (int i = 0; i < palette->size; i++) {
        lw_buffer_format(&line, "%s=%d ", palette->commands[i].name, palette->commands[i].cost);
    }
    self->palette = line.failed ? NULL : lw_arena_text(&self->arena, line.text, line.size);
    lw_buffer_release(&line);
    return self->palette ? LW_OK : lw_fail_memory(error);
}

lw_status gd_kinds_read(gd_kinds *self, gd_value rules, lw_error *error) {
    gd_value pieces;
    LW_TRY(gd_script_ask(rules, "_kinds", &pieces, error));
    size_t most = (size_t)(lw_registry_count(self->built_in) + gd_size(pieces) + LW_MAX_PALETTE);
    self->list = lw_arena_alloc(&self->arena, most + 1, sizeof(const lw_kind *));
    if (!self->list) {
        return lw_fail_memory(error);
    }
    const lw_kind *kind;
    for (int i = 0; (kind = lw_registry_kind(self->built_in, i)) != NULL; i++) {
        if (!gd_to_bool(GD_CALL(pieces, "has", gd_text(kind->name)))) {
            self->list[self->count++] = kind;
        }
    }
    LW_TRY(add_pieces(self, pieces, error));
    gd_palette palette = {0};
    lw_status status = gd_palette_read(&palette, rules, error);
    if (status == LW_OK) {
        status = add_commands(self, &palette, error);
    }
    gd_palette_release(&palette);
    return status;
}

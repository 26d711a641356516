#include "design/suggest/alternatives.h"

#include "base/buffer.h"
#include "base/text.h"
#include "design/census.h"
#include "level/draft/locks.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 16, MOST_ADDABLE = 256 };

static bool has_option(const lw_kind *kind, int index) {
    return index < LW_MAX_OPTIONS && kind->options[index].name;
}

static bool comes_in_pairs(const lw_kind *kind) {
    return lw_kind_option_of_type(kind, LW_OPTION_PAIR) >= 0;
}

/* One of a pair would have no twin. */
static bool can_be_added(const lw_alternatives *self, const lw_kind *kind) {
    return lw_is_piece_kind(kind) && !lw_is_decoration(kind) &&
           !lw_counts_as_hero(&self->materials, kind) && !comes_in_pairs(kind);
}

const char *lw_kept_text(lw_alternatives *alternatives, const char *text) {
    return text ? lw_arena_text(&alternatives->texts, text, strlen(text)) : NULL;
}

const char *lw_flipped_text(lw_alternatives *alternatives, const lw_piece *piece, int flip) {
    char *text =
        lw_piece_transform(lw_draft_registry(alternatives->scratch), piece, flip & 2, flip < 3);
    const lw_piece *flipped = NULL;
    bool read = text && lw_draft_piece(alternatives->scratch, text, &flipped, NULL) == LW_OK;
    lw_free(text);
    return read ? flipped->text : NULL;
}

/* Adds the piece that these values spell, unless it is there already or cannot be. */
static lw_status add_piece(lw_alternatives *self, const lw_kind *kind, const char *const *values,
                           lw_pieces *pieces, lw_error *error) {
    lw_buffer text = {0};
    lw_buffer_text(&text, kind->name);
    for (int i = 0; has_option(kind, i); i++) {
        if (values[i] && *values[i]) {
            lw_buffer_format(&text, " %s=%s", kind->options[i].name, values[i]);
        }
    }
    const lw_piece *piece = NULL;
    lw_status status = text.failed ? lw_fail_memory(error)
                                   : lw_draft_piece(self->scratch, text.text, &piece, error);
    lw_buffer_release(&text);
    if (status != LW_OK) {
        return status == LW_INVALID ? LW_OK : status;
    }
    for (size_t i = 0; i < pieces->count; i++) {
        if (strcmp(pieces->items[i]->text, piece->text) == 0) {
            return LW_OK;
        }
    }
    if (!LW_RESERVE(pieces->items, pieces->capacity, pieces->count + 1)) {
        return lw_fail_memory(error);
    }
    pieces->items[pieces->count++] = piece;
    return LW_OK;
}

/* Adds a pattern or loop begun `steps` later, if it is that long. */
static void write_shifted(lw_buffer *out, const char *rhythm, bool has_commas, int steps) {
    const char *rest = rhythm;
    for (; steps > 0 && rest && *rest; steps--) {
        rest = has_commas ? strchr(rest, ',') : rest;
        rest = rest ? rest + 1 : NULL;
    }
    if (rest && *rest) {
        lw_buffer_format(out, "%s%s%.*s", rest, has_commas ? "," : "",
                         (int)(rest - rhythm) - has_commas, rhythm);
    }
}

static const char *nth_choice(const char *const *choices, int index) {
    while (index > 0 && *choices) {
        index--;
        choices++;
    }
    return *choices;
}

/* The `index`th of the channels on the map, each counted as often as a symbol has it. */
static const char *nth_channel(const lw_draft *draft, int index) {
    for (int symbol = 1; symbol < lw_draft_symbol_count(draft); symbol++) {
        size_t uses;
        lw_stack stack = lw_draft_symbol(draft, symbol, &uses);
        for (int i = 0; uses && i < stack.count; i++) {
            int option = lw_kind_option_of_type(stack.pieces[i]->kind, LW_OPTION_CHANNEL);
            if (option >= 0 && index-- == 0) {
                return stack.pieces[i]->option[option];
            }
        }
    }
    return NULL;
}

/* Writes the `index`th value worth trying for an option, or nothing when there are no more.
 * `current` is NULL for a piece that is not on the map yet. */
static void write_value(const lw_alternatives *self, const lw_option *option, const char *current,
                        int index, lw_buffer *out) {
    static const char *const new_loops[] = {"left,right", "up,down", NULL};
    const char *value = NULL;
    switch (option->type) {
    case LW_OPTION_DIRECTION:
        value = lw_direction_name(index);
        break;
    case LW_OPTION_CHOICE:
        value = nth_choice(option->choices, index);
        break;
    case LW_OPTION_CHANNEL:
        value = nth_channel(lw_level_draft(self->level), index);
        value = value || index ? value : "a";
        break;
    case LW_OPTION_NUMBER:
        if (index < 2) {
            long number = current ? strtol(current, NULL, 10) : 2;
            lw_buffer_format(out, "%ld", index ? number + 1 : number - 1);
        }
        break;
    case LW_OPTION_PATTERN:
    case LW_OPTION_LOOP:
        if (current) {
            write_shifted(out, current, option->type == LW_OPTION_LOOP, index + 1);
        } else {
            value = option->type == LW_OPTION_LOOP ? nth_choice(new_loops, index)
                                                   : (index ? NULL : "01");
        }
        break;
    case LW_OPTION_COLOUR:
        value = lw_nth_colour(lw_level_about(self->level)->palette,
                              lw_level_about(self->level)->palette_size, index);
        break;
    case LW_OPTION_PAIR:
        break;
    }
    if (value) {
        lw_buffer_text(out, value);
    }
}

/* As write_value, into the alternatives' arena. LW_NO when there are no more. */
static lw_status next_value(lw_alternatives *self, const lw_option *option, const char *current,
                            int index, const char **value, lw_error *error) {
    lw_buffer out = {0};
    if (index < MOST_VALUES) {
        write_value(self, option, current, index, &out);
    }
    if (!out.size && !out.failed) {
        lw_buffer_release(&out);
        return LW_NO;
    }
    *value = out.failed ? NULL : lw_arena_text(&self->texts, out.text, out.size);
    lw_buffer_release(&out);
    return *value ? LW_OK : lw_fail_memory(error);
}

static lw_status vary_option(lw_alternatives *self, const lw_piece *piece, int option,
                             lw_pieces *variants, lw_error *error) {
    const char *values[LW_MAX_OPTIONS];
    memcpy(values, piece->option, sizeof values);
    const char *current = piece->option[option] ? piece->option[option] : "";
    for (int index = 0;; index++) {
        lw_status status =
            next_value(self, &piece->kind->options[option], current, index, &values[option], error);
        if (status != LW_OK) {
            return status == LW_NO ? LW_OK : status;
        }
        if (strcmp(values[option], current) != 0) {
            LW_TRY(add_piece(self, piece->kind, values, variants, error));
        }
    }
}

lw_status lw_alternatives_variants(lw_alternatives *alternatives, const lw_piece *piece,
                                   lw_pieces *variants, lw_error *error) {
    for (int i = 0; has_option(piece->kind, i); i++) {
        LW_TRY(vary_option(alternatives, piece, i, variants, error));
    }
    return LW_OK;
}

/* Adds a kind with every value of its directions and of the options that it requires. */
static lw_status add_kind(lw_alternatives *self, const lw_kind *kind, const char **values,
                          int option, lw_error *error) {
    if (!has_option(kind, option)) {
        return add_piece(self, kind, values, &self->addable, error);
    }
    const lw_option *about = &kind->options[option];
    if (about->fallback && about->type != LW_OPTION_DIRECTION) {
        return add_kind(self, kind, values, option + 1, error);
    }
    for (int index = 0; self->addable.count < MOST_ADDABLE; index++) {
        lw_status status = next_value(self, about, NULL, index, &values[option], error);
        if (status != LW_OK) {
            return status == LW_NO ? LW_OK : status;
        }
        LW_TRY(add_kind(self, kind, values, option + 1, error));
    }
    return LW_OK;
}

static void allow_command(lw_alternatives *self, const lw_kind *command) {
    for (int i = 0; i < self->command_count; i++) {
        if (self->commands[i] == command) {
            return;
        }
    }
    self->commands[self->command_count++] = command;
}

static lw_status allow_kind(lw_alternatives *self, const lw_kind *kind, lw_error *error) {
    if (kind->category == LW_COMMAND) {
        allow_command(self, kind);
    }
    bool is_basic = kind == self->materials.wall || kind == self->materials.ground;
    const char *values[LW_MAX_OPTIONS] = {0};
    return can_be_added(self, kind) && !is_basic ? add_kind(self, kind, values, 0, error) : LW_OK;
}

static lw_status allow_named(lw_alternatives *self, lw_span name, lw_error *error) {
    const lw_registry *registry = lw_draft_registry(self->scratch);
    if (lw_span_is(name, "all")) {
        for (int i = 0; i < lw_registry_count(registry); i++) {
            LW_TRY(allow_kind(self, lw_registry_kind(registry, i), error));
        }
        return LW_OK;
    }
    const lw_kind *kind;
    LW_TRY(lw_registry_lookup(registry, name, LW_COMMAND_KINDS | LW_PIECE_KINDS, "kind", &kind,
                              error));
    if (kind->category != LW_COMMAND && !can_be_added(self, kind)) {
        return lw_fail(error, LW_E_UNSUPPORTED, "one change cannot add '%s'%s", kind->name,
                       comes_in_pairs(kind) ? "; place a pair, and either may be moved" : "");
    }
    return allow_kind(self, kind, error);
}

/* One of the map's own pieces, facing every way. */
static lw_status allow_like(lw_alternatives *self, const lw_piece *piece, lw_error *error) {
    if (!can_be_added(self, piece->kind) || piece->kind == self->materials.wall ||
        piece->kind == self->materials.ground || self->addable.count >= MOST_ADDABLE) {
        return LW_OK;
    }
    LW_TRY(add_piece(self, piece->kind, piece->option, &self->addable, error));
    int facing = lw_kind_option_of_type(piece->kind, LW_OPTION_DIRECTION);
    return facing < 0 ? LW_OK : vary_option(self, piece, facing, &self->addable, error);
}

lw_status lw_alternatives_gather(lw_alternatives *alternatives, const lw_level *level,
                                 const lw_suggest_options *options, lw_job *job, lw_error *error) {
    const lw_draft *draft = lw_level_draft(level);
    const lw_registry *registry = lw_draft_registry(draft);
    *alternatives = (lw_alternatives){
        .level = level, .scratch = lw_draft_create(registry), .locked = options->locked};
    LW_TRY(alternatives->scratch ? lw_check_locks(draft, options->locked, error)
                                 : lw_fail_memory(error));
    LW_TRY(lw_learn_materials(level, job, &alternatives->materials, error));
    const lw_kind *wall = alternatives->materials.wall;
    LW_TRY(wall ? lw_draft_piece(alternatives->scratch, wall->name, &alternatives->wall, error)
                : LW_OK);
    for (int symbol = 1; symbol < lw_draft_symbol_count(draft); symbol++) {
        size_t uses;
        lw_stack stack = lw_draft_symbol(draft, symbol, &uses);
        for (int i = 0; uses && i < stack.count; i++) {
            LW_TRY(allow_like(alternatives, stack.pieces[i], error));
        }
    }
    /* The commands that levels have by default need nothing of the map, but other rules for the
     * same pieces may not have them. */
    bool has_own_rules = lw_level_ruleset(level)->build == lw_registry_ruleset(registry)->build;
    for (int i = 0; has_own_rules && i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (kind->category == LW_COMMAND && (lw_is_default_command(registry, LW_MODE_LOOP, kind) ||
                                             lw_is_default_command(registry, LW_MODE_WALK, kind))) {
            allow_command(alternatives, kind);
        }
    }
    lw_span rest = lw_span_of(options->with ? options->with : "");
    for (lw_span name; lw_next_word(&rest, &name);) {
        LW_TRY(allow_named(alternatives, name, error));
    }
    return LW_OK;
}

void lw_alternatives_release(lw_alternatives *alternatives) {
    lw_draft_destroy(alternatives->scratch);
    lw_arena_release(&alternatives->texts);
    free(alternatives->addable.items);
}

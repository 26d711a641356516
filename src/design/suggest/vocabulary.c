#include "design/suggest/vocabulary.h"

#include "base/buffer.h"
#include "base/text.h"
#include "design/change.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 16, MOST_ADDABLE = 256 };

static bool has_option(const lw_kind *kind, int index) {
    return index < LW_MAX_OPTIONS && kind->options[index].name;
}

static bool comes_in_pairs(const lw_kind *kind) {
    for (int i = 0; has_option(kind, i); i++) {
        if (kind->options[i].type == LW_OPTION_PAIR) {
            return true;
        }
    }
    return false;
}

/* One of a pair would have no twin, and a level has one player. */
static bool can_be_added(const lw_kind *kind) {
    bool is_tile = kind->category == LW_TILE || kind->category == LW_ITEM;
    bool is_extra = kind->category == LW_ACTOR && kind->role != LW_PLAYER;
    return (is_tile || is_extra) && !comes_in_pairs(kind);
}

/* Adds the piece that these values spell, unless it is there already or cannot be. */
static lw_status add_piece(lw_vocabulary *self, const lw_kind *kind, const char *const *values,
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

/* Writes the `index`th value worth trying for an option, or nothing when there are no more.
 * `current` is NULL for a piece that is not on the map yet. */
static void write_value(const lw_vocabulary *self, const lw_option *option, const char *current,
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
        value = lw_level_channel_name(self->level, index);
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
    case LW_OPTION_PAIR:
        break;
    }
    if (value) {
        lw_buffer_text(out, value);
    }
}

/* As write_value, into the vocabulary's arena. LW_NO when there are no more. */
static lw_status next_value(lw_vocabulary *self, const lw_option *option, const char *current,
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

static lw_status vary_option(lw_vocabulary *self, const lw_piece *piece, int option,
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

lw_status lw_vocabulary_variants(lw_vocabulary *vocabulary, const lw_piece *piece,
                                 lw_pieces *variants, lw_error *error) {
    for (int i = 0; has_option(piece->kind, i); i++) {
        LW_TRY(vary_option(vocabulary, piece, i, variants, error));
    }
    return LW_OK;
}

/* Adds a kind with every value of its directions and of the options that it requires. */
static lw_status add_kind(lw_vocabulary *self, const lw_kind *kind, const char **values, int option,
                          lw_error *error) {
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

static void allow_command(lw_vocabulary *self, const lw_kind *command) {
    for (int i = 0; i < self->command_count; i++) {
        if (self->commands[i] == command) {
            return;
        }
    }
    self->commands[self->command_count++] = command;
}

static lw_status allow_kind(lw_vocabulary *self, const lw_kind *kind, lw_error *error) {
    if (kind->category == LW_COMMAND) {
        allow_command(self, kind);
    }
    bool is_basic = kind == self->wall->kind || strcmp(kind->name, LW_FLOOR_TEXT) == 0;
    const char *values[LW_MAX_OPTIONS] = {0};
    return can_be_added(kind) && !is_basic ? add_kind(self, kind, values, 0, error) : LW_OK;
}

static lw_status allow_named(lw_vocabulary *self, lw_span name, lw_error *error) {
    const lw_registry *registry = lw_draft_registry(self->scratch);
    bool all = lw_span_is(name, "all");
    lw_guess guess = lw_guess_for(name);
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (all) {
            LW_TRY(allow_kind(self, kind, error));
        } else if (!lw_span_is(name, kind->name)) {
            lw_guess_offer(&guess, kind->name);
        } else if (kind->category == LW_COMMAND || can_be_added(kind)) {
            return allow_kind(self, kind, error);
        } else {
            return lw_fail(error, LW_E_UNSUPPORTED, "one change cannot add '%s'%s", kind->name,
                           comes_in_pairs(kind) ? "; place a pair, and either may be moved" : "");
        }
    }
    return all ? LW_OK
               : lw_fail(error, LW_E_UNKNOWN_NAME, "there is no kind '%.*s'%s", LW_SHOWN(name),
                         guess.advice);
}

/* The map's own pieces, facing every way. */
static lw_status allow_like(lw_vocabulary *self, const lw_piece *piece, lw_pieces *seen,
                            lw_error *error) {
    if (!piece || !can_be_added(piece->kind) || piece->kind == self->wall->kind ||
        self->addable.count >= MOST_ADDABLE) {
        return LW_OK;
    }
    size_t known = seen->count;
    LW_TRY(add_piece(self, piece->kind, piece->option, seen, error));
    if (seen->count == known) {
        return LW_OK;
    }
    LW_TRY(add_piece(self, piece->kind, piece->option, &self->addable, error));
    for (int i = 0; has_option(piece->kind, i); i++) {
        if (piece->kind->options[i].type == LW_OPTION_DIRECTION) {
            LW_TRY(vary_option(self, piece, i, &self->addable, error));
        }
    }
    return LW_OK;
}

static lw_status allow_own_pieces(lw_vocabulary *self, lw_error *error) {
    const lw_draft *draft = lw_level_draft(self->level);
    int width = lw_draft_width(draft);
    lw_pieces seen = {0};
    lw_status status = LW_OK;
    for (int layer = 0; status == LW_OK && layer < 2 * width * lw_draft_height(draft); layer++) {
        lw_cell cell = lw_cell_at(layer / 2 % width, layer / 2 / width);
        status = allow_like(self, lw_removable_piece(draft, cell, layer % 2), &seen, error);
    }
    free(seen.items);
    return status;
}

lw_status lw_vocabulary_gather(lw_vocabulary *vocabulary, const lw_subject *subject,
                               const char *with, lw_error *error) {
    const lw_registry *registry = lw_draft_registry(lw_level_draft(subject->level));
    *vocabulary = (lw_vocabulary){.level = subject->level, .scratch = lw_draft_create(registry)};
    if (!vocabulary->scratch) {
        return lw_fail_memory(error);
    }
    LW_TRY(lw_draft_piece(vocabulary->scratch, LW_WALL_TEXT, &vocabulary->wall, error));
    LW_TRY(allow_own_pieces(vocabulary, error));
    /* Turning and waiting need nothing of the map, but a host's rules may not have them. */
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (kind->category == LW_COMMAND && !kind->run) {
            allow_command(vocabulary, kind);
        }
    }
    lw_span rest = lw_span_of(with ? with : "");
    for (lw_span name; lw_next_word(&rest, &name);) {
        LW_TRY(allow_named(vocabulary, name, error));
    }
    return LW_OK;
}

void lw_vocabulary_release(lw_vocabulary *vocabulary) {
    lw_draft_destroy(vocabulary->scratch);
    lw_arena_release(&vocabulary->texts);
    free(vocabulary->addable.items);
}

#include "formats/mapping/drafting.h"

#include "formats/mapping/guess.h"
#include "formats/mapping/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void lw_drafting_start(lw_drafting *self, const lw_registry *registry) {
    *self = (lw_drafting){.registry = registry};
    lw_buffer_text(&self->out,
                   "; Drafted from a sample. Check each line, and replace each ? with a kind\n"
                   "; ('loopwright kinds' lists them), an option's value, or the word nothing.\n"
                   "version: 1\n");
}

lw_status lw_drafting_finish(lw_drafting *self, lw_status status, char **text, lw_error *error) {
    *text = status == LW_OK ? lw_buffer_take(&self->out) : NULL;
    lw_buffer_release(&self->out);
    return status == LW_OK && !*text ? lw_fail_memory(error) : status;
}

lw_status lw_blame_sample(lw_status status, lw_error *error, const lw_sample *sample,
                          size_t count) {
    const char *path = sample->source->path;
    return count > 1 && path ? lw_blame_file(status, error, lw_file_name(path)) : status;
}

static const char *property_for(const lw_drafting *self, const char *key) {
    for (int i = 0; i < self->key_count; i++) {
        if (strcmp(self->keys[i].key, key) == 0) {
            return self->keys[i].property;
        }
    }
    return NULL;
}

bool lw_drafting_key(lw_drafting *self, const char *key, const char *property) {
    if (key && !property_for(self, key) && self->key_count < LW_MAX_DRAFTED_KEYS) {
        self->keys[self->key_count].key = key;
        snprintf(self->keys[self->key_count++].property, LW_NAME_SIZE, "%s", property);
        lw_buffer_format(&self->out, "%s: {%s%s}\n", key, property,
                         strcmp(lw_key_default(key), "none") == 0 ? " -1=none" : "");
    }
    const char *taken = key ? property_for(self, key) : NULL;
    if (taken && strcmp(taken, property) == 0) {
        return true;
    }
    lw_fields_add(self->unmapped, sizeof self->unmapped, lw_span_of(property));
    return false;
}

void lw_drafting_end_keys(lw_drafting *self) {
    lw_drafting_unmapped(self, self->unmapped);
    if (!property_for(self, "mode") && !property_for(self, "loop")) {
        lw_buffer_text(&self->out, "; Does the player move a step at a time (walk), or write "
                                   "commands that repeat (loop)?\nmode: ?\n");
    }
    if (!property_for(self, "goal")) {
        lw_buffer_text(&self->out, "; A win takes every enemy, gem and target, and the exit. If "
                                   "less will do, say so, as in\n; 'goal: escape'.\n");
    }
}

void lw_drafting_ask_size(lw_drafting *self) {
    lw_buffer_text(&self->out,
                   "; How many cells wide and high is the board? Give two numbers, or 'fit' if it "
                   "ends\n; where its pieces do.\nsize: ?\n");
}

void lw_drafting_ask_fill(lw_drafting *self) {
    lw_buffer_text(&self->out, "; Is an empty cell void, floor or wall?\nfill: ?\n");
}

static void write_rule(lw_drafting *self, const char *layout, const char *name, const char *piece) {
    bool is_plain = *name && !strpbrk(name, " =;\"") && (!strchr(name, ':') || strstr(name, ":/"));
    if (layout) {
        lw_buffer_format(&self->out, "%s: %s = %s\n", layout, name, piece);
    } else {
        lw_buffer_format(&self->out, is_plain ? "%s = %s\n" : "\"%s\" = %s\n", name, piece);
    }
}

void lw_drafting_line(lw_drafting *self, const char *layout, const char *name, const char *piece,
                      bool is_sure) {
    if (piece && !is_sure) {
        lw_buffer_format(&self->out, "; Perhaps: %s\n", piece);
    }
    write_rule(self, layout, name, piece && is_sure ? piece : "?");
}

/* Writes a piece of this kind, and blanks out the fields that its options take. Answers whether
 * any option is left open. */
static bool spell_piece(const lw_kind *kind, char *fields, lw_buffer *out) {
    bool is_open = false;
    lw_buffer_text(out, kind->name);
    for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        const lw_option *option = &kind->options[i];
        lw_span field = lw_guess_field(option, fields);
        if (field.size) {
            lw_buffer_format(out, " %s={%.*s}", option->name, (int)field.size, field.at);
            memset(fields + (field.at - fields), ' ', field.size);
        } else if (!option->fallback) {
            lw_buffer_format(out, " %s=?", option->name);
            is_open = true;
        }
    }
    return is_open;
}

static bool is_numbered(const lw_unknown *unknown) {
    return strpbrk(unknown->name, "#(") != NULL;
}

void lw_drafting_guess(lw_drafting *self, const char *layout, lw_unknown *unknown) {
    /* A tileset's name says less about one of its tiles than the layer's does. */
    const char *name = is_numbered(unknown) ? unknown->place : lw_file_name(unknown->name);
    lw_piece_guess guess = lw_guess_piece(self->registry, lw_span_of(name), unknown->fields);
    guess.is_sure &= !is_numbered(unknown);
    if (unknown->has_collision && (!guess.kind || is_numbered(unknown))) {
        lw_buffer_text(&self->out, "; It has a collision shape.\n");
        guess = (lw_piece_guess){lw_registry_find(self->registry, "wall"),
                                 .is_sure = is_numbered(unknown)};
    }
    lw_buffer piece = {0};
    bool is_open = guess.kind && spell_piece(guess.kind, unknown->fields, &piece);
    if (lw_kind_is_hero(guess.kind) && piece.size > strlen(guess.kind->name)) {
        guess = (lw_piece_guess){guess.kind, .more = ", if that turns the controls too"};
    }
    if (guess.kind && guess.more) {
        lw_buffer_text(&piece, guess.more);
    }
    /* Only a "?" at its end leaves a rule open. */
    guess.is_sure &= !is_open || (piece.size && piece.text[piece.size - 1] == '?');
    if (unknown->need == LW_IS_DECORATION) {
        lw_buffer_text(&self->out, "; ");
        guess.is_sure = true;
    }
    lw_drafting_line(self, layout, unknown->name, piece.text, guess.is_sure);
    self->out.failed |= piece.failed;
    lw_buffer_release(&piece);
}

void lw_drafting_unmapped(lw_drafting *self, const char *fields) {
    const char *heading = "; Not mapped:";
    for (lw_span rest = lw_span_of(fields), word; lw_next_word(&rest, &word); heading = "") {
        lw_buffer_format(&self->out, "%s %.*s", heading, (int)word.size, word.at);
    }
    lw_buffer_text(&self->out, *heading ? "" : "\n");
}

void lw_drafting_rule(lw_drafting *self, lw_unknown *unknown) {
    if (is_numbered(unknown) && unknown->cell.x >= 0) {
        lw_buffer_format(&self->out, "; As at (%d, %d).\n", unknown->cell.x, unknown->cell.y);
    }
    lw_drafting_guess(self, NULL, unknown);
    lw_drafting_unmapped(self, unknown->fields);
}

/* Properties that have a key's own name come first, so that no guess takes their key. */
static void draft_keys(lw_drafting *self, const char *fields) {
    for (int is_guessing = 0; is_guessing < 2; is_guessing++) {
        for (lw_span rest = lw_span_of(fields), field; lw_next_word(&rest, &field);) {
            const char *key = lw_key_named(field);
            char name[LW_NAME_SIZE];
            snprintf(name, sizeof name, "%.*s", (int)field.size, field.at);
            if (is_guessing == !key) {
                key = key ? key : lw_guess_key(field, !lw_name_limits_moves(field));
                lw_drafting_key(self, key, name);
            }
        }
    }
    lw_drafting_end_keys(self);
}

/* By layer, and with a set's numbers in order. */
static int in_drafting_order(const void *first, const void *second) {
    const lw_unknown *a = first;
    const lw_unknown *b = second;
    int order = a->need != b->need ? (int)a->need - (int)b->need : strcmp(a->place, b->place);
    size_t stem = strcspn(a->name, "#");
    order = order ? order : strncmp(a->name, b->name, stem + 1);
    order = order ? order : (int)strlen(a->name) - (int)strlen(b->name);
    return order ? order : strcmp(a->name, b->name);
}

lw_status lw_survey_mapping(lw_survey *survey, const lw_registry *registry, const char *kinds,
                            char **text, lw_error *error) {
    static const char *const headings[] = {
        [LW_NEEDS_RULE] = "Used",
        [LW_IS_REMARK] = "Objects with only a name, which are remarks unless they have a rule",
        [LW_HAS_OUR_NAME] = "Named as a kind of ours is, which they may not be",
        [LW_MAY_NEED_RULE] = "Defined, but not used in the sample",
        [LW_IS_DECORATION] = "Decoration, unless you give it a rule"};
    lw_drafting self;
    lw_drafting_start(&self, registry);
    draft_keys(&self, survey->level_fields);
    if (*kinds) {
        lw_buffer_format(&self.out, "; These properties seem to say what a thing is.\n%s", kinds);
    }
    if (survey->asks_fill) {
        lw_drafting_ask_fill(&self);
    }
    if (survey->grids[1]) {
        lw_buffer_format(
            &self.out,
            "; How many pixels is a cell? Layers have cells of %d and of %d. Leave out a finer\n; "
            "one that is not the level with 'LAYER = nothing'.\nscale: ?\n",
            survey->grids[0], survey->grids[1]);
    }
    if (survey->count) {
        qsort(survey->items, survey->count, sizeof *survey->items, in_drafting_order);
    }
    for (size_t i = 0; i < survey->count; i++) {
        lw_unknown *unknown = &survey->items[i];
        if (!i || unknown->need != unknown[-1].need ||
            strcmp(unknown->place, unknown[-1].place) != 0) {
            lw_buffer_format(&self.out,
                             *unknown->place ? "\n; %s, in the layer '%s'.\n" : "\n; %s.\n",
                             headings[unknown->need], unknown->place);
        }
        lw_drafting_rule(&self, unknown);
    }
    return lw_drafting_finish(&self, LW_OK, text, error);
}

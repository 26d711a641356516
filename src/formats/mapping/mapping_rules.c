/* Applies a mapping's rules to things from any tool. */
#include "formats/mapping/keys.h"
#include "formats/mapping/mapping.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_name(lw_names *names, lw_span name) {
    if (name.size && names->count < LW_MAX_NAMES) {
        names->items[names->count++] = name;
    }
}

void lw_names_add(lw_names *names, const char *name) {
    add_name(names, lw_span_of(name ? name : ""));
}

void lw_names_add_path(lw_names *names, const char *path) {
    lw_names_add(names, path);
    lw_names_add(names, lw_file_name(path));
    add_name(names, lw_file_stem(path));
}

static const lw_rule *find_in(const lw_rule *first, lw_span name) {
    const lw_rule *other_case = NULL;
    for (const lw_rule *rule = first; rule; rule = rule->next) {
        if (lw_span_equals(name, rule->name)) {
            return rule;
        }
        /* Single letters are glyphs, whose case matters. */
        if (!other_case && name.size > 1 && lw_span_is(name, rule->name)) {
            other_case = rule;
        }
    }
    return other_case;
}

const lw_rule *lw_rule_find(const lw_mapping *mapping, const lw_layer *layer,
                            const lw_names *names) {
    const lw_rule *lists[] = {layer ? layer->rules : NULL, mapping ? mapping->rules : NULL};
    for (size_t list = 0; list < LW_COUNT_OF(lists); list++) {
        for (int i = 0; i < names->count; i++) {
            const lw_rule *rule = find_in(lists[list], names->items[i]);
            if (rule) {
                return rule;
            }
        }
    }
    return NULL;
}

const lw_slot *lw_setting_find(const lw_setting *first, const char *name) {
    while (first && strcmp(first->name, name) != 0) {
        first = first->next;
    }
    return first ? &first->slot : NULL;
}

static bool is_piece(const lw_kind *kind) {
    return kind && kind->category != LW_COMMAND && kind->category != LW_GOAL;
}

const lw_kind *lw_piece_kind(const lw_registry *registry, lw_span name) {
    char word[64];
    snprintf(word, sizeof word, "%.*s", LW_SHOWN(name));
    const lw_kind *kind = lw_registry_find(registry, word);
    return is_piece(kind) ? kind : NULL;
}

int lw_direction_named(lw_span word) {
    static const char *const compass[] = {"north", "east", "south", "west"};
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        if (lw_span_is(word, compass[direction]) ||
            lw_span_is(word, lw_direction_name(direction))) {
            return direction;
        }
    }
    return LW_NO_DIRECTION;
}

lw_span lw_slot_theirs(const lw_slot *slot, lw_span ours) {
    for (const lw_translation *pair = slot->translations; pair; pair = pair->next) {
        if (lw_span_is(ours, pair->ours)) {
            return lw_span_of(pair->theirs);
        }
    }
    return ours;
}

static const char *translated(const lw_slot *slot, const char *value, const char *alias) {
    for (const lw_translation *pair = slot->translations; pair; pair = pair->next) {
        lw_span theirs = lw_span_of(pair->theirs);
        if (lw_span_is(theirs, value) || (alias && lw_span_is(theirs, alias))) {
            return pair->ours;
        }
    }
    return value;
}

static bool has_type(const lw_gather *gather, lw_option_type type) {
    return gather->option && gather->option->type == type;
}

void lw_gather_text(lw_gather *gather, const char *value, const char *alias) {
    value = translated(gather->slot, value, alias);
    int direction = lw_direction_named(lw_span_of(value));
    if (direction != LW_NO_DIRECTION &&
        (has_type(gather, LW_OPTION_DIRECTION) || has_type(gather, LW_OPTION_LOOP))) {
        value = lw_direction_name(direction);
    } else if (has_type(gather, LW_OPTION_PATTERN) && (*value == 't' || *value == 'f')) {
        value = strcmp(value, "true") == 0 ? "1" : strcmp(value, "false") == 0 ? "0" : value;
    }
    lw_buffer_text(&gather->text, gather->count++ ? gather->separator : "");
    size_t start = gather->text.size;
    if (gather->option) {
        /* A space would start another option. */
        lw_span rest = lw_span_of(value);
        const char *joint = has_type(gather, LW_OPTION_LOOP) ? "," : "_";
        for (lw_span word; lw_next_word(&rest, &word);) {
            lw_buffer_text(&gather->text, gather->text.size > start ? joint : "");
            lw_buffer_add(&gather->text, word.at, word.size);
        }
    } else {
        lw_buffer_text(&gather->text, value);
    }
    /* Enums' names are in capitals by custom only. */
    for (size_t i = start; alias && i < gather->text.size; i++) {
        char *c = &gather->text.text[i];
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c | 0x20 : *c);
    }
}

bool lw_gather_wants_cell(const lw_gather *gather) {
    return has_type(gather, LW_OPTION_PAIR);
}

void lw_gather_vector(lw_gather *gather, int x, int y) {
    char text[48];
    snprintf(text, sizeof text, "(%d,%d)", x, y);
    if (lw_gather_wants_cell(gather)) {
        lw_cell own = gather->cell;
        bool own_first = own.y < y || (own.y == y && own.x < x);
        /* Both ends are in the name, so that ends that do not lead to each other are refused. */
        snprintf(text, sizeof text, "x%dy%d_x%dy%d", own_first ? own.x : x, own_first ? own.y : y,
                 own_first ? x : own.x, own_first ? y : own.y);
    } else if (translated(gather->slot, text, NULL) == text) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell step = lw_neighbour(lw_cell_at(0, 0), direction);
            if (step.x == x && step.y == y) {
                snprintf(text, sizeof text, "%s", lw_direction_name(direction));
            }
        }
    }
    lw_gather_text(gather, text, NULL);
}

static lw_status gather_slot(const lw_thing *thing, lw_gather *gather) {
    if (gather->slot->constant) {
        lw_buffer_text(&gather->text, gather->slot->constant);
        return LW_OK;
    }
    const char *property = gather->slot->property;
    lw_status status = property ? thing->get(thing->self, property, gather) : LW_OK;
    const lw_slot *given =
        status == LW_NO && thing->loose ? lw_setting_find(thing->loose->defaults, property) : NULL;
    if (given) {
        lw_gather_text(gather, given->constant, NULL);
    }
    return given ? LW_OK : status;
}

static lw_status add_option(const lw_thing *thing, const lw_option *option, const lw_slot *slot,
                            bool by_name, lw_buffer *text, lw_error *error) {
    bool is_set = slot->constant || slot->property;
    lw_gather gather = {.slot = by_name && !is_set ? &(lw_slot){.property = option->name} : slot,
                        .option = option,
                        .separator = option->type == LW_OPTION_PATTERN ? "" : ",",
                        .cell = thing->cell,
                        .is_optional = !is_set};
    lw_status status = gather_slot(thing, &gather);
    if (gather.text.size) {
        lw_buffer_format(text, " %s=%s", option->name, gather.text.text);
    }
    text->failed |= gather.text.failed;
    lw_buffer_release(&gather.text);
    if (status == LW_NO && is_set && (!option->fallback || *option->fallback)) {
        return lw_fail(error, LW_E_MISSING,
                       "the mapping takes '%s' from '%s', which is not set here; set it, or give "
                       "it in the mapping with 'default: %s = ...'",
                       option->name, slot->property, slot->property);
    }
    return status == LW_NO ? LW_OK : status;
}

/* A value of theirs that is none of ours usually wants a translation. */
static lw_status advise_translating(lw_status status, const lw_template *piece, lw_error *error) {
    for (int i = 0; status == LW_INVALID && error && i < LW_MAX_OPTIONS; i++) {
        if (piece->options[i].property) {
            return lw_fail(error, error->code,
                           "%s; a mapping can translate values, as in {PROPERTY THEIRS=OURS}",
                           error->message);
        }
    }
    return status;
}

static lw_status make_piece(lw_canvas *canvas, const lw_template *piece, const lw_thing *thing,
                            bool by_name, lw_stamp *stamp) {
    if (!piece->is_set) {
        return LW_OK;
    }
    const lw_kind *kind = piece->kind;
    lw_buffer text = {0};
    lw_buffer_text(&text, kind ? kind->name : lw_void_piece.text);
    lw_status status = LW_OK;
    for (int i = 0; status == LW_OK && kind && i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        status =
            add_option(thing, &kind->options[i], &piece->options[i], by_name, &text, canvas->error);
    }
    if (thing->options && *thing->options) {
        lw_buffer_format(&text, " %s", thing->options);
    }
    if (status == LW_OK) {
        status =
            text.failed ? lw_fail_memory(canvas->error) : lw_canvas_piece(canvas, text.text, stamp);
        status = advise_translating(status, piece, canvas->error);
    }
    lw_buffer_release(&text);
    return status;
}

static lw_template own_template(const lw_registry *registry, const lw_names *names) {
    lw_template piece = {0};
    for (int i = 0; i < names->count && !piece.is_set; i++) {
        lw_span name = lw_span_trim(names->items[i]);
        piece.kind = lw_piece_kind(registry, name);
        piece.is_set = piece.kind || lw_span_is(name, lw_void_piece.text);
    }
    return piece;
}

bool lw_names_known(const lw_canvas *canvas, const lw_mapping *mapping, const lw_names *names) {
    return lw_rule_find(mapping, NULL, names) ||
           own_template(lw_draft_registry(canvas->draft), names).is_set;
}

static lw_status refuse_name(const lw_canvas *canvas, const lw_names *names) {
    const lw_registry *registry = lw_draft_registry(canvas->draft);
    lw_span name = names->count ? names->items[0] : lw_span_of("\"\"");
    lw_guess guess = lw_guess_for(name);
    for (int i = 0; i < lw_registry_count(registry); i++) {
        if (is_piece(lw_registry_kind(registry, i))) {
            lw_guess_offer(&guess, lw_registry_kind(registry, i)->name);
        }
    }
    return lw_fail(canvas->error, LW_E_UNKNOWN_NAME,
                   "unknown kind '%.*s'; a mapping can say what it is, as in '%.*s = wall' or "
                   "'... = nothing'%s",
                   LW_SHOWN(name), LW_SHOWN(name), guess.advice);
}

lw_status lw_thing_stamp(lw_canvas *canvas, const lw_rule *rule, const lw_names *names,
                         const lw_thing *thing, lw_stamp *stamp) {
    *stamp = (lw_stamp){0};
    if (rule && rule->undecided) {
        return lw_fail(
            canvas->error, LW_E_MISSING,
            "the mapping leaves '%s' open; replace its '?' with a kind or with 'nothing'",
            rule->name);
    }
    if (rule) {
        LW_TRY(make_piece(canvas, &rule->tile, thing, thing->loose != NULL, stamp));
        return make_piece(canvas, &rule->actor, thing, thing->loose != NULL, stamp);
    }
    lw_template piece = own_template(lw_draft_registry(canvas->draft), names);
    if (!piece.is_set) {
        return canvas->probing ? LW_OK : refuse_name(canvas, names);
    }
    return make_piece(canvas, &piece, thing, !thing->options, stamp);
}

/* A property that is not there takes the key away. */
static lw_status set_key(lw_canvas *canvas, const lw_thing *level, const char *key,
                         const lw_slot *slot) {
    lw_gather gather = {.slot = slot, .separator = lw_key_repeats(key) ? "\n" : " "};
    lw_status status = gather_slot(level, &gather);
    char *values = lw_buffer_take(&gather.text);
    if (status == LW_OK || status == LW_NO) {
        status = values ? lw_key_assign(canvas->draft, key, values, canvas->error)
                        : lw_fail_memory(canvas->error);
    }
    free(values);
    return status;
}

lw_status lw_thing_header(lw_canvas *canvas, const lw_mapping *mapping, const lw_thing *level,
                          bool by_name) {
    const lw_setting *mapped = mapping ? mapping->keys : NULL;
    for (const lw_setting *key = mapped; key; key = key->next) {
        LW_TRY(set_key(canvas, level, key->name, &key->slot));
    }
    for (int i = 0; by_name && lw_key_at(i); i++) {
        if (!lw_setting_find(mapped, lw_key_at(i))) {
            LW_TRY(set_key(canvas, level, lw_key_at(i), &(lw_slot){.property = lw_key_at(i)}));
        }
    }
    lw_stamp fill = {.tile = canvas->fill};
    if (mapping && mapping->fill) {
        LW_TRY(lw_canvas_piece(canvas, mapping->fill, &fill));
    }
    canvas->fill = fill.tile;
    return LW_OK;
}

static bool template_fits(const lw_template *form, const lw_piece *piece) {
    if (!form->is_set) {
        return true;
    }
    if (!piece || piece->kind != form->kind) {
        return false;
    }
    for (int i = 0; form->kind && i < LW_MAX_OPTIONS && form->kind->options[i].name; i++) {
        const lw_slot *slot = &form->options[i];
        const char *fixed = slot->constant ? slot->constant : form->kind->options[i].fallback;
        if (!slot->property && !(fixed && lw_span_is(lw_span_of(fixed), piece->option[i]))) {
            return false;
        }
    }
    return true;
}

bool lw_rule_fits(const lw_rule *rule, lw_stamp stamp) {
    return !rule->undecided && template_fits(&rule->tile, stamp.tile) &&
           template_fits(&rule->actor, stamp.actor);
}

bool lw_rule_is_nothing(const lw_rule *rule) {
    return rule && !rule->undecided && !rule->tile.is_set && !rule->actor.is_set;
}

const lw_mapping *lw_mapping_for_maps(const lw_mapping *mapping) {
    return mapping && !mapping->layers && !mapping->resource ? mapping : NULL;
}

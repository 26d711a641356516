#include "formats/mapping/things.h"

#include "base/hash.h"
#include "formats/mapping/guess.h"
#include "formats/mapping/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static const char *translated(const lw_mapped_value *mapped, const char *value, const char *alias) {
    for (const lw_translation *pair = mapped->translations; pair; pair = pair->next) {
        lw_span theirs = lw_span_of(pair->theirs);
        if (lw_span_is(theirs, value) || (alias && lw_span_is(theirs, alias))) {
            return pair->ours;
        }
    }
    return value;
}

bool lw_gather_wants(const lw_gather *gather, lw_option_type type) {
    return gather->option && gather->option->type == type;
}

void lw_gather_text(lw_gather *gather, const char *value, const char *alias) {
    value = translated(gather->value, value, alias);
    int direction = lw_direction_named(lw_span_of(value));
    if (direction != LW_NO_DIRECTION &&
        (lw_gather_wants(gather, LW_OPTION_DIRECTION) || lw_gather_wants(gather, LW_OPTION_LOOP))) {
        value = lw_direction_name(direction);
    } else if (lw_gather_wants(gather, LW_OPTION_PATTERN) && (*value == 't' || *value == 'f')) {
        value = strcmp(value, "true") == 0 ? "1" : strcmp(value, "false") == 0 ? "0" : value;
    }
    lw_buffer_text(&gather->text, gather->count++ ? gather->separator : "");
    size_t start = gather->text.size;
    if (gather->option) {
        /* A space would start another option. */
        lw_span rest = lw_span_of(value);
        const char *joint = lw_gather_wants(gather, LW_OPTION_LOOP) ? "," : "_";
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

void lw_gather_vector(lw_gather *gather, int x, int y) {
    char text[48];
    snprintf(text, sizeof text, "(%d,%d)", x, y);
    if (lw_gather_wants(gather, LW_OPTION_PAIR)) {
        lw_cell own = gather->cell;
        bool own_first = own.y < y || (own.y == y && own.x < x);
        /* Both ends are in the name, so that ends that do not lead to each other are refused. */
        snprintf(text, sizeof text, "x%dy%d_x%dy%d", own_first ? own.x : x, own_first ? own.y : y,
                 own_first ? x : own.x, own_first ? y : own.y);
    } else if (translated(gather->value, text, NULL) == text) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell step = lw_neighbour(lw_cell_at(0, 0), direction);
            if (step.x == x && step.y == y) {
                snprintf(text, sizeof text, "%s", lw_direction_name(direction));
            }
        }
    }
    lw_gather_text(gather, text, NULL);
}

static lw_status gather_value(const lw_import *import, const lw_thing *thing, lw_gather *gather) {
    if (gather->value->constant) {
        lw_buffer_text(&gather->text, gather->value->constant);
        return LW_OK;
    }
    const char *property = gather->value->property;
    lw_status status = property ? thing->get(thing->self, property, gather) : LW_OK;
    const lw_mapped_value *given = status == LW_NO && thing->is_undeclared
                                       ? lw_setting_find(import->mapping->defaults, property)
                                       : NULL;
    if (given) {
        lw_gather_text(gather, given->constant, NULL);
    }
    return given ? LW_OK : status;
}

/* A thing that references link with others has their channel. `{id}` and `{iid}` are its own id. */
static lw_status gather_channel(lw_import *import, const lw_thing *thing, lw_gather *gather) {
    const char *hub;
    LW_TRY(lw_references_hub(&import->references, thing->id, &hub, import->error));
    lw_span property = lw_span_of(gather->value->property ? gather->value->property : "");
    lw_status status = hub && !gather->value->constant
                           ? thing->get(thing->self, gather->value->property, gather)
                           : gather_value(import, thing, gather);
    LW_TRY(status == LW_NO ? LW_OK : status);
    if (hub && gather->text.size) {
        return lw_fail(import->error, LW_E_BAD_VALUE,
                       "a reference links it with another piece, but it has the channel '%.60s' "
                       "too; keep the word or the reference",
                       gather->text.text);
    }
    if (hub || gather->is_linked ||
        (status == LW_NO && (lw_span_is(property, "id") || lw_span_is(property, "iid")))) {
        lw_buffer_format(&gather->text, "r%08x",
                         (unsigned)lw_hash(hub ? hub : thing->id, strlen(hub ? hub : thing->id)));
        return LW_OK;
    }
    return status;
}

static lw_status add_option(lw_import *import, const lw_thing *thing, const lw_option *option,
                            const lw_mapped_value *mapped, bool by_name, lw_buffer *text) {
    bool is_set = mapped->constant || mapped->property;
    lw_gather gather = {.value = by_name && !is_set ? &(lw_mapped_value){.property = option->name}
                                                    : mapped,
                        .option = option,
                        .separator = option->type == LW_OPTION_PATTERN ? "" : ",",
                        .cell = thing->cell,
                        .is_optional = !is_set};
    lw_status status = option->type == LW_OPTION_CHANNEL && thing->id
                           ? gather_channel(import, thing, &gather)
                           : gather_value(import, thing, &gather);
    if (gather.text.size) {
        lw_buffer_format(text, " %s=%s", option->name, gather.text.text);
    }
    text->failed |= gather.text.failed;
    lw_buffer_release(&gather.text);
    if (status == LW_NO && is_set && (!option->fallback || *option->fallback)) {
        return lw_fail(import->error, LW_E_MISSING,
                       "the mapping takes '%s' from '%s', which is not set here; set it, or give "
                       "it in the mapping with 'default: %s = ...'",
                       option->name, mapped->property, mapped->property);
    }
    return status == LW_NO ? LW_OK : status;
}

/* A value of theirs that is none of ours usually wants a translation. */
static lw_status advise_translating(lw_status status, const lw_piece_rule *piece, lw_error *error) {
    for (int i = 0; status == LW_INVALID && error && i < LW_MAX_OPTIONS; i++) {
        if (piece->options[i].property) {
            return lw_fail(error, error->code,
                           "%s; a mapping can translate values, as in {PROPERTY THEIRS=OURS}",
                           error->message);
        }
    }
    return status;
}

/* Names a property that sounds like an option which was left at its default. */
static void note_unread_option(lw_import *import, const lw_thing *thing, const lw_kind *kind,
                               const lw_option *option, bool by_name) {
    char fields[LW_FIELDS_SIZE] = "";
    thing->list(thing->self, fields, sizeof fields);
    lw_span field = lw_guess_field(option, fields);
    if (field.size && !(by_name && lw_span_is(field, option->name))) {
        lw_import_note(import, kind->name,
                       "the property '%.*s' of a '%s' is not read; its rule can say '%s={%.*s}', "
                       "or '%s=%s'",
                       LW_SHOWN(field), kind->name, option->name, LW_SHOWN(field), option->name,
                       *option->fallback ? option->fallback : "wait");
    }
}

static lw_status make_piece(lw_import *import, const lw_piece_rule *piece, const lw_thing *thing,
                            bool by_name, lw_stamp *stamp) {
    const lw_kind *kind = piece->kind;
    lw_buffer text = {0};
    lw_buffer_text(&text, kind ? kind->name : lw_void_piece.text);
    lw_status status = LW_OK;
    for (int i = 0; status == LW_OK && kind && i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        size_t before = text.size;
        status = add_option(import, thing, &kind->options[i], &piece->options[i], by_name, &text);
        /* Most heroes face a way only in their pictures. */
        if (text.size == before && thing->list && !piece->options[i].property &&
            kind->options[i].fallback && !lw_kind_is_hero(kind)) {
            note_unread_option(import, thing, kind, &kind->options[i], by_name);
        }
    }
    if (thing->options && *thing->options) {
        lw_buffer_format(&text, " %s", thing->options);
    }
    if (status == LW_OK) {
        status = text.failed ? lw_fail_memory(import->error)
                             : lw_stamp_parse(import->draft, text.text, stamp, import->error);
        status = advise_translating(status, piece, import->error);
    }
    lw_buffer_release(&text);
    if (import->survey) {
        import->survey->has_hero |= lw_kind_is_hero(kind);
    }
    return status;
}

/* Whether one of the names is our own for a piece. */
static bool find_own(const lw_import *import, const lw_names *names, lw_piece_rule *piece) {
    for (int i = 0; i < names->count; i++) {
        lw_span name = lw_span_trim(names->items[i]);
        *piece = (lw_piece_rule){.kind = lw_piece_kind(import->source->registry, name)};
        if (piece->kind || lw_span_is(name, lw_void_piece.text)) {
            return true;
        }
    }
    return false;
}

bool lw_names_known(const lw_import *import, const lw_names *names) {
    return lw_rule_find(import->mapping, NULL, names) ||
           find_own(import, names, &(lw_piece_rule){0});
}

lw_status lw_import_declare(lw_import *import, const lw_mapping_layer *layer, const char *name,
                            lw_need need) {
    lw_names names = {0};
    lw_names_add(&names, name);
    lw_unknown *entry;
    if (!names.count || lw_import_rule(import, layer, &names) || !import->survey ||
        lw_names_known(import, &names)) {
        return LW_OK;
    }
    return lw_survey_add(import->survey, names.items[0], need, NULL, LW_NOWHERE, &entry,
                         import->error);
}

void lw_note_reference(lw_import *import, const lw_piece *piece, const char *property) {
    for (int i = 0; i < LW_MAX_OPTIONS && piece->option[i]; i++) {
        if (lw_span_is(lw_span_of(property), piece->kind->options[i].name)) {
            return;
        }
    }
    const char *kind = piece->kind ? piece->kind->name : piece->text;
    lw_import_note(
        import, property,
        "a '%s' refers to another thing by '%s', which is not read; give it a rule, which "
        "can take a link as in 'channel={%s}'",
        kind, property, property);
}

static lw_status declare_files(lw_import *import, lw_linked_files *files,
                               const lw_mapping_rule *first) {
    for (const lw_mapping_rule *rule = first; rule; rule = rule->next) {
        if (!import->matched[rule->index] && strncmp(rule->name, "res://", 6) == 0) {
            lw_linked_file *file;
            lw_status status = lw_linked_file_open(files, NULL, rule->name, &file);
            LW_TRY(status == LW_STOPPED ? status : LW_OK);
            import->matched[rule->index] = status != LW_OK || file->text.at;
        }
    }
    return LW_OK;
}

lw_status lw_import_declare_files(lw_import *import, lw_linked_files *files) {
    if (!import->source->files.unmatched_rule || import->survey) {
        return LW_OK;
    }
    for (const lw_mapping_layer *layer = import->mapping->layers; layer; layer = layer->next) {
        LW_TRY(declare_files(import, files, layer->rules));
    }
    return declare_files(import, files, import->mapping->rules);
}

void lw_import_declare_set(lw_import *import, const char *set) {
    for (const lw_mapping_rule *rule = import->mapping->rules; rule; rule = rule->next) {
        lw_span name;
        int64_t number;
        import->matched[rule->index] |=
            lw_numbered_name(lw_span_of(rule->name), &name, &number, &(int64_t){0}) &&
            lw_span_is(name, set);
    }
}

/* Adds the names of its properties, but for those that say what it is. */
static void list_fields(const lw_import *import, const lw_thing *thing,
                        char fields[LW_FIELDS_SIZE]) {
    const lw_mapping *mapping = import->mapping;
    const char *kind = mapping->layers ? mapping->layers->kind : NULL;
    char all[LW_FIELDS_SIZE] = "";
    if (thing->list) {
        thing->list(thing->self, all, sizeof all);
    }
    for (lw_span rest = lw_span_of(all), field; lw_next_word(&rest, &field);) {
        char name[LW_NAME_SIZE];
        lw_keep_name(name, field);
        if (!lw_setting_find(mapping->kinds, name) && !(kind && strcmp(kind, name) == 0)) {
            lw_fields_add(fields, LW_FIELDS_SIZE, field);
        }
    }
}

lw_status lw_thing_survey(lw_import *import, lw_span name, lw_need need, const lw_thing *thing) {
    lw_unknown *entry;
    LW_TRY(lw_survey_add(import->survey, name, need, import->place, thing->cell, &entry,
                         import->error));
    if (entry) {
        entry->has_collision |= thing->has_collision;
        list_fields(import, thing, entry->fields);
    }
    return LW_OK;
}

lw_status lw_thing_refuse(lw_import *import, lw_span name, const lw_thing *thing) {
    if (import->survey) {
        return lw_thing_survey(import, name, LW_NEEDS_RULE, thing);
    }
    const lw_registry *registry = import->source->registry;
    lw_guess guess = lw_guess_for(name);
    for (int i = 0; i < lw_registry_count(registry); i++) {
        if (lw_registry_layer_of(registry, lw_registry_kind(registry, i)) >= 0) {
            lw_guess_offer(&guess, lw_registry_kind(registry, i)->name);
        }
    }
    return lw_fail(import->error, LW_E_UNKNOWN_NAME,
                   "unknown kind '%.*s'; a mapping can say what it is, as in '%.*s = wall' or "
                   "'... = nothing'%s",
                   LW_SHOWN(name), LW_SHOWN(name), guess.advice);
}

lw_status lw_thing_stamp(lw_import *import, const lw_mapping_rule *rule, const lw_names *names,
                         const lw_thing *thing, lw_stamp *stamp) {
    *stamp = (lw_stamp){0};
    lw_span name = names->count && names->items[0].size ? names->items[0] : lw_span_of("\"\"");
    lw_piece_rule own;
    lw_status status = LW_OK;
    if (rule && rule->undecided) {
        status = lw_fail(import->error, LW_E_MISSING,
                         "the mapping leaves '%s' open; replace the '?' on its line %d with a kind "
                         "or with 'nothing'",
                         rule->name, rule->line);
    } else if (rule) {
        for (int i = 0; status == LW_OK && i < rule->count; i++) {
            status = make_piece(import, &rule->pieces[i], thing, thing->is_undeclared, stamp);
        }
    } else if (find_own(import, names, &own)) {
        status = make_piece(import, &own, thing, !thing->options, stamp);
        char fields[LW_FIELDS_SIZE] = "";
        if (import->survey) {
            list_fields(import, thing, fields);
        }
        LW_TRY(*fields ? lw_thing_survey(import, name, LW_HAS_OUR_NAME, thing) : LW_OK);
    } else {
        return lw_thing_refuse(import, name, thing);
    }
    /* Even a name of ours needs a rule if its options are not where we look for them. */
    return status == LW_INVALID && import->survey
               ? lw_thing_survey(import, name, LW_NEEDS_RULE, thing)
               : status;
}

/* A property that is not there takes the key away. */
static lw_status set_key(lw_import *import, const lw_thing *level, const char *key,
                         const lw_setting *mapped) {
    lw_gather gather = {.value = mapped ? &mapped->value : &(lw_mapped_value){.property = key},
                        .separator = lw_key_repeats(key) ? "\n" : " "};
    lw_status status = gather_value(import, level, &gather);
    char *values = lw_buffer_take(&gather.text);
    if (status == LW_OK && mapped && mapped->use) {
        import->matched[mapped->use->index] = true;
    }
    if (status == LW_OK || status == LW_NO) {
        import->has_keys_by_name |=
            !mapped && values && !lw_key_is_prose(key) && !lw_key_holds(import->draft, key, values);
        status = values ? lw_key_assign(import->draft, key, values, import->error)
                        : lw_fail_memory(import->error);
    }
    free(values);
    return status == LW_INVALID && import->survey ? LW_OK : status;
}

lw_status lw_import_fill(lw_import *import, const char *text) {
    lw_stamp stamp = {0};
    LW_TRY(lw_stamp_parse(import->draft, text, &stamp, import->error));
    import->fill = lw_piece_is(stamp.pieces[0], LW_ACTOR) ? import->fill : stamp.pieces[0];
    return LW_OK;
}

static void note_unread_limit(lw_import *import, const lw_thing *level) {
    char fields[LW_FIELDS_SIZE] = "";
    level->list(level->self, fields, sizeof fields);
    for (lw_span rest = lw_span_of(fields), field; lw_next_word(&rest, &field);) {
        if (lw_name_limits_moves(field)) {
            lw_import_note(import, NULL,
                           "the level's property '%.*s' is not read; a mapping can say 'budget: "
                           "{%.*s}', or 'budget: none'",
                           LW_SHOWN(field), LW_SHOWN(field));
        }
    }
}

lw_status lw_thing_header(lw_import *import, const lw_thing *level) {
    const lw_setting *mapped = import->mapping->keys;
    for (const lw_setting *key = mapped; key; key = key->next) {
        LW_TRY(set_key(import, level, key->name, key));
    }
    for (int i = 0; level->is_undeclared && lw_key_at(i); i++) {
        LW_TRY(lw_setting_find(mapped, lw_key_at(i)) ? LW_OK
                                                     : set_key(import, level, lw_key_at(i), NULL));
    }
    if (import->mapping->is_mode_open && !lw_draft_get(import->draft, "mode", 0)) {
        lw_import_note(import, NULL,
                       "the mapping leaves 'mode' open, so this is read as a loop; replace its '?' "
                       "with 'walk' or 'loop'");
    }
    if (level->list && !lw_setting_find(mapped, "budget") && !lw_setting_find(mapped, "ticks") &&
        !lw_setting_find(mapped, "loop")) {
        note_unread_limit(import, level);
    }
    if (import->survey && level->list) {
        level->list(level->self, import->survey->level_fields, sizeof import->survey->level_fields);
    }
    return import->mapping->fill ? lw_import_fill(import, import->mapping->fill) : LW_OK;
}

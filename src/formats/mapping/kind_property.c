#include "formats/mapping/kind_property.h"

#include "formats/mapping/guess.h"

#include <stdio.h>
#include <string.h>

/* A crate is often both "pushable" and "solid", so the later of these say more. */
typedef enum telling { SAYS_NOTHING, SAYS_SOLID, SAYS_MORE, SAYS_KIND } telling;

const char *lw_kind_property_name(const char *property, const char *value) {
    if (!value || !*value || strcmp(value, "false") == 0) {
        return NULL;
    }
    return strcmp(value, "true") == 0 ? property : value;
}

static telling judge(const lw_import *import, const char *property, const char *value,
                     const lw_kind *named, const lw_kind *read) {
    const lw_registry *registry = import->source->registry;
    const char *name = lw_kind_property_name(property, value);
    lw_piece_guess guess = lw_guess_piece(registry, lw_span_of(name ? name : ""), "");
    if (!guess.kind || guess.kind == read || guess.kind == named) {
        return SAYS_NOTHING;
    }
    if (name == property) {
        bool is_bare = read ? read == import->ground->kind : !named;
        return !is_bare ? SAYS_NOTHING : guess.kind->flags & LW_SOLID ? SAYS_SOLID : SAYS_MORE;
    }
    /* A plate's "trigger_type" may well be "Player". */
    return lw_name_has(lw_span_of(property), LW_KIND_WORDS) &&
                   (!named || (guess.is_sure && named->category == guess.kind->category))
               ? SAYS_KIND
               : SAYS_NOTHING;
}

/* Leaves `value` empty if it cannot be read, which is no fault in a property that is not used. */
static lw_status read_value(const lw_thing *thing, const char *property, char value[LW_NAME_SIZE]) {
    lw_gather gather = {.value = &(lw_mapped_value){.property = property},
                        .separator = " ",
                        .cell = thing->cell,
                        .is_optional = true};
    lw_status status = thing->get(thing->self, property, &gather);
    lw_keep_name(value, lw_span_of(status == LW_OK && gather.text.text ? gather.text.text : ""));
    status = status == LW_STOPPED || gather.text.failed ? LW_STOPPED : LW_OK;
    lw_buffer_release(&gather.text);
    return status;
}

static void list_in_survey(lw_survey *survey, const char *property, telling says) {
    char *list = survey->kind_properties[SAYS_KIND - says];
    lw_fields_add(list, sizeof *survey->kind_properties, lw_span_of(property));
}

lw_status lw_note_kind_property(lw_import *import, const lw_thing *thing, lw_span name,
                                const lw_piece *piece) {
    const lw_registry *registry = import->source->registry;
    char fields[LW_FIELDS_SIZE] = "";
    thing->list(thing->self, fields, sizeof fields);
    const lw_kind *named = *fields ? lw_guess_kind(registry, name) : NULL;
    struct finding {
        telling says;
        char property[LW_NAME_SIZE], value[LW_NAME_SIZE];
    } best = {0};
    for (lw_span rest = lw_span_of(fields), field; lw_next_word(&rest, &field);) {
        if (lw_name_has(field, LW_KIND_WORDS) || lw_guess_kind(registry, field)) {
            struct finding found;
            lw_keep_name(found.property, field);
            if (read_value(thing, found.property, found.value) != LW_OK) {
                return lw_fail_memory(import->error);
            }
            found.says =
                judge(import, found.property, found.value, named, piece ? piece->kind : NULL);
            best = found.says > best.says ? found : best;
        }
    }
    if (best.says && import->survey) {
        list_in_survey(import->survey, best.property, best.says);
    } else if (best.says) {
        lw_import_note(import, best.property,
                       "something whose '%s' is '%s' is read as %s; a mapping can go by that "
                       "property with 'kind: %s', or not with 'kind: none'",
                       best.property, best.value, piece ? piece->text : "a remark", best.property);
    }
    return LW_OK;
}

#include "formats/godot/draft/listing.h"

#include "formats/mapping/guess.h"

#include <stdio.h>
#include <string.h>

static lw_status list_one(const lw_object *object, lw_span name, lw_listing *listing) {
    bool is_wanted = listing->count < LW_MAX_LISTED && !lw_span_equals(name, "script") &&
                     !memchr(name.at, '/', name.size);
    for (int i = 0; is_wanted && i < listing->count; i++) {
        lw_span other = listing->items[i].name;
        is_wanted = other.size != name.size || memcmp(other.at, name.at, name.size) != 0;
    }
    if (!is_wanted) {
        return LW_OK;
    }
    static const lw_variant unknown = {0};
    lw_property *property = &listing->items[listing->count++];
    LW_TRY(lw_object_peek(object, name, property));
    property->value = property->value ? property->value : &unknown;
    return LW_OK;
}

lw_status lw_object_list(const lw_object *object, lw_listing *listing) {
    lw_linked_files *files = &object->project->files;
    listing->count = 0;
    if (!listing->items &&
        !(listing->items = lw_arena_alloc(&files->arena, LW_MAX_LISTED, sizeof *listing->items))) {
        return lw_fail_memory(files->error);
    }
    for (const lw_assignment *set = object->section ? object->section->properties : NULL; set;
         set = set->next) {
        LW_TRY(list_one(object, set->name, listing));
    }
    const lw_variant *holder = object->dictionary;
    for (const char *axis = "xyz"; holder && holder->spelling & LW_SPELT_VECTOR3 && *axis; axis++) {
        LW_TRY(list_one(object, (lw_span){axis, 1}, listing));
    }
    for (const lw_variant *key = holder && holder->type == LW_VARIANT_DICTIONARY ? holder->first
                                                                                 : NULL;
         key; key = key->next->next) {
        LW_TRY(key->type == LW_VARIANT_STRING ? list_one(object, lw_span_of(key->text), listing)
                                              : LW_OK);
    }
    for (lw_script *script = object->script; script;) {
        for (const lw_member *member = script->members; member; member = member->next) {
            LW_TRY(member->role == LW_MEMBER_VARIABLE && member->is_exported
                       ? list_one(object, member->name, listing)
                       : LW_OK);
        }
        LW_TRY(lw_script_base(object->project, script, &script));
    }
    return LW_OK;
}

lw_variant_type lw_apparent_type(const lw_variant *value) {
    bool has_more = value->type == LW_VARIANT_DICTIONARY && value->count > 4;
    return !has_more && lw_variant_position(value, &(lw_position){0}) ? LW_VARIANT_VECTOR
                                                                      : value->type;
}

/* A dictionary with names for keys, or a list of layers. */
static bool is_group(const lw_property *property) {
    const lw_variant *value = property->value;
    if (value->type == LW_VARIANT_LIST) {
        return value->first && value->first->type == LW_VARIANT_DICTIONARY &&
               lw_span_is(property->name, "layers");
    }
    return lw_apparent_type(value) == LW_VARIANT_DICTIONARY && value->first &&
           lw_apparent_type(value->first) == LW_VARIANT_STRING;
}

lw_status lw_listing_flatten(lw_listing *listing) {
    for (int i = 0; i < listing->count; i++) {
        lw_property *group = &listing->items[i];
        lw_linked_files *files = &group->owner.project->files;
        if (!is_group(group)) {
            continue;
        }
        lw_property outer = *group;
        memmove(group, group + 1, (size_t)(--listing->count - i--) * sizeof *group);
        bool is_keyed = outer.value->type == LW_VARIANT_DICTIONARY;
        int index = 0;
        for (const lw_variant *item = outer.value->first; item && listing->count < LW_MAX_LISTED;
             item = item->next) {
            char number[16];
            snprintf(number, sizeof number, "%d", index++);
            const char *key = !is_keyed                         ? number
                              : item->type == LW_VARIANT_STRING ? item->text
                                                                : "?";
            item = is_keyed ? item->next : item;
            enum { LONGEST = 256 };
            char *name = lw_arena_alloc(&files->arena, LONGEST, 1);
            if (!name) {
                return lw_fail_memory(files->error);
            }
            snprintf(name, LONGEST, "%.*s.%s", (int)outer.name.size, outer.name.at, key);
            lw_make_printable(name);
            listing->items[listing->count++] =
                (lw_property){outer.owner, lw_span_of(name), .value = item};
        }
    }
    return LW_OK;
}

const lw_property *lw_listing_find(const lw_listing *listing, lw_variant_type type,
                                   const char *words) {
    for (int i = 0; i < listing->count; i++) {
        const lw_property *property = &listing->items[i];
        if (lw_apparent_type(property->value) == type &&
            (!words || lw_name_has(property->name, words))) {
            return property;
        }
    }
    return NULL;
}

#include "formats/godot/listing.h"

#include "formats/mapping/guess.h"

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
    for (const lw_variant *key = object->dictionary ? object->dictionary->first : NULL; key;
         key = key->next->next) {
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

const lw_property *lw_listing_find(const lw_listing *listing, lw_variant_type type,
                                   const char *words) {
    for (int i = 0; i < listing->count; i++) {
        const lw_property *property = &listing->items[i];
        if (property->value->type == type && (!words || lw_name_has(property->name, words))) {
            return property;
        }
    }
    return NULL;
}

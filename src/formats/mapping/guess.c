#include "formats/mapping/guess.h"

#include <string.h>

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool next_name_word(lw_span *rest, lw_span *word) {
    while (rest->size && !is_lower(*rest->at) && !is_upper(*rest->at)) {
        *rest = (lw_span){rest->at + 1, rest->size - 1};
    }
    size_t size = 0;
    while (size < rest->size &&
           (is_lower(rest->at[size]) ||
            (is_upper(rest->at[size]) && !(size && is_lower(rest->at[size - 1]))))) {
        size++;
    }
    *word = (lw_span){rest->at, size};
    *rest = (lw_span){rest->at + size, rest->size - size};
    return size > 0;
}

static lw_span singular(lw_span word) {
    word.size -= word.size > 3 && (word.at[word.size - 1] | 0x20) == 's';
    return word;
}

bool lw_name_has(lw_span name, const char *words) {
    for (lw_span own; next_name_word(&name, &own);) {
        for (lw_span rest = lw_span_of(words), word; lw_next_word(&rest, &word);) {
            char wanted[64] = {0};
            memcpy(wanted, word.at, LW_MIN(singular(word).size, sizeof wanted - 1));
            if (lw_span_is(singular(own), wanted)) {
                return true;
            }
        }
    }
    return false;
}

const lw_kind *lw_guess_kind(const lw_registry *registry, lw_span name) {
    static const char *const synonyms[][2] = {{"portal", "teleporter teleport warp"},
                                              {"player", "hero start"},
                                              {"exit", "goal finish"},
                                              {"floor", "ground empty"},
                                              {"plate", "button switch"},
                                              {"enemy", "enemies monster foe"}};
    const lw_kind *best = NULL;
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind =
            lw_piece_kind(registry, lw_span_of(lw_registry_kind(registry, i)->name));
        /* In "patrol_enemy", the kind with options is the more exact. */
        if (kind && lw_name_has(name, kind->name) && (!best || kind->options[0].name)) {
            best = kind;
        }
    }
    for (size_t i = 0; !best && i < LW_COUNT_OF(synonyms); i++) {
        if (lw_name_has(name, synonyms[i][1])) {
            best = lw_registry_find(registry, synonyms[i][0]);
        }
    }
    return best;
}

const char *lw_guess_key(lw_span name, const lw_variant *value) {
    static const struct {
        const char *key, *words;
        lw_variant_type type;
    } keys[] = {{"author", "author", LW_VARIANT_STRING},   {"hint", "hint tip", LW_VARIANT_STRING},
                {"name", "name title", LW_VARIANT_STRING}, {"budget", "budget", LW_VARIANT_NUMBER},
                {"loop", "loop", LW_VARIANT_NUMBER},       {"ticks", "ticks", LW_VARIANT_NUMBER}};
    for (size_t i = 0; i < LW_COUNT_OF(keys); i++) {
        if (value->type == keys[i].type && lw_name_has(name, keys[i].words)) {
            return keys[i].key;
        }
    }
    return NULL;
}

bool lw_guess_option(const lw_option *option, lw_span name) {
    static const char *const words[] = {[LW_OPTION_CHOICE] = "",
                                        [LW_OPTION_NUMBER] = "",
                                        [LW_OPTION_DIRECTION] = "direction dir facing",
                                        [LW_OPTION_CHANNEL] = "channel group link",
                                        [LW_OPTION_PAIR] =
                                            "pair link linked target partner destination",
                                        [LW_OPTION_PATTERN] = "pattern rhythm",
                                        [LW_OPTION_LOOP] = "loop moves commands pattern"};
    return lw_span_is(name, option->name) || lw_name_has(name, words[option->type]);
}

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
    lw_neighbours *files = &object->project->files;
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

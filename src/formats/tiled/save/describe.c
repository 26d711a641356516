/* Writes kinds, options and keys into the classes and properties that they are read from. */
#include "formats/tiled/save/save.h"

#include "formats/mapping/keys.h"
#include "formats/tiled/types.h"

#include <stdio.h>
#include <string.h>

enum { OBJECTS_LOOKED_AT = 256 };

/* Writes one word with the property's enum, or else in the manner of its old value. */
static void write_word(lw_tiled *map, lw_element *property, const char *type,
                       const lw_mapped_value *mapped, lw_span ours, const char *old) {
    static const char *const compass[] = {"north", "east", "south", "west"};
    lw_span theirs = lw_mapped_word(mapped, ours);
    int direction = lw_direction_named(theirs);
    const char *name;
    for (size_t i = 0; (name = lw_types_enum_name(map->types, type, i)); i++) {
        if (lw_span_is(theirs, name) ||
            (direction != LW_NO_DIRECTION && direction == lw_direction_named(lw_span_of(name)))) {
            char number[24];
            snprintf(number, sizeof number, "%zu", i);
            lw_element_set_value(&map->tree, property,
                                 lw_types_stores_numbers(map->types, type) ? number : name);
            return;
        }
    }
    int old_direction = theirs.at == ours.at && direction != LW_NO_DIRECTION && old
                            ? lw_direction_named(lw_span_of(old))
                            : LW_NO_DIRECTION;
    if (old_direction == LW_NO_DIRECTION) {
        lw_element_set_value(&map->tree, property,
                             lw_tree_keep(&map->tree, theirs.at, theirs.size));
        return;
    }
    char word[8];
    snprintf(word, sizeof word, "%s",
             lw_span_is(lw_span_of(old), compass[old_direction]) ? compass[direction]
                                                                 : lw_direction_name(direction));
    for (int i = 0; word[i]; i++) {
        word[i] = (char)(old[i > 0] < 'a' ? word[i] & ~0x20 : word[i]);
    }
    lw_element_set_value(&map->tree, property, word);
}

static bool next_item(lw_span *rest, const lw_option *option, bool by_lines, lw_span *item) {
    if (option && option->type == LW_OPTION_PATTERN && rest->size) {
        *item = (lw_span){rest->at, 1};
        *rest = (lw_span){rest->at + 1, rest->size - 1};
        return true;
    }
    return by_lines ? lw_next_line(rest, item) : lw_next_word(rest, item);
}

static void write_list(lw_tiled *map, lw_element *list, const lw_element *like,
                       const lw_mapped_value *mapped, const lw_option *option, const char *words) {
    const char *old = lw_element_value(like);
    const char *type = lw_element_get(like, "propertytype");
    bool by_lines = !option && (strchr(words, '\n') || (old && strchr(old, ' ')));
    lw_element *item = list->first;
    for (lw_span rest = lw_span_of(words), word; next_item(&rest, option, by_lines, &word);) {
        lw_element *next = item ? item->next : NULL;
        write_word(map, item ? item : lw_element_add_item(&map->tree, list, like), type, mapped,
                   word, old);
        item = next;
    }
    for (; item; item = item->next) {
        lw_element_remove(item);
    }
}

/* A property of this name that one of the first few objects has, or NULL. */
static const lw_element *find_like(const lw_tiled *map, const char *name) {
    const lw_element *like = NULL;
    for (size_t i = 0; !like && i < LW_MIN(map->object_count, OBJECTS_LOOKED_AT); i++) {
        like = lw_element_find_property(map->objects[i].element, lw_span_of(name));
    }
    return lw_element_says(like, "type", "object") || lw_element_says(like, "type", "class") ? NULL
                                                                                             : like;
}

void lw_property_write(const lw_owners *owners, lw_element *element, const lw_mapped_value *mapped,
                       const lw_option *option, const char *words) {
    lw_tiled *map = owners->map;
    lw_found_property found = lw_owners_find(owners, mapped->property);
    const lw_element *like = found.count ? found.chain[found.count - 1] : NULL;
    if (!like && !*words) {
        return;
    }
    lw_element *property = element;
    if (!like) {
        like = option && !map->is_ours ? find_like(map, mapped->property) : NULL;
        found.type = lw_element_get(like, "propertytype");
        property = lw_element_own_property(
            &map->tree, element, like ? lw_element_get(like, "name") : mapped->property, like);
        if (!option && !map->is_ours &&
            lw_span_number(lw_span_of(words), 0, INT32_MAX, &(int64_t){0}) &&
            !lw_key_is_prose(mapped->property)) {
            lw_element_set(&map->tree, property, "type", "int");
        }
    }
    /* What is inherited is overridden, down through the class properties that it is a member of. */
    for (int i = 0; i < found.count; i++) {
        const char *name = lw_element_get(found.chain[i], "name");
        property = lw_element_own_property(&map->tree, property, name, found.chain[i]);
    }
    if (property && !*words && property == like) {
        lw_element_remove(property);
        if (lw_owners_find(owners, mapped->property).count) {
            lw_property_write(owners, element, mapped, option, words);
        }
    } else if (property && lw_element_says(like, "type", "list")) {
        write_list(map, property, like->first, mapped, option, words);
    } else if (option && option->type == LW_OPTION_LOOP && mapped->translations) {
        lw_buffer joined = {0};
        for (lw_span rest = lw_span_of(words), word; lw_next_word(&rest, &word);) {
            word = lw_mapped_word(mapped, word);
            lw_buffer_format(&joined, "%s%.*s", joined.size ? "," : "", (int)word.size, word.at);
        }
        lw_element_set_value(&map->tree, property, joined.text ? joined.text : "");
        map->tree.failed |= joined.failed;
        lw_buffer_release(&joined);
    } else {
        write_word(map, property, found.type, mapped, lw_span_of(words), lw_element_value(like));
    }
}

/* One that does not read yet, for want of an option, still has its rule and its owners. */
static lw_status reread(lw_tiled *map, const lw_element *object, lw_tiled_origin *origin,
                        lw_meaning *meaning) {
    LW_TRY(lw_object_origin(map, object, origin));
    return lw_origin_meaning(map, origin, meaning) == LW_STOPPED ? LW_STOPPED : LW_OK;
}

static bool allows(const lw_piece_rule *part, const lw_piece *piece) {
    for (int i = 0; part && i < LW_MAX_OPTIONS && piece->option[i]; i++) {
        const char *fixed = part->options[i].constant;
        if (fixed && !lw_span_is(lw_span_of(fixed), piece->option[i])) {
            return false;
        }
    }
    return part != NULL;
}

/* The name of a rule that can give the piece, or else its kind's own. */
static const char *name_for(const lw_mapping *mapping, const lw_piece *piece) {
    const lw_mapping_rule *best = NULL;
    for (const lw_mapping_rule *rule = mapping->rules; rule; rule = rule->next) {
        lw_stamp stamp;
        if (rule->count == 1 && !strchr(rule->name, '#') &&
            allows(lw_rule_part(rule, piece->kind), piece)) {
            if (lw_rule_fits(rule, (lw_stack){&piece, 1}, &stamp)) {
                return rule->name;
            }
            best = best ? best : rule;
        }
    }
    return best ? best->name : piece->kind ? piece->kind->name : piece->text;
}

static lw_mapped_value source_of(const lw_meaning *meaning, const lw_kind *kind, int option) {
    const lw_piece_rule *part = lw_rule_part(meaning->rule, kind);
    lw_mapped_value mapped = part ? part->options[option] : (lw_mapped_value){0};
    mapped.property = mapped.property ? mapped.property : kind->options[option].name;
    return mapped;
}

/* The property that refers to another object, or that holds a list of such; else NULL. */
static const lw_element *find_reference(const lw_owners *owners, const char *name) {
    lw_found_property found = lw_owners_find(owners, name);
    const lw_element *property = found.count ? found.chain[found.count - 1] : NULL;
    return property && lw_element_says(property->first && !found.type ? property->first : property,
                                       "type", "object")
               ? property
               : NULL;
}

static void write_options(const lw_meaning *meaning, lw_element *object, const lw_piece *was,
                          const lw_piece *piece, const lw_piece *unturned) {
    for (int i = 0; i < LW_MAX_OPTIONS && piece->option[i]; i++) {
        const lw_option *option = &piece->kind->options[i];
        lw_mapped_value mapped = source_of(meaning, piece->kind, i);
        /* References are left to say what they say, and the result is checked. */
        bool is_linked =
            find_reference(&meaning->owners, mapped.property) ||
            (option->type == LW_OPTION_CHANNEL && lw_span_is(lw_span_of(mapped.property), "id"));
        if (!mapped.constant && !is_linked &&
            (!was || strcmp(was->option[i], piece->option[i]) != 0)) {
            lw_property_write(&meaning->owners, object, &mapped, option, unturned->option[i]);
        }
    }
}

/* The property in which to name an object's kind, or NULL for its class. One that has no kind yet
 * does as the others do. */
static const char *kind_property(const lw_tiled *map, const lw_element *object,
                                 const lw_meaning *meaning) {
    const lw_setting *kind = map->import.mapping->kinds;
    if (meaning->namer) {
        return meaning->namer == object || kind ? meaning->property : NULL;
    }
    const lw_element *like = kind ? find_like(map, kind->name) : NULL;
    return like && !lw_element_says(like, "type", "bool") ? kind->name : NULL;
}

lw_status lw_object_describe(lw_tiled_save *save, lw_element *object, const lw_piece *piece) {
    lw_tiled *map = &save->map;
    lw_tiled_origin origin;
    lw_meaning meaning;
    LW_TRY(reread(map, object, &origin, &meaning));
    if (lw_same_piece(lw_stamp_find(meaning.stamp, piece->kind), piece)) {
        return LW_OK;
    }
    lw_stamp unturned = lw_stamp_of(piece);
    LW_TRY(lw_stamp_turn(save->target, lw_turn_undone(meaning.turn), &unturned, map->files.error));
    const lw_brush *brush = lw_nearest_brush(save, unturned.pieces[0]);
    /* A tile that gives the options shows them too. */
    if (brush && lw_element_get(object, "gid") &&
        (!meaning.namer || meaning.namer == origin.tile) && lw_same_stamp(brush->stamp, unturned)) {
        lw_element_set_number(&map->tree, object, "gid", brush->id | (origin.id & ~LW_TILE_BITS));
        LW_TRY(reread(map, object, &origin, &meaning));
    }
    if (meaning.rule ? !allows(lw_rule_part(meaning.rule, piece->kind), unturned.pieces[0])
                     : !lw_stamp_find(meaning.stamp, piece->kind)) {
        const char *name = name_for(map->import.mapping, unturned.pieces[0]);
        const char *property = kind_property(map, object, &meaning);
        if (property) {
            lw_property_write(&meaning.owners, object, &(lw_mapped_value){.property = property},
                              NULL, name);
        } else {
            bool is_own = meaning.namer == object && meaning.attribute;
            lw_element_set(&map->tree, object, is_own ? meaning.attribute : "type", name);
        }
        LW_TRY(reread(map, object, &origin, &meaning));
    }
    write_options(&meaning, object, lw_stamp_find(meaning.stamp, piece->kind), piece,
                  unturned.pieces[0]);
    return map->tree.failed ? lw_fail_memory(map->files.error) : LW_OK;
}

lw_status lw_object_link(lw_tiled_save *save, lw_element *object, const lw_element *twin) {
    lw_tiled_origin origin;
    lw_meaning meaning;
    const char *id = lw_element_get(twin, "id");
    LW_TRY(reread(&save->map, object, &origin, &meaning));
    for (int at = 0; id && at < meaning.stamp.count * LW_MAX_OPTIONS; at++) {
        const lw_kind *kind = meaning.stamp.pieces[at / LW_MAX_OPTIONS]->kind;
        if (kind && kind->options[at % LW_MAX_OPTIONS].type == LW_OPTION_PAIR) {
            lw_mapped_value mapped = {.property =
                                          source_of(&meaning, kind, at % LW_MAX_OPTIONS).property};
            const lw_element *reference = find_reference(&meaning.owners, mapped.property);
            if (reference && !lw_element_says(reference, "value", id)) {
                lw_property_write(&meaning.owners, object, &mapped, NULL, id);
            }
        }
    }
    return LW_OK;
}

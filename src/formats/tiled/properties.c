/* Finds a thing's custom properties, wherever it inherits them from, and reads their values. */
#include "formats/tiled/map.h"

#include "formats/mapping/keys.h"
#include "formats/tiled/types.h"

#include <stdio.h>
#include <string.h>

enum { OWNERS = 5 };

static const lw_element *owner_at(const lw_owners *owners, int index) {
    const lw_element *own[] = {owners->object, owners->template, owners->tile, owners->layer};
    return index < OWNERS - 1 ? own[index] : lw_types_class(owners->map->types, owners->class);
}

static const char *type_of(const lw_element *property) {
    const char *type = lw_element_get(property, "propertytype");
    return type && *type ? type : NULL;
}

typedef struct search {
    const lw_element *types;
    bool takes_defaults; /* of a class property's members, which Tiled saves only if they are set */
    lw_found_property found;
} search;

static const lw_element *defaults_of(const search *self) {
    return self->found.count ? lw_types_class(self->types, self->found.type) : NULL;
}

/* Goes into a property of `holder`. In JSON a member's type is only in its class. */
static bool enter(search *self, const lw_element *holder, lw_span name) {
    const lw_element *declared = lw_element_find_property(defaults_of(self), name);
    const lw_element *property = lw_element_find_property(holder, name);
    property = property || !self->takes_defaults ? property : declared;
    if (!property || self->found.count == LW_MAX_PROPERTY_DEPTH) {
        return false;
    }
    self->found.chain[self->found.count++] = property;
    self->found.type = type_of(type_of(property) ? property : declared);
    return true;
}

static const lw_element *last_of(const lw_found_property *found) {
    return found->count ? found->chain[found->count - 1] : NULL;
}

static bool follow(search *self, const lw_element *holder, lw_span path) {
    lw_span name;
    return enter(self, holder, path) ||
           (lw_span_split(path, '.', &name, &path) && enter(self, holder, name) &&
            follow(self, last_of(&self->found), path));
}

static bool find_member(search *self, const lw_element *holder, lw_span name) {
    for (const lw_element *property = lw_element_first_property(holder); property;
         property = property->next) {
        if (!lw_element_says(property, "type", "class") || !lw_element_get(property, "name")) {
            continue;
        }
        search inner = *self;
        inner.found.chain[inner.found.count++] = property;
        inner.found.type = type_of(property);
        if (enter(&inner, property, name) || (inner.found.count + 1 < LW_MAX_PROPERTY_DEPTH &&
                                              find_member(&inner, property, name))) {
            *self = inner;
            return true;
        }
    }
    return false;
}

static lw_found_property find(const lw_owners *owners, const char *name, bool among_members) {
    for (int round = 0; round < (among_members ? 4 : 2); round++) {
        for (int i = 0; i < OWNERS; i++) {
            search tried = {owners->map->types, .takes_defaults = round % 2};
            if ((round < 2 ? follow : find_member)(&tried, owner_at(owners, i), lw_span_of(name))) {
                return tried.found;
            }
        }
    }
    return (lw_found_property){0};
}

/* Any class may have a "name", which is not the level's. */
lw_found_property lw_owners_find(const lw_owners *owners, const char *name) {
    return find(owners, name, !lw_key_is_prose(name));
}

/* The name of the value that an enum stores as this number, or NULL. */
static const char *enum_word(const lw_tiled *map, const char *type, const char *value) {
    int64_t index;
    return lw_types_stores_numbers(map->types, type) &&
                   lw_span_number(lw_span_of(value), 0, INT32_MAX, &index)
               ? lw_types_enum_name(map->types, type, (size_t)index)
               : NULL;
}

const char *lw_owners_value(const lw_owners *owners, const char *name) {
    lw_found_property found = find(owners, name, false);
    const char *value = lw_element_value(last_of(&found));
    const char *word = value ? enum_word(owners->map, found.type, value) : NULL;
    return word ? word : value;
}

/* Two objects that refer to each other are a pair, named by both. */
static lw_status gather_reference(const lw_owners *owners, const char *other, lw_gather *gather) {
    const char *own = lw_element_get(owners->object, "id");
    if (strcmp(other, "0") == 0 || !*other) {
        return LW_NO;
    }
    if (own && lw_gather_wants(gather, LW_OPTION_PAIR)) {
        bool own_first = strcmp(own, other) < 0;
        char pair[48];
        snprintf(pair, sizeof pair, "o%.20s_o%.20s", own_first ? own : other,
                 own_first ? other : own);
        lw_gather_text(gather, pair, NULL);
        return LW_OK;
    }
    gather->is_linked = own && lw_gather_wants(gather, LW_OPTION_CHANNEL);
    return gather->is_linked ? LW_OK
                             : lw_fail(owners->map->files.error, LW_E_UNSUPPORTED,
                                       "the property '%s' refers to an object, which can give only "
                                       "an object's pair or channel",
                                       gather->value->property);
}

static lw_status gather_value(const lw_owners *owners, const lw_element *property, const char *type,
                              lw_gather *gather) {
    lw_tiled *map = owners->map;
    const char *value = lw_element_value(property);
    if (lw_element_says(property, "type", "list")) {
        /* A list of words is one solution, and a list of lines is several. */
        const char *separator = gather->separator;
        bool is_one = strcmp(gather->value->property, "requires") != 0;
        for (const lw_element *item = property->first; item; item = item->next) {
            is_one &= !strpbrk(lw_element_value(item), " ,") && !item->first;
        }
        for (const lw_element *item = property->first; item; item = item->next) {
            lw_status status =
                item->tag ? gather_value(owners, item, type_of(item), gather) : LW_OK;
            LW_TRY(status == LW_NO ? LW_OK : status);
            gather->separator = is_one && *separator == '\n' ? " " : separator;
        }
        gather->separator = separator;
        return LW_OK;
    }
    if (lw_element_says(property, "type", "object")) {
        return gather_reference(owners, value, gather);
    }
    if (lw_element_says(property, "type", "class")) {
        return lw_fail(map->files.error, LW_E_UNSUPPORTED,
                       "the property '%s' holds a class, where a plain value or a list is needed; "
                       "a mapping can name a member, as in {%s.MEMBER}",
                       gather->value->property, gather->value->property);
    }
    const char *word = enum_word(map, type, value);
    if (type && !lw_types_define(map->types, type) && lw_element_says(property, "type", "int") &&
        !gather->value->translations && !map->import.mapping->project) {
        return lw_fail(map->files.error, LW_E_MISSING,
                       "the property '%s' is value %s of the enum '%s', which no Tiled project "
                       "here defines; keep the project above the map, or give its path in a "
                       "mapping's 'project:'",
                       gather->value->property, value, type);
    }
    lw_gather_text(gather, word ? word : value, word ? value : NULL);
    return LW_OK;
}

/* The class whose defaults Tiled may have left out of the map and that we cannot see, or NULL. */
static const char *unseen_class(const lw_owners *owners) {
    const lw_tiled *map = owners->map;
    for (int i = 0; i < OWNERS; i++) {
        for (const lw_element *property = lw_element_first_property(owner_at(owners, i)); property;
             property = property->next) {
            if (type_of(property) && lw_element_says(property, "type", "class") &&
                !lw_types_define(map->types, type_of(property))) {
                return type_of(property);
            }
        }
    }
    /* Nearly every map has a hero, so our own name for it is no sign of a project. */
    const lw_kind *kind =
        owners->class ? lw_piece_kind(map->files.source->registry, lw_span_of(owners->class))
                      : NULL;
    bool is_our_hero = lw_kind_is_hero(kind) && strcmp(kind->name, owners->class) == 0;
    return map->types || map->is_ours || is_our_hero ? NULL : owners->class;
}

static lw_status get_property(const void *self, const char *name, lw_gather *gather) {
    const lw_owners *owners = self;
    lw_found_property found = lw_owners_find(owners, name);
    if (found.count) {
        return gather_value(owners, last_of(&found), found.type, gather);
    }
    lw_import *import = &owners->map->import;
    const char *class = unseen_class(owners);
    if (class && !import->mapping->project && !lw_setting_find(import->mapping->defaults, name)) {
        lw_import_note(import, NULL,
                       "%s, so any defaults of the class '%s' are not read; a mapping can say "
                       "'project: PATH' or 'project: none'",
                       owners->map->types ? "the Tiled project lacks a class"
                                          : "no Tiled project was found",
                       class);
    }
    return LW_NO;
}

static void list_properties(const void *self, char *fields, size_t size) {
    for (int i = 0; i < OWNERS; i++) {
        for (const lw_element *property = lw_element_first_property(owner_at(self, i)); property;
             property = property->next) {
            const char *name = lw_element_get(property, "name");
            if (name && strcmp(name, LW_REMEMBERED) != 0 && strcmp(name, "fill") != 0) {
                lw_fields_add(fields, size, lw_span_of(name));
            }
        }
    }
}

lw_thing lw_owners_thing(const lw_owners *owners, lw_cell cell) {
    return (lw_thing){
        .get = get_property,
        .list = list_properties,
        .self = owners,
        .cell = cell,
        .id = lw_element_get(owners->object, "id"),
        .is_undeclared = true,
        .has_collision =
            lw_element_child(lw_element_child(owners->tile, "objectgroup"), "object") != NULL};
}

static lw_status add_references(lw_tiled *map, const char *id, const lw_element *holder,
                                const char *path) {
    lw_import *import = &map->import;
    const char *name = strrchr(path, '.');
    const char *other = lw_element_value(holder);
    if (name && lw_element_says(holder, "type", "object") && *other && strcmp(other, "0") != 0 &&
        (lw_names_a_channel(import->source->registry, import->mapping, path + 1) ||
         lw_names_a_channel(import->source->registry, import->mapping, name + 1))) {
        return lw_references_add(&import->references, id, other, import->error);
    }
    for (const lw_element *child = holder->first; child; child = child->next) {
        const char *own = lw_element_get(child, "name");
        char inner[200];
        snprintf(inner, sizeof inner, "%s%s%s", path, own ? "." : "", own ? own : "");
        LW_TRY(add_references(map, id, child, inner));
    }
    return LW_OK;
}

lw_status lw_object_references(lw_tiled *map, const lw_element *object) {
    const char *id = lw_element_get(object, "id");
    const lw_element *all = lw_element_child(object, "properties");
    return id && all ? add_references(map, id, all, "") : LW_OK;
}

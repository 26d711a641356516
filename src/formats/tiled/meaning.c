/* What a tile or an object stands for. */
#include "map.h"

#include "types.h"

#include <stdio.h>
#include <string.h>

static const lw_element *find_owner(const lw_owners *owners, const char *name) {
    const lw_element *all[] = {owners->object, owners->template, owners->tile, owners->layer,
                               owners->class};
    for (size_t i = 0; i < LW_COUNT_OF(all); i++) {
        if (lw_element_find_property(all[i], name)) {
            return all[i];
        }
    }
    return NULL;
}

const char *lw_owners_value(const lw_owners *owners, const char *name) {
    const lw_element *owner = find_owner(owners, name);
    const char *word =
        lw_types_enum_name(owners->map->types, lw_element_find_property(owner, name));
    return word ? word : lw_element_property(owner, name);
}

/* Two objects that refer to each other are a pair, named by both. */
static void gather_link(const char *own, const char *other, lw_gather *gather) {
    bool own_first = strcmp(own, other) < 0;
    char pair[48];
    snprintf(pair, sizeof pair, "o%.20s_o%.20s", own_first ? own : other, own_first ? other : own);
    if (strcmp(other, "0") != 0) {
        lw_gather_text(gather, pair, NULL);
    }
}

static lw_status get_property(const void *self, const char *name, lw_gather *gather) {
    const lw_owners *owners = self;
    const lw_element *owner = find_owner(owners, name);
    const lw_element *property = lw_element_find_property(owner, name);
    const char *value = lw_element_property(owner, name);
    const char *word = lw_types_enum_name(owners->map->types, property);
    const char *type = lw_element_get(property, "type");
    const char *id = lw_element_get(owners->object, "id");
    if (!value) {
        return LW_NO;
    }
    if (id && type && strcmp(type, "object") == 0 && lw_gather_wants_cell(gather)) {
        gather_link(id, value, gather);
    } else {
        lw_gather_text(gather, word ? word : value, word ? value : NULL);
    }
    return LW_OK;
}

lw_thing lw_owners_thing(const lw_owners *owners) {
    return (lw_thing){
        .get = get_property, .self = owners, .cell = LW_NOWHERE, .loose = owners->map->mapping};
}

static const char *filled(const char *text, const char *otherwise) {
    return text && *text ? text : otherwise;
}

/* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
static const char *class_of(const lw_element *element) {
    return filled(lw_element_get(element, "type"), filled(lw_element_get(element, "class"), NULL));
}

/* A `kind` property, which wins over the class that stands beside it. */
static const char *kind_of(const lw_tiled *map, const lw_element *element) {
    return filled(lw_owners_value(&(lw_owners){map, .object = element}, "kind"), NULL);
}

/* Adds what the nearest owner that has a kind or a class is called, and returns that owner. */
static const lw_element *add_own_names(const lw_owners *owners, lw_names *names) {
    const lw_element *all[] = {owners->object, owners->template, owners->tile};
    for (size_t i = 0; i < LW_COUNT_OF(all); i++) {
        const char *kind = kind_of(owners->map, all[i]);
        if (kind || class_of(all[i])) {
            lw_names_add(names, kind ? kind : kind_of(owners->map, owners->class));
            lw_names_add(names, kind ? NULL : class_of(all[i]));
            return all[i];
        }
    }
    return NULL;
}

/* Leaves no names for an object that is only a note. A layer that gives the kind gives options. */
static void find_names(const lw_lineage *lineage, lw_owners *owners, lw_names *names) {
    const lw_tiled *map = owners->map;
    const lw_element *namer = add_own_names(owners, names);
    if (lineage->tileset && (!namer || namer == lineage->tile)) {
        snprintf(names->digits, sizeof names->digits, "%.40s#%lld", lineage->tileset->name,
                 (long long)((lineage->id & LW_TILE_BITS) - lineage->tileset->first_id));
        lw_names_add(names, names->digits);
    }
    if (namer || lw_names_known(&map->canvas, map->mapping, names)) {
        return;
    }
    const lw_element *named[] = {lineage->object, lineage->template, lineage->layer};
    for (size_t i = 0; i < LW_COUNT_OF(named); i++) {
        lw_names fallback = {0};
        const char *class = lw_element_get(named[i], "class");
        lw_names_add(&fallback, class);
        lw_names_add(&fallback, lw_element_get(named[i], "name"));
        if (lw_names_known(&map->canvas, map->mapping, &fallback)) {
            *names = fallback;
            owners->layer = named[i] == lineage->layer ? lineage->layer : NULL;
            owners->class = lw_types_class(map->types, class);
            return;
        }
    }
}

lw_status lw_lineage_stamp(lw_tiled *map, const lw_lineage *lineage, lw_stamp *stamp) {
    const char *class = filled(class_of(lineage->object),
                               filled(class_of(lineage->template), class_of(lineage->tile)));
    lw_owners owners = {map, lineage->object, lineage->template, lineage->tile,
                        .class = lw_types_class(map->types, class)};
    lw_names names = {0};
    *stamp = (lw_stamp){0};
    find_names(lineage, &owners, &names);
    if (!names.count) {
        return LW_OK;
    }
    lw_thing thing = lw_owners_thing(&owners);
    LW_TRY(lw_thing_stamp(&map->canvas, lw_rule_find(map->mapping, NULL, &names), &names, &thing,
                          stamp));
    return lw_canvas_turn(&map->canvas, lineage->id >> LW_FLIP_SHIFT, lineage->quarters, stamp);
}

lw_status lw_tile_stamp(lw_tiled *map, uint32_t id, const lw_element *layer, lw_stamp *stamp) {
    *stamp = (lw_stamp){0};
    if (!(id & LW_TILE_BITS)) {
        return LW_OK;
    }
    struct lw_cached_tile *cached = &map->cache[(id ^ id >> 22) % LW_CACHED_TILES];
    if (cached->id != id || cached->layer != layer) {
        lw_lineage lineage = {.id = id, .layer = layer};
        LW_TRY(lw_lineage_find_tile(map, map->tilesets, &lineage));
        LW_TRY(lw_lineage_stamp(map, &lineage, stamp));
        *cached = (struct lw_cached_tile){id, layer, *stamp};
    }
    *stamp = cached->stamp;
    return LW_OK;
}

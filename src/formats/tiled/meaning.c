/* What a tile or an object stands for. */
#include "formats/tiled/map.h"

#include "formats/mapping/kind_property.h"

#include <string.h>

static const char *filled(const char *text, const char *otherwise) {
    return text && *text ? text : otherwise;
}

/* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
static const char *class_attribute(const lw_element *element) {
    return filled(lw_element_get(element, "type"), NULL) && !lw_element_is(element, "map")
               ? "type"
               : "class";
}

const char *lw_tiled_class(const lw_element *element) {
    return filled(lw_element_get(element, class_attribute(element)), NULL);
}

/* Adds what the first of the mapping's "kind:" properties calls it, and its class if that has a
 * rule. */
static void add_mapped_names(const lw_tiled_origin *origin, lw_meaning *meaning, lw_names *names) {
    lw_owners owners = meaning->owners;
    const lw_mapping *mapping = owners.map->import.mapping;
    owners.layer = origin->layer;
    for (const lw_setting *kind = mapping->kinds; kind && !names->count; kind = kind->next) {
        const char *name = lw_kind_property_name(kind->name, lw_owners_value(&owners, kind->name));
        if (name) {
            lw_names class = {0};
            lw_names_add(&class, owners.class);
            lw_names_add(names, name);
            lw_names_add(names, lw_rule_find(mapping, NULL, &class) ? owners.class : NULL);
            bool is_own =
                lw_owners_value(&(lw_owners){owners.map, .object = owners.object}, kind->name);
            meaning->namer = is_own || !owners.tile ? owners.object : owners.tile;
            meaning->property = name == kind->name ? NULL : kind->name;
        }
    }
}

/* Adds what the nearest owner that has a class, or a `kind` property, which wins, is called. */
static void add_own_names(lw_meaning *meaning, lw_names *names) {
    const lw_owners *owners = &meaning->owners;
    const lw_element *all[] = {owners->object, owners->template, owners->tile};
    for (size_t i = 0; i < LW_COUNT_OF(all) && !meaning->namer; i++) {
        const char *kind =
            filled(lw_owners_value(&(lw_owners){owners->map, .object = all[i]}, "kind"), NULL);
        if (kind || lw_tiled_class(all[i])) {
            lw_names_add(
                names,
                kind ? kind
                     : lw_owners_value(&(lw_owners){owners->map, .class = owners->class}, "kind"));
            lw_names_add(names, kind ? NULL : lw_tiled_class(all[i]));
            meaning->namer = all[i];
            meaning->attribute = kind ? NULL : class_attribute(all[i]);
            meaning->property = kind ? "kind" : NULL;
        }
    }
}

/* Leaves no names for an object that is only a remark. A layer that gives the kind gives options.
 */
static void find_names(const lw_tiled_origin *origin, lw_meaning *meaning, lw_names *names) {
    const lw_import *import = &meaning->owners.map->import;
    add_mapped_names(origin, meaning, names);
    add_own_names(meaning, names);
    if (origin->tileset && (!meaning->namer || meaning->namer == origin->tile)) {
        lw_names_add_numbered(names, origin->tileset->name,
                              (origin->id & LW_TILE_BITS) - origin->tileset->first_id);
    }
    if (meaning->namer || lw_names_known(import, names) ||
        lw_element_child(origin->object, "text") || lw_element_child(origin->template, "text")) {
        return;
    }
    const lw_element *named[] = {origin->object, origin->template, origin->layer};
    for (size_t i = 0; i < LW_COUNT_OF(named); i++) {
        lw_names fallback = {0};
        const char *class = filled(lw_element_get(named[i], "class"), NULL);
        lw_names_add(&fallback, class);
        lw_names_add(&fallback, lw_element_get(named[i], "name"));
        if (lw_names_known(import, &fallback)) {
            *names = fallback;
            meaning->namer = named[i];
            meaning->attribute = "name";
            meaning->owners.layer = named[i] == origin->layer ? origin->layer : NULL;
            meaning->owners.class = class;
            return;
        }
    }
}

/* A rule for one tile, or for nothing, settles what it is. */
static lw_status note_doubts(lw_tiled *map, const lw_tiled_origin *origin,
                             const lw_meaning *meaning) {
    lw_import *import = &map->import;
    const lw_mapping_rule *rule = meaning->rule;
    if (map->is_ours || lw_rule_is_nothing(rule) || (rule && strchr(rule->name, '#'))) {
        return LW_OK;
    }
    lw_owners owners = meaning->owners;
    owners.layer = origin->layer;
    lw_thing thing = lw_owners_thing(&owners, origin->cell);
    const lw_piece *top = lw_stamp_top(meaning->stamp);
    if (thing.has_collision && top == import->ground) {
        long long number = (origin->id & LW_TILE_BITS) - origin->tileset->first_id;
        lw_import_note(import, NULL,
                       "a tile that is read as %s has a collision shape; a mapping can say "
                       "'%s#%lld = wall' or '... = %s'",
                       top->text, origin->tileset->name, number, top->text);
    }
    const char *name =
        meaning->property ? lw_owners_value(&owners, meaning->property) : owners.class;
    return import->mapping->has_kind_line || lw_element_child(origin->object, "text")
               ? LW_OK
               : lw_note_kind_property(import, &thing, lw_span_of(name ? name : ""), top);
}

lw_status lw_origin_meaning(lw_tiled *map, const lw_tiled_origin *origin, lw_meaning *meaning) {
    lw_import *import = &map->import;
    *meaning = (lw_meaning){.owners = {map, origin->object, origin->template, origin->tile,
                                       .class = filled(lw_tiled_class(origin->object),
                                                       filled(lw_tiled_class(origin->template),
                                                              lw_tiled_class(origin->tile)))},
                            .turn = lw_turn_of(origin->id >> LW_FLIP_SHIFT, origin->quarters)};
    lw_names names = {0};
    find_names(origin, meaning, &names);
    meaning->is_remark = !names.count;
    if (meaning->is_remark) {
        return note_doubts(map, origin, meaning);
    }
    lw_thing thing = lw_owners_thing(&meaning->owners, origin->cell);
    meaning->rule = lw_import_rule(import, NULL, &names);
    import->place = lw_element_get(origin->layer, "name");
    LW_TRY(lw_thing_stamp(import, meaning->rule, &names, &thing, &meaning->stamp));
    LW_TRY(note_doubts(map, origin, meaning));
    return lw_stamp_turn(import->draft, meaning->turn, &meaning->stamp, import->error);
}

/* A tile layer draws a tile at its own size, from the bottom left corner of its cell. */
static lw_status measure_tile(lw_tiled *map, const lw_tiled_origin *origin, lw_tile_meaning *tile) {
    const lw_piece *top = lw_stamp_top(tile->stamp);
    const lw_element *tileset = origin->tileset->element;
    lw_stretch stretch = map->import.mapping->stretch;
    if (!lw_piece_is(top, LW_TILE) || stretch == LW_STRETCH_ONE ||
        lw_element_says(tileset, "tilerendersize", "grid")) {
        return LW_OK;
    }
    double width = 0;
    double height = 0;
    LW_TRY(lw_tiled_number(map, tileset, "tilewidth", &width));
    LW_TRY(lw_tiled_number(map, tileset, "tileheight", &height));
    LW_TRY(lw_tiled_number(map, lw_element_child(origin->tile, "image"), "width", &width));
    LW_TRY(lw_tiled_number(map, lw_element_child(origin->tile, "image"), "height", &height));
    LW_TRY(lw_tiled_number(map, origin->tile, "imagewidth", &width));
    LW_TRY(lw_tiled_number(map, origin->tile, "imageheight", &height));
    int across = (int)LW_MAX(1, LW_MIN(width / map->tile_width + 0.25, LW_MAX_SIDE));
    int down = (int)LW_MAX(1, LW_MIN(height / map->tile_height + 0.25, LW_MAX_SIDE));
    if (stretch == LW_STRETCH_FILL) {
        tile->width = across;
        tile->height = down;
    } else if (across * down > 1 && origin->cell.x >= 0 && top != map->import.ground) {
        lw_import_note(&map->import, NULL,
                       "the tile '%s' at (%d, %d) is drawn %d by %d cells, and read as one; a "
                       "mapping can say 'stretched: fill' or 'stretched: one'",
                       top->text, origin->cell.x, origin->cell.y, across, down);
    }
    return LW_OK;
}

lw_status lw_tile_meaning_of(lw_tiled *map, uint32_t id, const lw_element *layer, lw_cell cell,
                             lw_tile_meaning *meaning) {
    lw_tile_meaning *cached = &map->cache[(id ^ id >> 22) % LW_CACHED_TILES];
    *meaning = (lw_tile_meaning){id, layer, .width = 1, .height = 1};
    if (!(id & LW_TILE_BITS)) {
        return LW_OK;
    }
    if (cached->id != id || cached->layer != layer) {
        lw_tiled_origin origin = {.id = id, .layer = layer, .cell = cell};
        lw_meaning whole;
        LW_TRY(lw_origin_find_tile(map, map->tilesets, &origin));
        LW_TRY(lw_origin_meaning(map, &origin, &whole));
        meaning->stamp = whole.stamp;
        LW_TRY(measure_tile(map, &origin, meaning));
        *cached = *meaning;
    }
    *meaning = *cached;
    return LW_OK;
}

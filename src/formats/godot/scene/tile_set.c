/* What a TileSet says of its tiles. */
#include "formats/godot/scene/tile_map.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FLIPS = LW_TILE_FLIP_H | LW_TILE_FLIP_V | LW_TILE_TRANSPOSE, MOST_DATA_LAYERS = 64 };

static const lw_variant *look_up(const lw_object *object, const char *format, ...) LW_PRINTF(2, 3);

static const lw_variant *look_up(const lw_object *object, const char *format, ...) {
    char name[96];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    return object->section ? lw_assigned(object->section->properties, lw_span_of(name)) : NULL;
}

static const char *text_of(const lw_variant *value) {
    return value && value->type == LW_VARIANT_STRING ? value->text : NULL;
}

static lw_status open_source(const lw_tile_map *map, const lw_variant *value, lw_object *source) {
    *source = (lw_object){0};
    lw_property holder = {map->tile_set, lw_span_of("sources"), .from = map->tile_set.tres->path};
    return lw_object_open(&holder, value, source);
}

const char *lw_tile_set_data_name(const lw_tile_map *map, int layer) {
    return layer < MOST_DATA_LAYERS
               ? text_of(look_up(&map->tile_set, "custom_data_layer_%d/name", layer))
               : NULL;
}

/* The number of a layer of custom data, or -1. */
static int custom_layer(const lw_tile_info *tile, const char *name) {
    for (int i = 0;; i++) {
        const char *own = lw_tile_set_data_name(tile->map, i);
        if (!own || strcmp(own, name) == 0) {
            return own ? i : -1;
        }
    }
}

static void add_label(lw_tile_info *tile, const char *name) {
    lw_names_add(&tile->names, name);
    tile->label = tile->label.size || !name ? tile->label : lw_span_of(name);
}

static lw_status add_custom_name(lw_tile_info *tile, const char *custom_data) {
    int layer = custom_layer(tile, custom_data);
    if (layer < 0) {
        return lw_fail(tile->map->node->object.project->files.error, LW_E_MISSING,
                       "its TileSet has no custom data named '%s'", custom_data);
    }
    const lw_variant *value = look_up(&tile->source, "%scustom_data_%d", tile->prefix, layer);
    if (value) {
        snprintf(tile->spelt[2], sizeof *tile->spelt, "%.*s", LW_SHOWN(value->source));
        add_label(tile, text_of(value) ? value->text : tile->spelt[2]);
    }
    return LW_OK;
}

static lw_status describe_new(lw_tile_info *tile, const char *custom_data) {
    const lw_object *set = &tile->map->tile_set;
    lw_tile_id id = tile->id;
    int alternative = id.alternative & ~FLIPS;
    snprintf(tile->prefix, sizeof tile->prefix, "%d:%d/%d/", id.x, id.y, alternative);
    const lw_variant *source = look_up(set, "sources/%d", id.source);
    LW_TRY(source ? open_source(tile->map, source, &tile->source) : LW_OK);
    const lw_variant *scene = look_up(&tile->source, "scenes/%d/scene", alternative);
    const char *path = scene ? lw_value_path(&(lw_property){.owner = tile->source}, scene) : NULL;
    if (path) {
        tile->label = lw_span_of(path);
        lw_names_add_path(&tile->names, path);
        return LW_OK;
    }
    if (alternative) {
        snprintf(tile->spelt[1], sizeof *tile->spelt, "%d(%d,%d)/%d", id.source, id.x, id.y,
                 alternative);
        lw_names_add(&tile->names, tile->spelt[1]);
    }
    lw_names_add(&tile->names, tile->spelt[0]);
    lw_names_add(&tile->names, strchr(tile->spelt[0], '('));
    LW_TRY(custom_data ? add_custom_name(tile, custom_data) : LW_OK);
    const lw_variant *terrains = look_up(&tile->source, "%sterrain_set", tile->prefix);
    const lw_variant *terrain = look_up(&tile->source, "%sterrain", tile->prefix);
    if (terrains && terrain) {
        add_label(tile, text_of(look_up(set, "terrain_set_%.*s/terrain_%.*s/name",
                                        LW_SHOWN(terrains->source), LW_SHOWN(terrain->source))));
    }
    tile->has_collision =
        look_up(&tile->source, "%sphysics_layer_0/polygon_0/points", tile->prefix) != NULL;
    return LW_OK;
}

static void describe_old(lw_tile_info *tile) {
    const lw_object *set = &tile->map->tile_set;
    const lw_variant *shapes = look_up(set, "%d/shapes", tile->id.source);
    const lw_variant *mode = look_up(set, "%d/tile_mode", tile->id.source);
    const char *name = text_of(look_up(set, "%d/name", tile->id.source));
    lw_names_add(&tile->names, tile->spelt[0]);
    /* The parts of an atlas may be different things; those of an autotile are one. */
    if (mode && lw_span_equals(mode->source, "2")) {
        tile->label = tile->names.items[0];
    }
    add_label(tile, name);
    tile->has_collision = shapes && shapes->type == LW_VARIANT_LIST && shapes->count;
}

lw_status lw_tile_describe(const lw_tile_map *map, lw_tile_id id, const char *custom_data,
                           lw_tile_info *tile) {
    *tile = (lw_tile_info){.map = map, .id = id};
    snprintf(tile->spelt[0], sizeof *tile->spelt, "%d(%d,%d)", id.source, id.x, id.y);
    if (map->is_godot3) {
        describe_old(tile);
    } else {
        LW_TRY(describe_new(tile, custom_data));
    }
    lw_names_add(&tile->names, tile->has_collision ? "collision" : NULL);
    lw_names_add_numbered(&tile->names, map->is_godot3 ? "tile" : "source", id.source);
    tile->label = tile->label.size ? tile->label : tile->names.items[0];
    return LW_OK;
}

lw_turn lw_tile_turn(const lw_tile_info *tile, const lw_mapping_rule *rule) {
    static const struct {
        const char *property;
        unsigned bit, flip;
    } flips[] = {{"flip_h", LW_TILE_FLIP_H, LW_FLIP_ACROSS},
                 {"flip_v", LW_TILE_FLIP_V, LW_FLIP_DOWN},
                 {"transpose", LW_TILE_TRANSPOSE, LW_FLIP_DIAGONAL}};
    bool is_flipped_copy = *tile->spelt[1] && !(rule && strcmp(rule->name, tile->spelt[1]) == 0);
    unsigned all = 0;
    for (size_t i = 0; i < LW_COUNT_OF(flips); i++) {
        const lw_variant *own = look_up(&tile->source, "%s%s", tile->prefix, flips[i].property);
        bool is_set = is_flipped_copy && own && lw_span_equals(own->source, "true");
        all |= is_set != ((tile->id.alternative & flips[i].bit) != 0) ? flips[i].flip : 0;
    }
    return lw_turn_of(all, 0);
}

static lw_status get_custom_data(const void *self, const char *property, lw_gather *gather) {
    const lw_tile_info *tile = self;
    char name[64];
    snprintf(name, sizeof name, "%scustom_data_%d", tile->prefix, custom_layer(tile, property));
    return look_up(&tile->source, "%s", name)
               ? lw_object_thing(&tile->source, gather->cell).get(&tile->source, name, gather)
               : LW_NO;
}

lw_thing lw_tile_thing(const lw_tile_info *tile, lw_cell cell) {
    return (lw_thing){.get = get_custom_data, .self = tile, .cell = cell, .is_undeclared = true};
}

/* Whether a name is `pattern`, in which each '#' is a number. */
static bool matches(lw_span name, const char *pattern, uint16_t *numbers) {
    for (; *pattern; pattern++) {
        size_t size = 0;
        while (*pattern == '#' && size < name.size && name.at[size] >= '0' &&
               name.at[size] <= '9') {
            size++;
        }
        int64_t number;
        if (size && lw_span_number((lw_span){name.at, size}, 0, UINT16_MAX, &number)) {
            *numbers++ = (uint16_t)number;
        } else if (name.size && *name.at == *pattern && *pattern != '#') {
            size = 1;
        } else {
            return false;
        }
        name = (lw_span){name.at + size, name.size - size};
    }
    return !name.size;
}

lw_status lw_tile_set_each(const lw_tile_map *map, lw_status (*visit)(void *user, lw_tile_id id),
                           void *user) {
    const lw_section *set = map->tile_set.section;
    for (const lw_assignment *entry = set ? set->properties : NULL; entry; entry = entry->next) {
        uint16_t id;
        lw_object source = {0};
        if (map->is_godot3) {
            LW_TRY(matches(entry->name, "#/name", &id) ? visit(user, (lw_tile_id){.source = id})
                                                       : LW_OK);
        } else if (matches(entry->name, "sources/#", &id)) {
            LW_TRY(open_source(map, &entry->value, &source));
        }
        for (const lw_assignment *tile = source.section ? source.section->properties : NULL; tile;
             tile = tile->next) {
            uint16_t at[3];
            if (matches(tile->name, "#:#/#", at)) {
                LW_TRY(visit(user, (lw_tile_id){id, at[0], at[1], at[2]}));
            } else if (matches(tile->name, "scenes/#/scene", at)) {
                LW_TRY(visit(user, (lw_tile_id){id, .alternative = at[0]}));
            }
        }
    }
    return LW_OK;
}

#include "formats/godot/scene/tile_map.h"

#include "base/base64.h"

#include <stdio.h>
#include <string.h>

enum { WORDS = 6, MOST_LAYERS = 256, NO_SOURCE = 0xffff, GODOT3_FLIPS = 0xe000 };

static bool has_layers(const lw_tscn_node *node) {
    return lw_tscn_node_is(node, "TileMap") && !lw_tres_is_godot3(node->object.tres);
}

int lw_tile_map_layer_count(const lw_tscn_node *node) {
    int count = lw_tscn_node_is(node, "TileMap TileMapLayer");
    for (const lw_object *part = &node->object; part && has_layers(node); part = part->base) {
        for (const lw_assignment *set = part->section ? part->section->properties : NULL; set;
             set = set->next) {
            lw_span layer;
            lw_span word;
            lw_span rest;
            int64_t index;
            if (lw_span_split(set->name, '/', &layer, &rest) &&
                lw_span_split(layer, '_', &word, &rest) && lw_span_equals(word, "layer") &&
                lw_span_number(rest, count, MOST_LAYERS, &index)) {
                count = (int)index + 1;
            }
        }
    }
    return count;
}

const char *lw_tile_map_layer_name(const lw_tscn_node *node, int index) {
    char name[32];
    snprintf(name, sizeof name, "layer_%d/name", index);
    const lw_variant *value = lw_tscn_node_value(node, name);
    return value && value->type == LW_VARIANT_STRING ? value->text : "";
}

static void name_data(const lw_tscn_node *node, int index, char name[32]) {
    if (has_layers(node)) {
        snprintf(name, 32, "layer_%d/tile_data", index);
    } else {
        snprintf(name, 32, "%s", lw_tscn_node_is(node, "TileMap") ? "tile_data" : "tile_map_data");
    }
}

bool lw_tile_map_has_tiles(const lw_tscn_node *node, int index) {
    char name[32];
    name_data(node, index, name);
    const lw_variant *data = lw_tscn_node_value(node, name);
    return data && data->type == LW_VARIANT_LIST && data->count > 2;
}

static bool is_in_bytes(const lw_tile_map *map) {
    return lw_tscn_node_is(map->node, "TileMapLayer");
}

static lw_status add_cell(lw_tile_map *map, const uint16_t words[WORDS]) {
    lw_error *error = map->node->object.project->files.error;
    lw_tile_id id = {words[2], words[3], words[4], words[5]};
    if (map->is_godot3) {
        id = (lw_tile_id){words[2], words[4], words[5], (words[3] & GODOT3_FLIPS) >> 1};
    }
    if (map->is_godot3 && words[3] & ~GODOT3_FLIPS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a tile's id is over %d", UINT16_MAX);
    }
    if (!LW_RESERVE(map->cells, map->capacity, map->count + 1)) {
        return lw_fail_memory(error);
    }
    map->cells[map->count++] =
        (lw_tile_cell){(int16_t)words[0], (int16_t)words[1], id, id.source == NO_SOURCE};
    return LW_OK;
}

/* Bytes start with two for their version, which is 0. */
static lw_status read_cells(lw_tile_map *map) {
    lw_error *error = map->node->object.project->files.error;
    const lw_variant *data = map->data.value;
    size_t width = is_in_bytes(map) ? 1 : 4;
    size_t skipped = is_in_bytes(map) && data->count ? 2 : 0;
    uint8_t bytes[WORDS * 2];
    size_t size = 0;
    bool is_sound = data->type == LW_VARIANT_LIST && data->count * width % sizeof bytes == skipped;
    for (const lw_variant *item = is_sound ? data->first : NULL; item; item = item->next) {
        int64_t number;
        if (item->type != LW_VARIANT_NUMBER || !lw_whole_number(item->number, &number) ||
            (skipped && number)) {
            is_sound = false;
            break;
        }
        for (size_t i = 0; !skipped && i < width; i++) {
            bytes[size++] = (uint8_t)((uint64_t)number >> 8 * i);
        }
        skipped -= skipped > 0;
        if (size == sizeof bytes) {
            uint16_t words[WORDS];
            for (size_t i = 0; i < WORDS; i++) {
                words[i] = (uint16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8);
            }
            LW_TRY(add_cell(map, words));
            size = 0;
        }
    }
    return is_sound ? LW_OK
                    : lw_fail(error, LW_E_BAD_VALUE,
                              "its '%.*s' is damaged, or in a format that is not known",
                              LW_SHOWN(map->data.name));
}

static lw_status open_tile_set(lw_tile_map *map) {
    lw_property set = lw_object_written(&map->node->object, lw_span_of("tile_set"));
    const char *path = set.value ? lw_value_path(&set, set.value) : NULL;
    const lw_tres *file = NULL;
    if (path && strstr(path, ".tres")) {
        LW_TRY(lw_project_resource(set.owner.project, set.from, path, &file));
    }
    if (file || (set.value && set.value->type == LW_VARIANT_INTERNAL)) {
        LW_TRY(lw_object_open(&set, set.value, &map->tile_set));
    }
    const lw_assignment *properties =
        map->tile_set.section ? map->tile_set.section->properties : NULL;
    const lw_variant *size = lw_assigned(properties, lw_span_of("tile_size"));
    const lw_variant *shape = lw_assigned(properties, lw_span_of("tile_shape"));
    if (map->is_godot3) {
        map->tile_size = lw_tscn_node_point(map->node, "cell_size", (lw_vector2){64, 64});
        shape = lw_tscn_node_value(map->node, "mode");
    } else if (map->tile_set.section) {
        bool is_given = size && size->type == LW_VARIANT_VECTOR;
        map->tile_size = is_given ? (lw_vector2){size->x, size->y} : (lw_vector2){16, 16};
    }
    return shape && !lw_span_equals(shape->source, "0")
               ? lw_fail(set.owner.project->files.error, LW_E_UNSUPPORTED,
                         "its tiles are isometric, offset or hexagonal; only squares are read")
               : LW_OK;
}

lw_status lw_tile_map_read(lw_tscn_node *node, int index, lw_tile_map *map) {
    lw_linked_files *files = &node->object.project->files;
    *map = (lw_tile_map){node, index, .is_godot3 = lw_tres_is_godot3(node->object.tres)};
    char *name = lw_arena_alloc(&files->arena, 32, 1);
    if (!name) {
        return lw_fail_memory(files->error);
    }
    name_data(node, index, name);
    map->data = lw_object_written(&node->object, lw_span_of(name));
    int format = map->is_godot3 ? 1 : 2;
    if (!is_in_bytes(map) && (map->data.value || lw_tscn_node_value(node, "tile_data")) &&
        lw_tscn_node_number(node, "format", 0) != format) {
        return lw_fail(files->error, LW_E_UNSUPPORTED,
                       "its tiles are in an old format; open the scene in Godot and save it");
    }
    LW_TRY(open_tile_set(map));
    return map->data.value ? read_cells(map) : LW_OK;
}

static void pack(const lw_tile_map *map, lw_buffer *bytes) {
    lw_buffer_add(bytes, "\0", is_in_bytes(map) ? 2 : 0);
    for (const lw_tile_cell *cell = map->cells; cell < map->cells + map->count; cell++) {
        lw_tile_id id = cell->id;
        if (map->is_godot3) {
            id = (lw_tile_id){id.source, (uint16_t)(id.alternative << 1), id.x, id.y};
        }
        uint16_t words[WORDS] = {(uint16_t)cell->x, (uint16_t)cell->y, id.source, id.x, id.y,
                                 id.alternative};
        for (size_t i = 0; !cell->is_erased && i < WORDS; i++) {
            lw_buffer_add(bytes, (uint8_t[]){(uint8_t)words[i], words[i] >> 8}, 2);
        }
    }
}

void lw_tile_map_write(const lw_tile_map *map, lw_buffer *out) {
    lw_buffer packed = {0};
    pack(map, &packed);
    const lw_variant *was = map->data.value;
    if (is_in_bytes(map) && was && was->spelling & LW_SPELT_BASE64) {
        lw_buffer_text(out, "PackedByteArray(\"");
        lw_base64_encode(packed.text, packed.size, out);
        lw_buffer_text(out, "\")");
    } else {
        size_t width = is_in_bytes(map) ? 1 : 4;
        lw_buffer_text(out, is_in_bytes(map) ? "PackedByteArray("
                            : map->is_godot3 ? "PoolIntArray( "
                                             : "PackedInt32Array(");
        for (size_t at = 0; at + width <= packed.size; at += width) {
            uint32_t number = 0;
            for (size_t i = 0; i < width; i++) {
                number |= (uint32_t)(uint8_t)packed.text[at + i] << 8 * i;
            }
            lw_buffer_format(out, "%s%d", at ? ", " : "", (int)(int32_t)number);
        }
        lw_buffer_text(out, map->is_godot3 ? " )" : ")");
    }
    out->failed |= packed.failed;
    lw_buffer_release(&packed);
}

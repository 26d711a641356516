#include "formats/tiled/map.h"

#include "formats/godot/syntax/variant.h"
#include "formats/tiled/syntax/layer_data.h"
#include "formats/tiled/types.h"

#include <stdlib.h>
#include <string.h>

typedef struct bounds {
    int64_t left, top, right, bottom;
} bounds;

lw_status lw_tiled_parse_number(lw_tiled *map, lw_span text, const lw_element *element,
                                const char *name, double *number) {
    /* Godot's numbers are spelt as Tiled's are. */
    lw_scanner in = {.at = text.at, .end = text.at + text.size, .arena = &map->files.arena};
    lw_variant value = {0};
    bool is_number = true;
    for (size_t i = 0; i < text.size; i++) {
        is_number &= strchr("0123456789+-.eE ", text.at[i]) != NULL;
    }
    is_number = is_number && lw_scan_variant(&in, &value) == LW_OK &&
                value.type == LW_VARIANT_NUMBER && !lw_scan_peek(&in) &&
                value.number >= INT32_MIN && value.number <= UINT32_MAX;
    *number = value.number;
    return is_number
               ? LW_OK
               : lw_fail_at(map->files.error, LW_E_BAD_VALUE, element->line, element->line > 0,
                            "'%s' should be a number, not '%.*s'", name, LW_SHOWN(text));
}

lw_status lw_tiled_number(lw_tiled *map, const lw_element *element, const char *name,
                          double *number) {
    const char *text = lw_element_get(element, name);
    return text ? lw_tiled_parse_number(map, lw_span_of(text), element, name, number) : LW_OK;
}

int64_t lw_tiled_floor(double position) {
    int64_t whole;
    return lw_whole_number(position, &whole) || position > 0 ? whole : whole - 1;
}

double lw_tiled_off_grid(double position) {
    double distance = position - (double)lw_tiled_floor(position + 0.5);
    return distance < 0 ? -distance : distance;
}

lw_status lw_tiled_count_cells(lw_tiled *map, int64_t width, int64_t height) {
    if (width < 0 || height < 0 || width > LW_MAX_SIDE || height > LW_MAX_SIDE) {
        return lw_fail(map->files.error, LW_E_TOO_LARGE,
                       "it is %lld by %lld cells; a side may be from 0 to %d", (long long)width,
                       (long long)height, LW_MAX_SIDE);
    }
    map->cell_count += (size_t)(width * height);
    return map->cell_count <= LW_MAX_LAYER_CELLS
               ? LW_OK
               : lw_fail(map->files.error, LW_E_TOO_LARGE,
                         "a map's layers may hold %u cells together", LW_MAX_LAYER_CELLS);
}

static lw_status read_chunk(lw_tiled *map, lw_tile_layer *layer, lw_element *holder) {
    static const char *const names[] = {"x", "y", "width", "height"};
    double box[4] = {0};
    for (size_t i = map->is_infinite ? 0 : 2; i < LW_COUNT_OF(names); i++) {
        LW_TRY(lw_tiled_number(map, map->is_infinite ? holder : layer->element, names[i], &box[i]));
    }
    LW_TRY(lw_tiled_count_cells(map, (int64_t)box[2], (int64_t)box[3]));
    size_t count = (size_t)(int)box[2] * (size_t)(int)box[3];
    lw_tiled_chunk *chunk = lw_arena_alloc(&map->files.arena, 1, sizeof *chunk);
    uint32_t *ids = lw_arena_alloc(&map->files.arena, count + 1, sizeof *ids);
    if (!chunk || !ids) {
        return lw_fail_memory(map->files.error);
    }
    *chunk = (lw_tiled_chunk){holder,
                              layer->x + lw_tiled_floor(box[0] + 0.5),
                              layer->y + lw_tiled_floor(box[1] + 0.5),
                              (int)box[2],
                              (int)box[3],
                              .ids = ids};
    *(layer->chunks ? &layer->last_used->next : &layer->chunks) = chunk;
    layer->last_used = chunk;
    return lw_layer_decode(holder, ids, count, map->files.error);
}

lw_status lw_tile_layer_unpack(lw_tiled *map, lw_tile_layer *layer) {
    lw_element *data = lw_element_child(layer->element, "data");
    lw_status status = data && !map->is_infinite ? read_chunk(map, layer, data) : LW_OK;
    for (lw_element *chunk = data && map->is_infinite ? data->first : NULL;
         status == LW_OK && chunk; chunk = chunk->next) {
        status = lw_element_is(chunk, "chunk") ? read_chunk(map, layer, chunk) : LW_OK;
    }

    if (status == LW_OK && data && !layer->chunks &&
        (lw_span_trim(lw_span_of(data->text ? data->text : "")).size ||
         json_array_size(json_object_get(data->json, "data")))) {
        status = lw_fail(map->files.error, LW_E_BAD_VALUE,
                         "the map is infinite, but this layer is not in chunks");
    }
    return lw_tiled_blame(map, status, layer->element);
}

static bool is_left_out(lw_tiled *map, const lw_element *layer) {
    const char *flag = lw_owners_value(
        &(lw_owners){map, layer, .class = lw_element_get(layer, "class")}, "loopwright");
    lw_names names = {0};
    lw_names_add(&names, lw_element_get(layer, "name"));
    return (lw_rule_is_nothing(lw_rule_find(map->import.mapping, NULL, &names)) &&
            lw_import_rule(&map->import, NULL, &names)) ||
           (flag && lw_span_is(lw_span_of(flag), "false"));
}

static lw_status add_tile_layer(lw_tiled *map, lw_element *element, double x, double y,
                                bool left_out) {
    if (!LW_RESERVE(map->layers, map->layer_capacity, map->layer_count + 1)) {
        return lw_fail_memory(map->files.error);
    }
    x /= map->tile_width;
    y /= map->tile_height;
    lw_tile_layer *layer = &map->layers[map->layer_count++];
    *layer = (lw_tile_layer){element, lw_tiled_floor(x + 0.5), lw_tiled_floor(y + 0.5),
                             .is_left_out = left_out};
    const char *name = lw_element_get(element, "name");
    if (!left_out && LW_MAX(lw_tiled_off_grid(x), lw_tiled_off_grid(y)) > 0.35) {
        lw_import_note(
            &map->import, NULL,
            "the layer '%s' is offset by part of a cell, and read as moved by (%lld, %lld)",
            name ? name : "", (long long)layer->x, (long long)layer->y);
    }
    return left_out ? LW_OK : lw_tile_layer_unpack(map, layer);
}

static bool is_layer(const lw_element *element) {
    return lw_element_is(element, "layer") || lw_element_is(element, "group") ||
           lw_element_is(element, "objectgroup");
}

static lw_status read_layers(lw_tiled *map, lw_element *parent, double left, double top,
                             bool in_left_out) {
    for (lw_element *child = parent->first; child; child = child->next) {
        if (!is_layer(child)) {
            continue;
        }
        bool left_out = is_left_out(map, child) || in_left_out;
        double x = 0;
        double y = 0;
        LW_TRY(lw_tiled_number(map, child, "offsetx", &x));
        LW_TRY(lw_tiled_number(map, child, "offsety", &y));
        if (lw_element_is(child, "layer")) {
            LW_TRY(add_tile_layer(map, child, left + x, top + y, left_out));
        } else if (lw_element_is(child, "group")) {
            LW_TRY(read_layers(map, child, left + x, top + y, left_out));
        } else if (!left_out) {
            LW_TRY(lw_objects_read(map, child, left + x, top + y));
        }
    }
    return LW_OK;
}

static lw_status read_references(lw_tiled *map, const lw_element *parent) {
    for (const lw_element *child = parent->first; child; child = child->next) {
        LW_TRY(lw_element_is(child, "object")                ? lw_object_references(map, child)
               : is_layer(child) && !is_left_out(map, child) ? read_references(map, child)
                                                             : LW_OK);
    }
    return LW_OK;
}

static void include(bounds *box, int64_t x, int64_t y) {
    *box = box->right > box->left ? (bounds){LW_MIN(box->left, x), LW_MIN(box->top, y),
                                             LW_MAX(box->right, x + 1), LW_MAX(box->bottom, y + 1)}
                                  : (bounds){x, y, x + 1, y + 1};
}

/* An infinite map is as large as what is on it. */
static lw_status measure(lw_tiled *map) {
    double width = 0;
    double height = 0;
    if (!map->is_infinite) {
        LW_TRY(lw_tiled_number(map, map->root, "width", &width));
        LW_TRY(lw_tiled_number(map, map->root, "height", &height));
        return lw_import_size(&map->import, (int64_t)width, (int64_t)height);
    }
    bounds box = {0};
    for (size_t i = 0; i < map->layer_count; i++) {
        for (const lw_tiled_chunk *chunk = map->layers[i].chunks; chunk; chunk = chunk->next) {
            for (int at = 0; at < chunk->width * chunk->height; at++) {
                if (chunk->ids[at] & LW_TILE_BITS) {
                    include(&box, chunk->x + at % chunk->width, chunk->y + at / chunk->width);
                }
            }
        }
    }
    for (size_t i = 0; i < map->object_count; i++) {
        const lw_placed *placed = &map->objects[i];
        include(&box, placed->x, placed->y);
        include(&box, placed->x + placed->width - 1, placed->y + placed->height - 1);
    }
    map->left = box.left;
    map->top = box.top;
    return lw_import_size(&map->import, box.right - box.left, box.bottom - box.top);
}

static lw_status paint_tile(lw_tiled *map, const lw_tile_layer *layer, uint32_t id, int64_t x,
                            int64_t y) {
    lw_tile_meaning tile;
    bool is_near = x >= 0 && y >= 0 && x <= INT16_MAX && y <= INT16_MAX;
    lw_status status = lw_tile_meaning_of(map, id, layer->element,
                                          is_near ? lw_cell_at((int)x, (int)y) : LW_NOWHERE, &tile);
    if (status != LW_OK) {
        return lw_explain(status, map->files.error, "(%lld, %lld)", (long long)x, (long long)y);
    }
    lw_paint_source source = {(int)(layer - map->layers), .covers = true};
    x -= map->left;
    y -= map->top;
    LW_TRY(lw_import_paint(&map->import, x, y, tile.stamp, source));
    LW_TRY(tile.width * tile.height > 1 ? lw_tiled_count_cells(map, tile.width, tile.height)
                                        : LW_OK);
    for (int at = 1; at < tile.width * tile.height; at++) {
        if (x + at % tile.width < map->import.width && y - at / tile.width >= 0) {
            LW_TRY(lw_import_paint(&map->import, x + at % tile.width, y - at / tile.width,
                                   tile.stamp, source));
        }
    }
    return LW_OK;
}

static lw_status paint_layer(lw_tiled *map, const lw_tile_layer *layer) {
    for (const lw_tiled_chunk *chunk = layer->is_left_out ? NULL : layer->chunks; chunk;
         chunk = chunk->next) {
        const uint32_t *id = chunk->ids;
        for (int64_t y = chunk->y; y < chunk->y + chunk->height; y++) {
            for (int64_t x = chunk->x; x < chunk->x + chunk->width; x++, id++) {
                LW_TRY(*id ? paint_tile(map, layer, *id, x, y) : LW_OK);
            }
        }
    }
    return LW_OK;
}

lw_status lw_tiled_paint(lw_tiled *map) {
    for (size_t i = 0; i < map->layer_count; i++) {
        LW_TRY(lw_tiled_blame(map, paint_layer(map, &map->layers[i]), map->layers[i].element));
    }
    /* Objects cover tiles, but none of them is above another. */
    lw_paint_source source = {(int)map->layer_count, .covers = true};
    for (size_t i = 0; i < map->object_count; i++) {
        const lw_placed *placed = &map->objects[i];
        for (int64_t at = 0; !placed->is_dropped && at < placed->width * placed->height; at++) {
            lw_status status =
                lw_placed_covers(placed, at)
                    ? lw_import_paint(&map->import, placed->x + at % placed->width - map->left,
                                      placed->y + at / placed->width - map->top, placed->stamp,
                                      source)
                    : LW_OK;
            LW_TRY(status == LW_OK ? LW_OK : lw_tiled_blame(map, status, placed->element));
        }
    }
    return LW_OK;
}

static lw_status read_frame(lw_tiled *map) {
    lw_error *error = map->files.error;
    if (!lw_element_is(map->root, "map")) {
        return lw_fail(error, LW_E_UNSUPPORTED, "this is a '%s', not a Tiled map", map->root->tag);
    }
    const char *orientation = lw_element_get(map->root, "orientation");
    if (orientation && strcmp(orientation, "orthogonal") != 0) {
        return lw_fail_at(error, LW_E_UNSUPPORTED, map->root->line, map->root->line > 0,
                          "the map's orientation is '%s'; only orthogonal maps can be levels",
                          orientation);
    }
    const char *infinite = lw_element_get(map->root, "infinite");
    map->is_infinite = infinite && (strcmp(infinite, "1") == 0 || strcmp(infinite, "true") == 0);
    LW_TRY(lw_tiled_number(map, map->root, "tilewidth", &map->tile_width));
    LW_TRY(lw_tiled_number(map, map->root, "tileheight", &map->tile_height));
    return map->tile_width >= 1 && map->tile_height >= 1
               ? LW_OK
               : lw_fail(error, LW_E_MISSING, "the map needs a 'tilewidth' and a 'tileheight'");
}

static lw_status read_header(lw_tiled *map) {
    const lw_mapping *mapping = lw_mapping_for_maps(map->files.source->mapping);
    const char *remembered =
        lw_element_value(lw_element_find_property(map->root, lw_span_of(LW_REMEMBERED)));
    map->is_ours = remembered != NULL;
    LW_TRY(lw_import_start(&map->import, mapping, remembered));
    LW_TRY(lw_types_read(&map->files, &map->tree, mapping->project, &map->types));
    for (const lw_element *type = map->types ? map->types->first : NULL; type; type = type->next) {
        lw_names names = {0};
        lw_names_add(&names, type->text);
        lw_import_rule(&map->import, NULL, &names);
    }
    lw_owners owners = {map, map->root, .class = lw_tiled_class(map->root)};
    lw_thing level = lw_owners_thing(&owners, LW_NOWHERE);
    LW_TRY(lw_thing_header(&map->import, &level));
    const char *fill = lw_owners_value(&owners, "fill");
    return lw_explain(fill && *fill ? lw_import_fill(&map->import, fill) : LW_OK, map->files.error,
                      "the property 'fill'");
}

static bool has_layer_named(const lw_tiled *map, const char *start) {
    for (size_t i = 0; i < map->layer_count; i++) {
        const char *name = lw_element_get(map->layers[i].element, "name");
        if (name && strchr(name, '_') &&
            lw_span_is((lw_span){name, LW_MIN(strlen(name), strlen(start))}, start)) {
            return true;
        }
    }
    return false;
}

static void finish_survey(const lw_tiled *map, lw_survey *survey) {
    const lw_import *import = &map->import;
    if (has_layer_named(map, "input") && has_layer_named(map, "output")) {
        survey->not_a_level = "it holds automapping rules";
    }
    for (int at = 0;
         import->fill == &lw_void_piece && !map->is_ours && at < import->width * import->height;
         at++) {
        survey->asks_fill |= !lw_import_painted(import, at % import->width, at / import->width,
                                                import->ground->layer);
    }
}

lw_status lw_tiled_open(lw_tiled *map, const lw_source *source, lw_survey *survey,
                        lw_error *error) {
    *map = (lw_tiled){.files = lw_linked_files_of(source, error),
                      .tree = {.arena = &map->files.arena},
                      .import = {.source = source, .survey = survey, .error = error}};
    LW_TRY(lw_source_text(source, &map->text, error));
    LW_TRY(lw_tree_parse(&map->tree, map->text, &map->root, error));
    lw_status status = read_frame(map);
    if (survey && status != LW_OK &&
        (!lw_element_is(map->root, "map") || lw_element_get(map->root, "tilewidth"))) {
        survey->not_a_level = "it is not an orthogonal map";
    }
    LW_TRY(status);
    LW_TRY(read_header(map));
    if (survey) {
        survey->has_hero |= map->is_ours; /* if it has lost its hero, that is a mistake to report */
    }
    LW_TRY(lw_tilesets_read(map, map->root, NULL, &map->tilesets));
    LW_TRY(read_references(map, map->root));
    LW_TRY(read_layers(map, map->root, 0, 0, false));
    LW_TRY(measure(map));
    LW_TRY(lw_tiled_paint(map));
    if (survey) {
        finish_survey(map, survey);
    }
    return lw_import_finish(&map->import);
}

void lw_tiled_release(lw_tiled *map) {
    lw_import_release(&map->import);
    lw_tree_release(&map->tree);
    lw_arena_release(&map->files.arena);
    free(map->layers);
    free(map->objects);
}

lw_status lw_tiled_read(const lw_source *source, lw_survey *survey, lw_draft **draft,
                        lw_error *error) {
    lw_tiled map;
    lw_status status =
        lw_linked_files_verdict(&map.files, lw_tiled_open(&map, source, survey, error));
    if (!survey) {
        *draft = status == LW_OK ? lw_import_take(&map.import) : NULL;
    }
    lw_tiled_release(&map);
    return status;
}

#include "map.h"

#include "formats/godot/syntax/variant.h"
#include "layer_data.h"
#include "types.h"

#include <stdlib.h>
#include <string.h>

typedef struct bounds {
    int64_t left, top, right, bottom;
} bounds;

lw_status lw_tiled_number(lw_tiled *map, const lw_element *element, const char *name,
                          double *number) {
    const char *text = lw_element_get(element, name);
    if (!text) {
        return LW_OK;
    }
    /* Godot's numbers are spelt as Tiled's are. */
    lw_scanner in = {.at = text, .end = text + strlen(text), .arena = &map->files.arena};
    lw_variant value = {0};
    bool is_number = text[strspn(text, "0123456789+-.eE ")] == 0 &&
                     lw_scan_variant(&in, &value) == LW_OK && value.type == LW_VARIANT_NUMBER &&
                     !lw_scan_peek(&in) && value.number >= INT32_MIN && value.number <= UINT32_MAX;
    *number = value.number;
    return is_number
               ? LW_OK
               : lw_fail_at(map->files.error, LW_E_BAD_VALUE, element->line, element->line > 0,
                            "'%s' should be a number, not '%.40s'", name, text);
}

int64_t lw_tiled_floor(double position) {
    int64_t whole;
    return lw_whole_number(position, &whole) || position > 0 ? whole : whole - 1;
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

static lw_status read_block(lw_tiled *map, lw_element *layer, lw_element *holder, double offset_x,
                            double offset_y) {
    static const char *const names[] = {"x", "y", "width", "height"};
    double box[4] = {0};
    bool is_chunk = lw_element_is(holder, "chunk");
    for (size_t i = is_chunk ? 0 : 2; i < LW_COUNT_OF(names); i++) {
        LW_TRY(lw_tiled_number(map, is_chunk ? holder : layer, names[i], &box[i]));
    }
    LW_TRY(lw_tiled_count_cells(map, (int64_t)box[2], (int64_t)box[3]));
    lw_block block = {layer,
                      holder,
                      lw_tiled_floor(box[0] + offset_x / map->tile_width + 0.5),
                      lw_tiled_floor(box[1] + offset_y / map->tile_height + 0.5),
                      .width = (int)box[2],
                      .height = (int)box[3]};
    size_t count = (size_t)block.width * (size_t)block.height;
    block.ids = lw_arena_alloc(&map->files.arena, count + 1, sizeof *block.ids);
    if (!block.ids || !LW_RESERVE(map->blocks, map->block_capacity, map->block_count + 1)) {
        return lw_fail_memory(map->files.error);
    }
    map->blocks[map->block_count++] = block;
    return lw_layer_decode(holder, block.ids, count, map->files.error);
}

static bool is_left_out(const lw_tiled *map, const lw_element *layer) {
    const lw_element *class = lw_types_class(map->types, lw_element_get(layer, "class"));
    const char *flag = lw_owners_value(&(lw_owners){map, layer, .class = class}, "loopwright");
    lw_names names = {0};
    lw_names_add(&names, lw_element_get(layer, "name"));
    return (flag && lw_span_is(lw_span_of(flag), "false")) ||
           lw_rule_is_nothing(lw_rule_find(map->mapping, NULL, &names));
}

/* Names the layer or object, since JSON has no lines to point at. */
static lw_status blame(const lw_tiled *map, lw_status status, const lw_element *element) {
    bool is_object = lw_element_is(element, "object");
    const char *name = lw_element_get(element, is_object ? "id" : "name");
    if (name) {
        status = lw_explain(status, map->files.error, is_object ? "object %s" : "layer '%s'", name);
    }
    return lw_locate(status, map->files.error, element->line, 1);
}

static lw_status read_tile_layer(lw_tiled *map, lw_element *layer, double x, double y) {
    lw_element *data = lw_element_child(layer, "data");
    if (data && !map->is_infinite) {
        return read_block(map, layer, data, x, y);
    }
    for (lw_element *chunk = data ? data->first : NULL; chunk; chunk = chunk->next) {
        LW_TRY(lw_element_is(chunk, "chunk") ? read_block(map, layer, chunk, x, y) : LW_OK);
    }
    return LW_OK;
}

static lw_status read_layers(lw_tiled *map, lw_element *parent, double left, double top) {
    for (lw_element *child = parent->first; child; child = child->next) {
        bool is_tiles = lw_element_is(child, "layer");
        if (lw_element_is(child, "object")) {
            LW_TRY(blame(map, lw_object_read(map, child, left, top), child));
        } else if ((is_tiles || lw_element_is(child, "group") ||
                    lw_element_is(child, "objectgroup")) &&
                   !is_left_out(map, child)) {
            double x = 0;
            double y = 0;
            LW_TRY(lw_tiled_number(map, child, "offsetx", &x));
            LW_TRY(lw_tiled_number(map, child, "offsety", &y));
            LW_TRY(is_tiles ? blame(map, read_tile_layer(map, child, left + x, top + y), child)
                            : read_layers(map, child, left + x, top + y));
        }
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
        return lw_canvas_size(&map->canvas, (int64_t)width, (int64_t)height);
    }
    bounds box = {0};
    for (size_t i = 0; i < map->block_count; i++) {
        const lw_block *block = &map->blocks[i];
        for (int at = 0; at < block->width * block->height; at++) {
            if (block->ids[at] & LW_TILE_BITS) {
                include(&box, block->x + at % block->width, block->y + at / block->width);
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
    return lw_canvas_size(&map->canvas, box.right - box.left, box.bottom - box.top);
}

static lw_status paint_block(lw_tiled *map, const lw_block *block) {
    const uint32_t *id = block->ids;
    for (int64_t y = block->y; y < block->y + block->height; y++) {
        for (int64_t x = block->x; x < block->x + block->width; x++, id++) {
            lw_stamp stamp;
            lw_status status = lw_tile_stamp(map, *id, block->layer, &stamp);
            if (status != LW_OK) {
                return lw_explain(status, map->files.error, "(%lld, %lld)", (long long)x,
                                  (long long)y);
            }
            LW_TRY(lw_canvas_paint(&map->canvas, x - map->left, y - map->top, stamp));
        }
    }
    return LW_OK;
}

lw_status lw_tiled_paint(lw_tiled *map) {
    for (size_t i = 0; i < map->block_count; i++) {
        LW_TRY(blame(map, paint_block(map, &map->blocks[i]), map->blocks[i].layer));
    }
    for (size_t i = 0; i < map->object_count; i++) {
        const lw_placed *placed = &map->objects[i];
        for (int64_t at = 0; !placed->is_dropped && at < placed->width * placed->height; at++) {
            lw_status status =
                lw_canvas_paint(&map->canvas, placed->x + at % placed->width - map->left,
                                placed->y + at / placed->width - map->top, placed->stamp);
            LW_TRY(status == LW_OK ? LW_OK : blame(map, status, placed->element));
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
    lw_canvas *canvas = &map->canvas;
    LW_TRY(lw_canvas_start(canvas, map->files.source->registry,
                           lw_element_property(map->root, LW_REMEMBERED)));
    lw_owners owners = {map, map->root,
                        .class = lw_types_class(map->types, lw_element_get(map->root, "class"))};
    lw_thing level = lw_owners_thing(&owners);
    LW_TRY(lw_thing_header(canvas, map->mapping, &level, true));
    const char *fill = lw_owners_value(&owners, "fill");
    lw_stamp stamp = {.tile = canvas->fill};
    LW_TRY(fill && *fill ? lw_canvas_piece(canvas, fill, &stamp) : LW_OK);
    canvas->fill = stamp.tile;
    return LW_OK;
}

lw_status lw_tiled_open(lw_tiled *map, const lw_source *source, bool probing, lw_error *error) {
    *map = (lw_tiled){.files = lw_neighbours_of(source, error),
                      .tree = {.arena = &map->files.arena},
                      .mapping = lw_mapping_for_maps(source->mapping),
                      .canvas = {.error = error, .probing = probing}};
    lw_span text;
    LW_TRY(lw_source_text(source, &text, error));
    LW_TRY(lw_tree_parse(&map->tree, text, &map->root, error));
    LW_TRY(read_frame(map));
    LW_TRY(lw_types_read(&map->files, &map->tree, &map->types));
    LW_TRY(read_header(map));
    LW_TRY(lw_tilesets_read(map, map->root, NULL, &map->tilesets));
    LW_TRY(read_layers(map, map->root, 0, 0));
    LW_TRY(measure(map));
    LW_TRY(lw_tiled_paint(map));
    return probing ? LW_OK : lw_canvas_finish(&map->canvas);
}

void lw_tiled_release(lw_tiled *map) {
    lw_canvas_release(&map->canvas);
    lw_tree_release(&map->tree);
    lw_arena_release(&map->files.arena);
    free(map->blocks);
    free(map->objects);
}

lw_status lw_tiled_read(const lw_source *source, lw_draft **draft, lw_error *error) {
    lw_tiled map;
    lw_status status = lw_neighbours_verdict(&map.files, lw_tiled_open(&map, source, false, error));
    *draft = status == LW_OK ? lw_canvas_take(&map.canvas) : NULL;
    lw_tiled_release(&map);
    return status;
}

bool lw_tiled_is_level(const lw_source *source) {
    lw_tiled map;
    lw_error error = {0};
    lw_status status = lw_tiled_open(&map, source, true, &error);
    bool is_level = lw_element_property(map.root, LW_REMEMBERED) ||
                    (status == LW_OK ? map.canvas.has_player : error.code != LW_E_UNSUPPORTED);
    lw_tiled_release(&map);
    return is_level;
}

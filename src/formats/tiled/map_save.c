#include "map_save.h"

#include "formats/mapping/keys.h"
#include "formats/mapping/saving.h"
#include "layer_data.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BRUSHES = 4096 };

static const char BLANK_XML[] =
    "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"0\" "
    "height=\"0\" tilewidth=\"0\" tileheight=\"0\" infinite=\"0\" backgroundcolor=\"#14111f\" "
    "nextlayerid=\"1\" nextobjectid=\"1\"/>";
static const char BLANK_JSON[] =
    "{\"type\": \"map\", \"version\": \"1.8\", \"orientation\": \"orthogonal\", "
    "\"renderorder\": \"right-down\", \"width\": 0, \"height\": 0, \"infinite\": false, "
    "\"backgroundcolor\": \"#14111f\", \"nextlayerid\": 1, \"nextobjectid\": 1}";

/* A map of no size with our tileset and an empty layer, to save into. */
static lw_status write_blank(const lw_registry *registry, bool as_json, lw_buffer *text,
                             lw_error *error) {
    lw_arena arena = {0};
    lw_tree tree = {.arena = &arena};
    lw_element *map;
    lw_status status =
        lw_tree_parse(&tree, lw_span_of(as_json ? BLANK_JSON : BLANK_XML), &map, error);
    if (status == LW_OK) {
        lw_element_set_number(&tree, map, "tilewidth", LW_TILESET_CELL);
        lw_element_set_number(&tree, map, "tileheight", LW_TILESET_CELL);
        lw_element_set_property(&tree, map, LW_REMEMBERED, "map:\n");
        status = lw_tileset_add(&tree, map, registry, error);
    }
    if (status == LW_OK) {
        lw_element *layer = lw_tiled_add_layer(&tree, map, "layer", "Tiles");
        lw_element_set_number(&tree, layer, "width", 0);
        lw_element_set_number(&tree, layer, "height", 0);
        lw_element_set(&tree, lw_element_add(&tree, layer, "data"), "encoding", "csv");
        status = lw_tree_write(&tree, map, text, error);
    }
    lw_tree_release(&tree);
    lw_arena_release(&arena);
    return status;
}

static const lw_brush *find_brush(const lw_tiled_save *save, lw_stamp stamp) {
    for (size_t i = 0; i < save->brush_count; i++) {
        if (lw_same_stamp(save->brushes[i].stamp, stamp)) {
            return &save->brushes[i];
        }
    }
    return NULL;
}

static lw_status add_brush(lw_tiled_save *save, lw_brush brush) {
    if ((!brush.stamp.tile && !brush.stamp.actor) || save->brush_count == MOST_BRUSHES ||
        find_brush(save, brush.stamp)) {
        return LW_OK;
    }
    if (!LW_RESERVE(save->brushes, save->brush_capacity, save->brush_count + 1)) {
        return lw_fail_memory(save->map.files.error);
    }
    save->brushes[save->brush_count++] = brush;
    return LW_OK;
}

/* A tile that stands for nothing that we know is no brush, and no mistake either. */
static lw_status offer_tile(lw_tiled_save *save, int64_t id) {
    lw_brush brush = {.id = (uint32_t)id};
    lw_status status = lw_tile_stamp(&save->map, brush.id, NULL, &brush.stamp);
    return status == LW_OK ? add_brush(save, brush) : status == LW_STOPPED ? status : LW_OK;
}

static lw_status offer_tilesets(lw_tiled_save *save) {
    const lw_mapping *mapping = save->map.mapping;
    for (const lw_tiles *tiles = save->map.tilesets; tiles; tiles = tiles->next) {
        for (size_t i = 0; i < tiles->count; i++) {
            LW_TRY(offer_tile(save, tiles->first_id + tiles->described[i].id));
        }
        for (const lw_rule *rule = mapping ? mapping->rules : NULL; rule; rule = rule->next) {
            lw_span name;
            lw_span number;
            int64_t id;
            if (lw_span_split(lw_span_of(rule->name), '#', &name, &number) &&
                lw_span_is(name, tiles->name) && lw_span_number(number, 0, LW_TILE_BITS, &id)) {
                LW_TRY(offer_tile(save, tiles->first_id + id));
            }
        }
    }
    return LW_OK;
}

static bool keeps(const lw_tiled_save *save, int64_t x, int64_t y, lw_stamp stamp) {
    const lw_tiled *map = &save->map;
    return lw_canvas_keeps(&map->canvas, save->target,
                           lw_cell_at((int)(x - map->left), (int)(y - map->top)), stamp);
}

/* Rubs out the tiles that no longer fit. Ground stays under a new tile, which will cover it. */
static lw_status clear_block(lw_tiled_save *save, lw_block *block) {
    lw_tiled *map = &save->map;
    uint32_t last = 0;
    for (int at = 0; at < block->width * block->height; at++) {
        int64_t x = block->x + at % block->width;
        int64_t y = block->y + at / block->width;
        lw_brush brush = {.id = block->ids[at], .layer = block->layer};
        LW_TRY(lw_tile_stamp(map, brush.id, block->layer, &brush.stamp));
        LW_TRY(brush.id == last ? LW_OK : add_brush(save, brush));
        last = brush.id;
        bool is_ground =
            brush.stamp.tile == map->canvas.floor && !brush.stamp.actor &&
            lw_draft_tile(save->target, lw_cell_at((int)(x - map->left), (int)(y - map->top)));
        if (!is_ground && !keeps(save, x, y, brush.stamp)) {
            block->ids[at] = 0;
            block->has_changed = true;
        }
    }
    return LW_OK;
}

static lw_status resize(lw_tiled *map, int width, int height) {
    lw_element_set_number(&map->tree, map->root, "width", width);
    lw_element_set_number(&map->tree, map->root, "height", height);
    for (size_t i = 0; i < map->block_count; i++) {
        lw_block *block = &map->blocks[i];
        uint32_t *ids = lw_arena_alloc(&map->files.arena, (size_t)width * height + 1, sizeof *ids);
        if (!ids) {
            return lw_fail_memory(map->files.error);
        }
        for (int y = 0; y < LW_MIN(height, block->height); y++) {
            memcpy(ids + y * width, block->ids + y * block->width,
                   (size_t)LW_MIN(width, block->width) * sizeof *ids);
        }
        *block =
            (lw_block){block->layer, block->holder, block->x, block->y, width, height, ids, true};
        lw_element_set_number(&map->tree, block->layer, "width", width);
        lw_element_set_number(&map->tree, block->layer, "height", height);
    }
    return LW_OK;
}

static uint32_t *slot_at(const lw_tiled *map, const lw_block *block, lw_cell cell) {
    int64_t x = cell.x + map->left - block->x;
    int64_t y = cell.y + map->top - block->y;
    return x >= 0 && y >= 0 && x < block->width && y < block->height
               ? &block->ids[y * block->width + x]
               : NULL;
}

/* Paints on the brush's own layer; with none, over the floor. LW_NO if there is no room. */
static lw_status paint(lw_tiled_save *save, const lw_brush *brush, lw_cell cell) {
    lw_tiled *map = &save->map;
    lw_block *chosen = NULL;
    for (size_t i = 0; i < map->block_count; i++) {
        lw_block *block = &map->blocks[i];
        const uint32_t *slot = slot_at(map, block, cell);
        lw_stamp there = {0};
        LW_TRY(slot ? lw_tile_stamp(map, *slot, block->layer, &there) : LW_OK);
        bool is_home = block->layer == brush->layer;
        bool has_room =
            slot &&
            (!*slot || (there.tile == map->canvas.floor && !there.actor && brush->stamp.tile));
        if (has_room && (brush->layer ? is_home : !chosen || there.tile)) {
            chosen = block;
        }
    }
    if (!chosen) {
        return LW_NO;
    }
    for (lw_block *block = chosen; block < map->blocks + map->block_count; block++) {
        uint32_t *slot = slot_at(map, block, cell);
        lw_stamp there = {0};
        LW_TRY(slot ? lw_tile_stamp(map, *slot, block->layer, &there) : LW_OK);
        if (block == chosen || (there.tile && !there.actor && brush->stamp.tile)) {
            *slot = block == chosen ? brush->id : 0;
            block->has_changed = true;
        }
    }
    return LW_OK;
}

static lw_status place(lw_tiled_save *save, lw_stamp stamp, lw_cell cell) {
    if ((!stamp.tile && !stamp.actor) || lw_object_move(save, stamp, cell)) {
        return LW_OK;
    }
    const lw_brush *brush = find_brush(save, stamp);
    lw_status status = brush && (stamp.tile || brush->layer) ? paint(save, brush, cell) : LW_NO;
    return status == LW_NO ? lw_object_add(save, stamp, cell) : status;
}

static lw_status complete_cell(lw_tiled_save *save, lw_cell cell) {
    const lw_canvas *canvas = &save->map.canvas;
    lw_stamp lacks = lw_canvas_lacks(canvas, save->target, cell);
    /* An actor implies floor, but moving it in Tiled should not leave a hole. */
    if (lacks.actor && !lacks.tile && canvas->fill == &lw_void_piece &&
        !canvas->cells[cell.y * canvas->width + cell.x].tile) {
        lacks.tile = canvas->floor;
    }
    LW_TRY(place(save, (lw_stamp){.tile = lacks.tile}, cell));
    return place(save, (lw_stamp){.actor = lacks.actor}, cell);
}

static lw_status drop_misfits(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    for (size_t i = 0; i < map->block_count; i++) {
        LW_TRY(clear_block(save, &map->blocks[i]));
    }
    for (size_t i = 0; i < map->object_count; i++) {
        lw_placed *placed = &map->objects[i];
        for (int64_t at = 0; at < placed->width * placed->height; at++) {
            placed->is_dropped |= !keeps(save, placed->x + at % placed->width,
                                         placed->y + at / placed->width, placed->stamp);
        }
    }
    return LW_OK;
}

static lw_status write_map(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    int width = lw_draft_width(save->target);
    int height = lw_draft_height(save->target);
    LW_TRY(drop_misfits(save));
    LW_TRY(offer_tilesets(save));
    if (!map->is_infinite && (width != map->canvas.width || height != map->canvas.height)) {
        LW_TRY(resize(map, width, height));
    }
    LW_TRY(lw_canvas_size(&map->canvas, width, height));
    LW_TRY(lw_tiled_paint(map));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            LW_TRY(complete_cell(save, lw_cell_at(x, y)));
        }
    }
    for (size_t i = 0; i < map->block_count; i++) {
        const lw_block *block = &map->blocks[i];
        if (block->has_changed) {
            lw_layer_encode(&map->tree, block->holder, block->ids, block->width, block->height);
        }
    }
    for (size_t i = 0; i < map->object_count; i++) {
        if (map->objects[i].is_dropped) {
            lw_element_remove(map->objects[i].element);
        }
    }
    return LW_OK;
}

static lw_status write_header(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    for (int i = 0; lw_key_at(i); i++) {
        const char *key = lw_key_at(i);
        const lw_slot *mapped = lw_setting_find(map->mapping ? map->mapping->keys : NULL, key);
        lw_slot slot = mapped ? *mapped : (lw_slot){.property = key};
        char *values = lw_key_values(save->target, key);
        if (values && slot.property && !lw_key_holds(map->canvas.draft, key, values)) {
            lw_element_set_property(&map->tree, map->root, slot.property,
                                    lw_slot_theirs(&slot, lw_span_of(values)).at);
        }
        map->tree.failed |= !values;
        free(values);
    }
    char *text = lw_draft_write(save->target);
    if (!text) {
        return lw_fail_memory(map->files.error);
    }
    /* Someone else's map gets this property only when there are comments to keep. */
    if (lw_element_property(map->root, LW_REMEMBERED) || *text == ';' || strstr(text, "\n;")) {
        lw_element_set_property(&map->tree, map->root, LW_REMEMBERED, text);
    }
    free(text);
    return LW_OK;
}

static lw_status write_text(lw_tiled_save *save, const lw_source *source, const lw_draft *draft,
                            lw_buffer *text, lw_error *error) {
    LW_TRY(lw_tiled_open(&save->map, source, false, error));
    LW_TRY(lw_restore_margins(draft, save->map.canvas.draft, &save->target, error));
    LW_TRY(write_header(save));
    LW_TRY(write_map(save));
    return lw_tree_write(&save->map.tree, save->map.root, text, error);
}

lw_status lw_tiled_write(const lw_source *previous, bool as_json, const lw_draft *draft,
                         char **text, lw_error *error) {
    lw_source source = *previous;
    lw_buffer blank = {0};
    lw_buffer written = {0};
    lw_tiled_save save = {0};
    lw_status status = LW_OK;
    if (!lw_source_starts(previous, as_json ? "{" : "<")) {
        status = write_blank(source.registry, as_json, &blank, error);
        source.bytes = blank.text;
        source.size = blank.size;
    }
    status = status == LW_OK ? write_text(&save, &source, draft, &written, error) : status;
    status = lw_neighbours_verdict(&save.map.files, status);
    lw_tiled_release(&save.map);
    free(save.brushes);
    if (status == LW_OK) {
        status = lw_check_saved(lw_tiled_read, &source, &written, save.target, text, error);
    }
    lw_draft_destroy(save.target);
    lw_buffer_release(&written);
    lw_buffer_release(&blank);
    return status;
}

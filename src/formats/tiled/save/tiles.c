/* Saves the pieces that are tiles, with the tile and on the layer that the map has them with. */
#include "formats/tiled/save/save.h"

#include "formats/tiled/syntax/layer_data.h"

#include <string.h>

enum { MOST_BRUSHES = 4096, CHUNK_SIDE = 16 };

/* A tile that stands for nothing that we know is no brush, and no mistake either. */
static lw_status stamp_of(lw_tiled *map, uint32_t id, const lw_tile_layer *layer, lw_stamp *stamp) {
    lw_tile_meaning tile;
    lw_status status =
        lw_tile_meaning_of(map, id, layer ? layer->element : NULL, LW_NOWHERE, &tile);
    *stamp = status == LW_OK ? tile.stamp : (lw_stamp){0};
    return status == LW_STOPPED ? status : LW_OK;
}

static lw_status offer(lw_tiled_save *save, uint32_t id, lw_tile_layer *layer, size_t uses) {
    lw_brush brush = {id, .layer = layer, .uses = uses};
    LW_TRY(stamp_of(&save->map, id, layer, &brush.stamp));
    for (size_t i = 0; brush.stamp.count && i < save->brush_count; i++) {
        lw_brush *known = &save->brushes[i];
        if (layer ? known->id == id && known->layer == layer
                  : !known->layer && lw_same_stamp(known->stamp, brush.stamp)) {
            known->uses += uses;
            return LW_OK;
        }
    }
    if (!brush.stamp.count || save->brush_count == MOST_BRUSHES) {
        return LW_OK;
    }
    if (!LW_RESERVE(save->brushes, save->brush_capacity, save->brush_count + 1)) {
        return lw_fail_memory(save->map.files.error);
    }
    save->brushes[save->brush_count++] = brush;
    return LW_OK;
}

static lw_status offer_layer(lw_tiled_save *save, lw_tile_layer *layer) {
    for (const lw_tiled_chunk *chunk = layer->chunks; chunk; chunk = chunk->next) {
        for (int at = 0, end = 0; at < chunk->width * chunk->height; at = end) {
            while (end < chunk->width * chunk->height && chunk->ids[end] == chunk->ids[at]) {
                end++;
            }
            LW_TRY(offer(save, chunk->ids[at], layer, (size_t)(end - at)));
        }
    }
    return LW_OK;
}

lw_status lw_brushes_find(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    for (size_t i = 0; i < map->layer_count; i++) {
        LW_TRY(offer_layer(save, &map->layers[i]));
    }
    for (const lw_map_tileset *tiles = map->tilesets; tiles; tiles = tiles->next) {
        for (size_t i = 0; i < tiles->count; i++) {
            LW_TRY(offer(save, (uint32_t)(tiles->first_id + tiles->described[i].id), NULL, 0));
        }
        for (const lw_mapping_rule *rule = map->import.mapping->rules; rule; rule = rule->next) {
            lw_span name;
            int64_t id;
            if (lw_numbered_name(lw_span_of(rule->name), &name, &id, &(int64_t){0}) &&
                lw_span_is(name, tiles->name)) {
                LW_TRY(offer(save, (uint32_t)(tiles->first_id + id), NULL, 0));
            }
        }
    }
    /* A tileset often has an arrow that points one way only. */
    for (size_t i = 0, count = save->brush_count; i < count; i++) {
        for (uint32_t flips = 1; flips < LW_FLIP_COMBINATIONS; flips++) {
            uint32_t id = (save->brushes[i].id & LW_TILE_BITS) | flips << LW_FLIP_SHIFT;
            LW_TRY(lw_stamp_top(save->brushes[i].stamp)->option[0] ? offer(save, id, NULL, 0)
                                                                   : LW_OK);
        }
    }
    return LW_OK;
}

const lw_brush *lw_nearest_brush(const lw_tiled_save *save, const lw_piece *piece) {
    const lw_brush *best = NULL;
    int best_score = -1;
    for (const lw_brush *brush = save->brushes; brush && brush < save->brushes + save->brush_count;
         brush++) {
        const lw_piece *other = lw_stamp_top(brush->stamp);
        if (other->kind != piece->kind || brush->stamp.count > 1 || brush->id > LW_TILE_BITS) {
            continue;
        }
        int score = 0;
        for (int option = 0; option < LW_MAX_OPTIONS && piece->option[option]; option++) {
            score += strcmp(piece->option[option], other->option[option]) == 0;
        }
        best = score > best_score ? brush : best;
        best_score = LW_MAX(score, best_score);
    }
    return best;
}

static void rub_out(lw_tiled_save *save, const lw_tile_layer *layer, lw_tiled_chunk *chunk,
                    int at) {
    for (size_t i = 0; i < save->brush_count && save->brushes[i].layer; i++) {
        lw_brush *brush = &save->brushes[i];
        brush->rubbed_out += brush->id == chunk->ids[at] && brush->layer == layer;
    }
    chunk->ids[at] = 0;
    chunk->has_changed = true;
}

lw_status lw_tiles_clear_misfits(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    for (size_t i = 0; i < map->layer_count; i++) {
        lw_tile_layer *layer = &map->layers[i];
        for (lw_tiled_chunk *chunk = layer->is_left_out ? NULL : layer->chunks; chunk;
             chunk = chunk->next) {
            for (int at = 0; at < chunk->width * chunk->height; at++) {
                lw_stamp stamp;
                LW_TRY(stamp_of(map, chunk->ids[at], layer, &stamp));
                if (!lw_save_keeps(save,
                                   lw_save_cell(save, chunk->x + at % chunk->width,
                                                chunk->y + at / chunk->width),
                                   stamp)) {
                    rub_out(save, layer, chunk, at);
                }
            }
        }
    }
    return LW_OK;
}

static uint32_t *slot_in(const lw_tiled_chunk *chunk, int64_t x, int64_t y) {
    return chunk && x >= chunk->x && y >= chunk->y && x < chunk->x + chunk->width &&
                   y < chunk->y + chunk->height
               ? &chunk->ids[(y - chunk->y) * chunk->width + x - chunk->x]
               : NULL;
}

/* Leaves the slot's chunk as the layer's `last_used`. */
static uint32_t *find_slot(lw_tile_layer *layer, int64_t x, int64_t y) {
    for (lw_tiled_chunk *chunk = layer->chunks; chunk && !slot_in(layer->last_used, x, y);
         chunk = chunk->next) {
        layer->last_used = chunk;
    }
    return slot_in(layer->last_used, x, y);
}

/* In JSON, a layer also gives the bounds of its chunks. */
static lw_status widen_bounds(lw_tiled *map, lw_element *layer, const char *start_name,
                              const char *size_name, double from, double size) {
    double start = 0;
    double old_size = 0;
    LW_TRY(lw_tiled_number(map, layer, start_name, &start));
    LW_TRY(lw_tiled_number(map, layer, size_name, &old_size));
    if (lw_element_get(layer, start_name)) {
        lw_element_set_number(&map->tree, layer, start_name, LW_MIN(start, from));
        lw_element_set_number(&map->tree, layer, size_name,
                              LW_MAX(start + old_size, from + size) - LW_MIN(start, from));
    }
    return LW_OK;
}

/* The new chunk is in line with the layer's first. */
static lw_status add_chunk(lw_tiled *map, lw_tile_layer *layer, int64_t x, int64_t y) {
    lw_tiled_chunk like =
        layer->chunks && layer->chunks->width && layer->chunks->height
            ? *layer->chunks
            : (lw_tiled_chunk){.x = layer->x, .y = layer->y, CHUNK_SIDE, CHUNK_SIDE};
    lw_tiled_chunk *chunk = lw_arena_alloc(&map->files.arena, 1, sizeof *chunk);
    uint32_t *ids =
        lw_arena_alloc(&map->files.arena, (size_t)like.width * like.height, sizeof *ids);
    lw_element *holder =
        lw_element_add(&map->tree, lw_element_child(layer->element, "data"), "chunk");
    if (!chunk || !ids || !holder) {
        return lw_fail_memory(map->files.error);
    }
    *chunk =
        (lw_tiled_chunk){holder,
                         like.x + like.width * lw_tiled_floor((double)(x - like.x) / like.width),
                         like.y + like.height * lw_tiled_floor((double)(y - like.y) / like.height),
                         like.width,
                         like.height,
                         .ids = ids};
    *(layer->chunks ? &layer->last_used->next : &layer->chunks) = chunk;
    layer->last_used = chunk;
    lw_element_set_number(&map->tree, holder, "x", (double)(chunk->x - layer->x));
    lw_element_set_number(&map->tree, holder, "y", (double)(chunk->y - layer->y));
    lw_element_set_number(&map->tree, holder, "width", like.width);
    lw_element_set_number(&map->tree, holder, "height", like.height);
    LW_TRY(widen_bounds(map, layer->element, "startx", "width", (double)(chunk->x - layer->x),
                        like.width));
    return widen_bounds(map, layer->element, "starty", "height", (double)(chunk->y - layer->y),
                        like.height);
}

typedef struct stroke {
    lw_brush *brush;
    lw_tile_layer *layer;
    uint64_t score;
} stroke;

/* Scores a stroke, or leaves it at 0 if the layer has no room or would read the tile otherwise. */
static lw_status rate(lw_tiled_save *save, stroke *tried, lw_cell cell) {
    lw_tiled *map = &save->map;
    lw_stamp stamp = tried->brush->stamp;
    lw_stamp there;
    lw_stamp read;
    const uint32_t *slot = find_slot(tried->layer, cell.x + map->left, cell.y + map->top);
    LW_TRY(stamp_of(map, slot ? *slot : 0, tried->layer, &there));
    LW_TRY(stamp_of(map, tried->brush->id, tried->layer, &read));
    /* Decoration is never painted over, and what is replaced must be no loss. */
    bool has_room = slot ? !*slot || there.count
                         : map->is_infinite && lw_element_child(tried->layer->element, "data");
    for (int i = 0; i < there.count; i++) {
        const lw_piece *piece = there.pieces[i];
        has_room &=
            lw_same_piece(piece, lw_stamp_on(stamp, piece->layer)) ||
            (piece == map->import.ground &&
             (lw_stamp_on(stamp, piece->layer) || lw_import_under(&map->import, stamp) == piece));
    }
    if (has_room && lw_same_stamp(read, stamp) && lw_save_wants(save, cell, stamp, there)) {
        /* Best is where the map has the tile; then, for a tile new to it, in place of the ground.
         */
        bool is_home = tried->brush->layer == tried->layer;
        int rank = is_home * 16 + stamp.count * 4 +
                   (is_home ? tried->brush->rubbed_out > 0 : there.count > 0);
        tried->score = (uint64_t)rank << 32 | LW_MIN(tried->brush->uses, UINT32_MAX);
    }
    return LW_OK;
}

/* NULL when out of memory. */
static lw_brush **brushes_for(lw_tiled_save *save, const lw_piece *piece) {
    struct lw_brush_list *list = &save->brush_lists[piece->number % LW_CACHED_TILES];
    if (!list->items) {
        list->items =
            lw_arena_alloc(&save->map.files.arena, save->brush_count + 1, sizeof(lw_brush *));
    }
    if (list->items && list->piece != piece) {
        lw_brush **next = list->items;
        for (size_t i = 0; i < save->brush_count; i++) {
            *next = &save->brushes[i];
            next += lw_same_piece(lw_stamp_on((*next)->stamp, piece->layer), piece);
        }
        *next = NULL;
        list->piece = piece;
    }
    return list->items;
}

lw_status lw_tiles_paint(lw_tiled_save *save, const lw_piece *piece, lw_cell cell, bool as_before) {
    lw_tiled *map = &save->map;
    lw_brush **brushes = brushes_for(save, piece);
    if (!brushes) {
        return lw_fail_memory(map->files.error);
    }
    stroke best = {0};
    for (lw_brush *brush; (brush = *brushes); brushes++) {
        for (size_t i = 0; i < map->layer_count; i++) {
            stroke tried = {brush, &map->layers[i], 0};
            if (as_before ? tried.layer == brush->layer : !tried.layer->is_left_out) {
                LW_TRY(rate(save, &tried, cell));
                best = tried.score > best.score ? tried : best;
            }
        }
    }
    if (!best.score) {
        return LW_NO;
    }
    int64_t x = cell.x + map->left;
    int64_t y = cell.y + map->top;
    LW_TRY(find_slot(best.layer, x, y) ? LW_OK : add_chunk(map, best.layer, x, y));
    *find_slot(best.layer, x, y) = best.brush->id;
    best.layer->last_used->has_changed = true;
    best.brush->rubbed_out -= best.brush->rubbed_out > 0;
    return lw_import_put(&map->import, cell, best.brush->stamp);
}

void lw_tiles_write(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    for (size_t i = 0; i < map->layer_count; i++) {
        for (const lw_tiled_chunk *chunk = map->layers[i].chunks; chunk; chunk = chunk->next) {
            if (chunk->has_changed) {
                lw_layer_encode(&map->tree, chunk->holder, chunk->ids, chunk->width, chunk->height,
                                !chunk->is_resized);
            }
        }
    }
}

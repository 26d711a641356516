/* A LoopwrightLevel from a TileMapLayer. */
#include "base/memory.h"
#include "base/text.h"
#include "classes/level.h"

#include <limits.h>
#include <stdlib.h>

#define DATA_NAME "loopwright"

/* Bits of an alternative tile's id. */
enum { FLIP_H = 1 << 12, FLIP_V = 1 << 13, TRANSPOSE = 1 << 14 };

typedef struct stroke {
    gd_point at;
    const char *pieces;
    int64_t flips;
} stroke;

typedef struct painting {
    stroke *strokes;
    size_t count, capacity;
    gd_point least, most;
    lw_arena arena;
} painting;

static lw_status read_cell(painting *map, gd_value layer, gd_value cell, lw_error *error) {
    gd_value data = GD_CALL(layer, "get_cell_tile_data", cell);
    gd_value value = GD_CALL(data, "get_custom_data", gd_text(DATA_NAME));
    if (!gd_to_bool(value)) {
        return LW_OK;
    }
    lw_span text = lw_span_of(gd_to_chars(value));
    gd_point at = gd_to_point(cell);
    stroke painted = {at, lw_arena_text(&map->arena, text.at, text.size),
                      gd_to_int(GD_CALL(layer, "get_cell_alternative_tile", cell))};
    if (!painted.pieces || !LW_RESERVE(map->strokes, map->capacity, map->count + 1)) {
        return lw_fail_memory(error);
    }
    map->strokes[map->count++] = painted;
    map->least = (gd_point){LW_MIN(map->least.x, at.x), LW_MIN(map->least.y, at.y)};
    map->most = (gd_point){LW_MAX(map->most.x, at.x), LW_MAX(map->most.y, at.y)};
    return LW_OK;
}

static lw_status read_cells(painting *map, gd_value layer, lw_error *error) {
    gd_value tile_set = gd_ask(layer, "get_tile_set");
    if (!gd_to_bool(GD_CALL(tile_set, "has_custom_data_layer_by_name", gd_text(DATA_NAME)))) {
        return LW_OK;
    }
    if (gd_to_int(gd_ask(tile_set, "get_tile_shape")) != 0) {
        return lw_fail(error, LW_E_UNSUPPORTED, "the tiles of '%s' must have the shape Square",
                       gd_to_chars(gd_ask(layer, "get_name")));
    }
    gd_value cells = gd_ask(layer, "get_used_cells");
    lw_status status = LW_OK;
    for (int64_t i = 0, count = gd_size(cells); status == LW_OK && i < count; i++) {
        size_t mark = gd_pool_mark();
        status = read_cell(map, layer, gd_at(cells, i), error);
        gd_pool_drain(mark);
    }
    return status;
}

static lw_status read_layers(painting *map, gd_value layer, lw_error *error) {
    LW_TRY(read_cells(map, layer, error));
    gd_value children = gd_ask(layer, "get_children");
    for (int64_t i = 0; i < gd_size(children); i++) {
        if (gd_is_a(gd_at(children, i), "TileMapLayer")) {
            LW_TRY(read_layers(map, gd_at(children, i), error));
        }
    }
    return LW_OK;
}

/* Godot transposes a tile and then flips it; a piece is mirrored and then turned. */
static const char *transformed(const lw_draft *draft, const lw_piece *piece, int64_t flips) {
    bool across = flips & FLIP_H, upside_down = flips & FLIP_V, transposed = flips & TRANSPOSE;
    int quarters = transposed ? (across ? 1 : 3) : (upside_down ? 2 : 0);
    return gd_pooled_chars(lw_piece_transform(lw_draft_registry(draft), piece, quarters,
                                              across ^ upside_down ^ transposed));
}

static lw_status paint_piece(lw_draft *draft, lw_cell cell, lw_span text, int64_t flips,
                             lw_error *error) {
    lw_buffer copy = {0};
    lw_buffer_add(&copy, text.at, text.size);
    const lw_piece *piece, *tile = lw_draft_tile(draft, cell), *actor = lw_draft_actor(draft, cell);
    LW_TRY(lw_draft_piece(draft, gd_pooled_chars(lw_buffer_take(&copy)), &piece, error));
    const char *turned = transformed(draft, piece, flips);
    return piece->kind->category == LW_ACTOR
               ? lw_draft_put(draft, cell, tile ? tile->text : NULL, turned, error)
               : lw_draft_put(draft, cell, turned, actor ? actor->text : NULL, error);
}

static lw_status paint(lw_draft *draft, const stroke *painted, gd_point origin, lw_error *error) {
    lw_cell cell = lw_cell_at(painted->at.x - origin.x, painted->at.y - origin.y);
    lw_span last = lw_span_of(painted->pieces), first;
    lw_error cause;
    lw_status status = LW_OK;
    size_t mark = gd_pool_mark();
    if (lw_span_split(last, '+', &first, &last)) {
        status = paint_piece(draft, cell, first, painted->flips, &cause);
    }
    if (status == LW_OK) {
        status = paint_piece(draft, cell, last, painted->flips, &cause);
    }
    gd_pool_drain(mark);
    return status == LW_OK ? LW_OK
                           : lw_fail(error, cause.code, "the tile at %d,%d: %s", painted->at.x,
                                     painted->at.y, cause.message);
}

/* A key with an array of values is given once for each. */
static lw_status set_keys(lw_draft *draft, gd_value keys, lw_error *error) {
    gd_value names = gd_ask(keys, "keys");
    for (int64_t i = 0; i < gd_size(names); i++) {
        const char *key = gd_to_chars(gd_at(names, i));
        gd_value value = gd_get(keys, gd_at(names, i));
        bool is_list = gd_type_of(value) >= GD_TYPE(ARRAY);
        LW_TRY(lw_draft_set(draft, key, is_list ? NULL : gd_to_chars(value), error));
        for (int64_t line = 0; is_list && line < gd_size(value); line++) {
            LW_TRY(lw_draft_add(draft, key, gd_to_chars(gd_at(value, line)), error));
        }
    }
    return LW_OK;
}

static lw_status fill(lw_draft *draft, painting *map, gd_value layer, gd_value keys,
                      lw_error *error) {
    if (gd_to_bool(GD_CALL(layer, "has_meta", gd_name(DATA_NAME)))) {
        LW_TRY(set_keys(draft, GD_CALL(layer, "get_meta", gd_name(DATA_NAME)), error));
    }
    LW_TRY(set_keys(draft, keys, error));
    LW_TRY(read_layers(map, layer, error));
    if (!map->count) {
        return lw_fail(error, LW_E_MISSING,
                       "no tile names a piece; give the TileSet a custom data layer '" DATA_NAME
                       "' of type String, with values such as 'wall'");
    }
    int64_t width = (int64_t)map->most.x - map->least.x + 1;
    int64_t height = (int64_t)map->most.y - map->least.y + 1;
    LW_TRY(lw_draft_resize(draft, (int)LW_MIN(width, INT_MAX), (int)LW_MIN(height, INT_MAX), 0, 0,
                           error));
    for (size_t i = 0; i < map->count; i++) {
        LW_TRY(paint(draft, &map->strokes[i], map->least, error));
    }
    return LW_OK;
}

gd_value gd_level_load_tile_map(void *instance, const gd_value *arguments) {
    gd_level *self = instance;
    lw_status status = gd_level_prepare(self);
    if (!gd_is_a(arguments[0], "TileMapLayer")) {
        return gd_refuse(GD_ERR_INVALID_PARAMETER, "load_tile_map needs a TileMapLayer");
    }
    if (status == LW_OK) {
        painting map = {.least = {INT32_MAX, INT32_MAX}, .most = {INT32_MIN, INT32_MIN}};
        lw_error error = {0};
        lw_draft *draft = lw_draft_create(self->registry);
        status =
            draft ? fill(draft, &map, arguments[0], arguments[1], &error) : lw_fail_memory(&error);
        self->origin = map.count ? map.least : (gd_point){0};
        free(map.strokes);
        lw_arena_release(&map.arena);
        status = gd_level_adopt(self, status, draft, &error);
    }
    return gd_error_code(status, NULL, &self->error);
}

/* Resizes a map as Tiled does: every layer and object stays in line, whether or not it is ours. */
#include "formats/tiled/save/save.h"

lw_status lw_tiled_nudge(lw_tiled *map, lw_element *element, const char *name, double distance) {
    double position = 0;
    if (distance != 0) {
        LW_TRY(lw_tiled_number(map, element, name, &position));
        /* Tiled writes six digits, so more would only show the error of the sum. */
        lw_element_set_number(&map->tree, element, name,
                              (double)lw_tiled_floor((position + distance) * 1e6 + 0.5) / 1e6);
    }
    return LW_OK;
}

static lw_status shift_elements(lw_tiled_save *save, lw_element *parent) {
    lw_tiled *map = &save->map;
    for (lw_element *child = parent->first; child; child = child->next) {
        bool is_object = lw_element_is(child, "object");
        if (is_object || lw_element_is(child, "imagelayer")) {
            LW_TRY(lw_tiled_nudge(map, child, is_object ? "x" : "offsetx",
                                  save->shift.x * map->tile_width));
            LW_TRY(lw_tiled_nudge(map, child, is_object ? "y" : "offsety",
                                  save->shift.y * map->tile_height));
        } else if (lw_element_is(child, "group") || lw_element_is(child, "objectgroup")) {
            LW_TRY(shift_elements(save, child));
        }
    }
    return LW_OK;
}

static lw_status resize_layer(lw_tiled_save *save, lw_tile_layer *layer, int width, int height) {
    lw_tiled *map = &save->map;
    LW_TRY(layer->is_left_out ? lw_tile_layer_unpack(map, layer) : LW_OK);
    lw_element_set_number(&map->tree, layer->element, "width", width);
    lw_element_set_number(&map->tree, layer->element, "height", height);
    lw_tiled_chunk *chunk = layer->chunks;
    if (!chunk) {
        return LW_OK;
    }
    uint32_t *ids = lw_arena_alloc(&map->files.arena, (size_t)width * height + 1, sizeof *ids);
    if (!ids) {
        return lw_fail_memory(map->files.error);
    }
    size_t cut = 0;
    for (int at = 0; at < chunk->width * chunk->height; at++) {
        int x = at % chunk->width + save->shift.x;
        int y = at / chunk->width + save->shift.y;
        if (x >= 0 && y >= 0 && x < width && y < height) {
            ids[y * width + x] = chunk->ids[at];
        } else {
            cut += chunk->ids[at] != 0;
        }
    }
    if (cut && layer->is_left_out) {
        const char *name = lw_element_get(layer->element, "name");
        lw_source_note(map->files.source,
                       "the smaller map cuts off %zu of the tiles of the layer '%s'", cut,
                       name ? name : "");
    }
    *chunk = (lw_tiled_chunk){chunk->holder,       chunk->x,          chunk->y, width, height, ids,
                              .has_changed = true, .is_resized = true};
    return LW_OK;
}

lw_status lw_save_resize(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    int width = lw_draft_width(save->target);
    int height = lw_draft_height(save->target);
    if (map->is_infinite) {
        map->left -= save->shift.x;
        map->top -= save->shift.y;
        return LW_OK;
    }
    if (width == map->import.width && height == map->import.height && !save->shift.x &&
        !save->shift.y) {
        return LW_OK;
    }
    lw_element_set_number(&map->tree, map->root, "width", width);
    lw_element_set_number(&map->tree, map->root, "height", height);
    for (size_t i = 0; i < map->layer_count; i++) {
        LW_TRY(resize_layer(save, &map->layers[i], width, height));
    }
    for (size_t i = 0; i < map->object_count; i++) {
        map->objects[i].x += save->shift.x;
        map->objects[i].y += save->shift.y;
    }
    return shift_elements(save, map->root);
}

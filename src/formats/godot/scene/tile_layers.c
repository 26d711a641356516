/* The tile maps that a mapping's "tiles:" lines name, and what their tiles stand for. */
#include "formats/godot/scene/level.h"

#include <math.h>
#include <string.h>

static lw_status add_layer(lw_tscn_level *level, const lw_mapping_layer *layer, lw_tscn_node *node,
                           int index) {
    lw_tscn_tiles **next = &level->tile_layers;
    for (; *next; next = &(*next)->next) {
        if ((*next)->map.node == node && (*next)->map.index == index) {
            return LW_OK;
        }
    }
    *next = lw_arena_alloc(&level->scene.project.files.arena, 1, sizeof **next);
    if (!*next) {
        return lw_fail_memory(level->import.error);
    }
    (*next)->layer = layer;
    if (layer->fallback) {
        level->import.matched[layer->fallback->index] = true;
    }
    return lw_tscn_node_blame(node, lw_tile_map_read(node, index, &(*next)->map));
}

/* The path is a node's, or a TileMap's followed by the name or number of one of its layers. */
lw_status lw_tscn_find_tile_layers(lw_tscn_level *level, const lw_mapping_layer *layer) {
    const char *last = lw_file_name(layer->property);
    lw_tscn_node *whole = lw_tscn_node_at(level->scene.root, lw_span_of(layer->property));
    lw_span above = {layer->property, (size_t)(last - layer->property)};
    lw_tscn_node *node = whole        ? whole
                         : above.size ? lw_tscn_node_at(level->scene.root, above)
                                      : level->scene.root;
    int count = node ? lw_tile_map_layer_count(node) : 0;
    if (whole && !count && !level->import.survey) {
        return lw_tscn_node_blame(node,
                                  lw_fail(level->import.error, LW_E_BAD_VALUE,
                                          "the mapping reads its tiles, but it is no TileMapLayer "
                                          "or TileMap"));
    }
    for (int index = 0; index < count; index++) {
        if (whole || lw_span_number(lw_span_of(last), index, index, &(int64_t){0}) ||
            strcmp(last, lw_tile_map_layer_name(node, index)) == 0) {
            LW_TRY(add_layer(level, layer, node, index));
        }
    }
    return LW_OK;
}

static lw_status identify(lw_tscn_level *level, const lw_tscn_tiles *tiles, lw_tile_id id,
                          lw_cell cell, lw_stamp *stamp) {
    lw_import *import = &level->import;
    lw_tile_info tile;
    LW_TRY(lw_tile_describe(&tiles->map, id, tiles->layer->kind, &tile));
    const lw_mapping_rule *rule = lw_import_rule(import, tiles->layer, &tile.names);
    lw_thing thing = lw_tile_thing(&tile, cell);
    lw_names names = {.items = {tile.label}, .count = 1};
    lw_status status = lw_thing_stamp(
        import, rule, rule || lw_names_known(import, &tile.names) ? &tile.names : &names, &thing,
        stamp);
    LW_TRY(lw_explain(status, import->error, "its cell (%d, %d)", cell.x, cell.y));
    return lw_stamp_turn(import->draft, lw_tile_turn(&tile, rule), stamp, import->error);
}

lw_status lw_tscn_tiles_meaning(lw_tscn_level *level, lw_tscn_tiles *tiles, lw_tile_id id,
                                lw_cell cell, lw_tile_stamp **meaning) {
    size_t low = 0;
    for (size_t high = tiles->meaning_count; low < high;) {
        size_t middle = (low + high) / 2;
        *meaning = &tiles->meanings[middle];
        int order = memcmp(&id, &(*meaning)->id, sizeof id);
        if (!order) {
            return LW_OK;
        }
        *(order < 0 ? &high : &low) = middle + (order > 0);
    }
    if (tiles->meaning_count == LW_MAX_DIFFERENT_TILES) {
        return lw_fail(level->import.error, LW_E_TOO_LARGE, "a layer may have %d different tiles",
                       LW_MAX_DIFFERENT_TILES);
    }
    lw_stamp stamp;
    LW_TRY(identify(level, tiles, id, cell, &stamp));
    if (!LW_RESERVE(tiles->meanings, tiles->meaning_capacity, tiles->meaning_count + 1)) {
        return lw_fail_memory(level->import.error);
    }
    *meaning = &tiles->meanings[low];
    memmove(*meaning + 1, *meaning, (tiles->meaning_count++ - low) * sizeof **meaning);
    **meaning = (lw_tile_stamp){id, stamp, 0};
    return LW_OK;
}

static lw_status line_up(lw_tscn_level *level, lw_tscn_tiles *tiles) {
    lw_vector2 size = tiles->map.tile_size;
    size = size.x > 0 ? size : (lw_vector2){level->mapping->scale, level->mapping->scale};
    lw_affine own =
        lw_affine_join(tiles->map.node->global, lw_affine_of((lw_vector2){0, 0}, 0, size));
    lw_affine in_cells = lw_affine_join(level->to_cells, own);
    double difference = fabs(in_cells.across.x - 1) + fabs(in_cells.across.y) +
                        fabs(in_cells.down.x) + fabs(in_cells.down.y - 1);
    if (!(difference < 1e-3)) {
        return lw_fail(level->import.error, LW_E_UNSUPPORTED,
                       "its tiles are not the size of the first tile map's, or are turned; if they "
                       "are decoration, put '%s = nothing' above the mapping's layers",
                       tiles->map.node->name);
    }
    /* Tiles keep their cells, wherever "origin:" puts the nodes. */
    lw_vector2 shift = lw_affine_apply(level->to_cells, level->grid_node->global.origin);
    return lw_tscn_cell(level, lw_affine_apply(own, (lw_vector2){0.5 - shift.x, 0.5 - shift.y}),
                        &tiles->offset);
}

typedef struct declaring {
    lw_import *import;
    const lw_tscn_tiles *tiles;
    int count;
} declaring;

static lw_status declare(void *user, lw_tile_id id) {
    declaring *job = user;
    lw_tile_info tile;
    if (job->count++ < LW_MAX_DIFFERENT_TILES) {
        LW_TRY(lw_tile_describe(&job->tiles->map, id, job->tiles->layer->kind, &tile));
        lw_import_rule(job->import, job->tiles->layer, &tile.names);
    }
    return LW_OK;
}

lw_status lw_tscn_tiles_read(lw_tscn_level *level, lw_tscn_tiles *tiles) {
    lw_import *import = &level->import;
    bool has_pieces = false;
    for (size_t i = 0; i < tiles->map.count; i++) {
        const lw_tile_cell *tile = &tiles->map.cells[i];
        lw_tile_stamp *meaning;
        if (!tile->is_erased) {
            LW_TRY(lw_tscn_tiles_meaning(level, tiles, tile->id, lw_cell_at(tile->x, tile->y),
                                         &meaning));
            meaning->uses++;
            has_pieces |= meaning->stamp.count > 0;
        }
    }
    if (import->survey) {
        return LW_OK;
    }
    lw_status status = line_up(level, tiles);
    LW_TRY(has_pieces ? status : LW_OK);
    const lw_mapping_rule *unmatched = tiles->layer->rules;
    while (unmatched && import->matched[unmatched->index]) {
        unmatched = unmatched->next;
    }
    return unmatched && import->source->files.unmatched_rule
               ? lw_tile_set_each(&tiles->map, declare, &(declaring){import, tiles, 0})
               : LW_OK;
}

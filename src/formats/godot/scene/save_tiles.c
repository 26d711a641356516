/* Erases and draws the tiles of a scene's tile maps. */
#include "formats/godot/scene/save.h"

#include <stdlib.h>

static uint32_t *slot_at(const lw_tscn_save *save, const lw_tile_edits *edits, lw_cell cell) {
    int width = lw_draft_width(save->target);
    bool is_inside =
        cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < lw_draft_height(save->target);
    return is_inside ? &edits->slots[cell.y * width + cell.x] : NULL;
}

static lw_status start_layer(lw_tscn_save *save, lw_tile_edits *edits) {
    lw_tscn_tiles *tiles = edits->tiles;
    edits->slots = calloc((size_t)lw_draft_width(save->target) * lw_draft_height(save->target) + 1,
                          sizeof *edits->slots);
    if (!edits->slots) {
        return lw_fail_memory(save->error);
    }
    for (size_t i = 0; i < tiles->map.count; i++) {
        lw_tile_cell *tile = &tiles->map.cells[i];
        lw_cell cell = lw_tscn_to_target(
            save, lw_cell_at(tile->x + tiles->offset.x, tile->y + tiles->offset.y));
        lw_tile_stamp *meaning;
        if (tile->is_erased) {
            continue;
        }
        LW_TRY(lw_tscn_tiles_meaning(&save->level, tiles, tile->id, cell, &meaning));
        tile->is_erased = !lw_tscn_keeps(save, cell, meaning->stamp);
        edits->has_changed |= tile->is_erased;
        uint32_t *slot = slot_at(save, edits, cell);
        if (slot) {
            *slot = (uint32_t)i + 1;
        }
    }
    return LW_OK;
}

lw_status lw_tile_edits_start(lw_tscn_save *save) {
    size_t count = 0;
    for (const lw_tscn_tiles *tiles = save->level.tile_layers; tiles; tiles = tiles->next) {
        count++;
    }
    save->layers =
        lw_arena_alloc(&save->level.scene.project.files.arena, count + 1, sizeof *save->layers);
    if (!save->layers) {
        return lw_fail_memory(save->error);
    }
    for (lw_tscn_tiles *tiles = save->level.tile_layers; tiles; tiles = tiles->next) {
        save->layers[save->layer_count].tiles = tiles;
        LW_TRY(start_layer(save, &save->layers[save->layer_count++]));
    }
    return LW_OK;
}

typedef struct learning {
    lw_tscn_level *level;
    lw_tscn_tiles *tiles;
} learning;

/* A tile that only the layer's fallback explains could look like anything, so it is not drawn. */
static lw_status learn_tile(void *user, lw_tile_id id) {
    static const uint16_t turns[] = {0, LW_TILE_TRANSPOSE | LW_TILE_FLIP_H,
                                     LW_TILE_FLIP_H | LW_TILE_FLIP_V,
                                     LW_TILE_TRANSPOSE | LW_TILE_FLIP_V, LW_TILE_FLIP_H};
    const learning *job = user;
    lw_tile_info tile;
    LW_TRY(lw_tile_describe(&job->tiles->map, id, job->tiles->layer->kind, &tile));
    bool is_named =
        lw_rule_find(job->level->mapping, job->tiles->layer, &tile.names) ||
        (!job->tiles->layer->fallback && lw_names_known(&job->level->import, &tile.names));
    for (size_t i = 0; is_named && i < LW_COUNT_OF(turns); i++) {
        lw_tile_id turned = id;
        turned.alternative |= turns[i];
        lw_tile_stamp *unused;
        lw_status status =
            lw_tscn_tiles_meaning(job->level, job->tiles, turned, LW_NOWHERE, &unused);
        LW_TRY(status == LW_INVALID ? LW_OK : status);
    }
    return LW_OK;
}

static lw_status learn_tiles(lw_tscn_save *save, lw_tile_edits *edits) {
    bool knew = edits->knows_all_tiles;
    edits->knows_all_tiles = true;
    return knew ? LW_OK
                : lw_tile_set_each(&edits->tiles->map, learn_tile,
                                   &(learning){&save->level, edits->tiles});
}

typedef struct choice {
    lw_tile_edits *edits;
    lw_tile_stamp meaning;
    int64_t score;
} choice;

/* The commonest tile, unturned if that will do, and if possible not in place of decoration. */
static lw_status consider(lw_tscn_save *save, lw_tile_edits *edits, lw_cell cell,
                          const lw_piece *lacking, bool only_used, choice *best) {
    lw_tscn_tiles *tiles = edits->tiles;
    uint32_t slot = *slot_at(save, edits, cell);
    lw_tile_stamp *there = NULL;
    if (slot && !tiles->map.cells[slot - 1].is_erased) {
        LW_TRY(lw_tscn_tiles_meaning(&save->level, tiles, tiles->map.cells[slot - 1].id, cell,
                                     &there));
    }
    for (size_t i = 0; i < tiles->meaning_count; i++) {
        const lw_tile_stamp *meaning = &tiles->meanings[i];
        int64_t score = 1 + (meaning->id.alternative < LW_TILE_FLIP_H) +
                        2 * (int64_t)meaning->uses + ((int64_t)meaning->stamp.count << 40) +
                        ((int64_t)(!there || there->stamp.count) << 44);
        if ((meaning->uses || !only_used) && score > best->score &&
            lw_tscn_wants(save, cell, lacking, meaning->stamp,
                          there ? there->stamp : (lw_stamp){0})) {
            *best = (choice){edits, *meaning, score};
        }
    }
    return LW_OK;
}

lw_status lw_tile_edits_put(lw_tscn_save *save, lw_cell cell, const lw_piece *lacking,
                            bool only_used) {
    choice best = {0};
    for (size_t i = 0; i < save->layer_count; i++) {
        LW_TRY(only_used ? LW_OK : learn_tiles(save, &save->layers[i]));
        LW_TRY(consider(save, &save->layers[i], cell, lacking, only_used, &best));
    }
    if (!best.edits) {
        return LW_NO;
    }
    lw_tile_map *map = &best.edits->tiles->map;
    uint32_t *slot = slot_at(save, best.edits, cell);
    if (!LW_RESERVE(map->cells, map->capacity, map->count + 1)) {
        return lw_fail_memory(save->error);
    }
    *slot = *slot ? *slot : (uint32_t)++map->count;
    lw_cell offset = lw_tscn_to_target(save, best.edits->tiles->offset);
    map->cells[*slot - 1] = (lw_tile_cell){(int16_t)(cell.x - offset.x),
                                           (int16_t)(cell.y - offset.y), .id = best.meaning.id};
    best.edits->has_changed = true;
    return lw_import_put(&save->level.import, cell, best.meaning.stamp);
}

void lw_tile_edits_write(lw_tscn_save *save) {
    for (size_t i = 0; i < save->layer_count; i++) {
        const lw_tile_map *map = &save->layers[i].tiles->map;
        lw_buffer text = {0};
        if (save->layers[i].has_changed) {
            lw_tile_map_write(map, &text);
            lw_patch_set(&save->patch, &map->data, &text);
        }
    }
}

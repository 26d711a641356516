/* Reads tilesets, and finds a tile by its id. */
#include "formats/tiled/map.h"

#include <stdlib.h>
#include <string.h>

lw_status lw_tiled_file(lw_tiled *map, const char *from, const char *path, const char *tag,
                        lw_linked_file **file) {
    lw_error *error = map->files.error;
    LW_TRY(lw_linked_file_open(&map->files, from, path, file));
    if (!(*file)->text.at) {
        return lw_fail(error, LW_E_MISSING, "the %s '%s' was not found", tag, (*file)->path);
    }
    if (!(*file)->element) {
        lw_status status = lw_tree_parse(&map->tree, (*file)->text, &(*file)->element, error);
        LW_TRY(lw_blame_file(status, error, (*file)->path));
    }
    return lw_element_is((*file)->element, tag)
               ? LW_OK
               : lw_fail(error, LW_E_BAD_VALUE, "'%s' is not a Tiled %s", (*file)->path, tag);
}

static int by_id(const void *a, const void *b) {
    int64_t difference = ((const lw_tileset_entry *)a)->id - ((const lw_tileset_entry *)b)->id;
    return (difference > 0) - (difference < 0);
}

static lw_status index_tiles(lw_tiled *map, lw_map_tileset *tiles) {
    size_t room = 0;
    for (const lw_element *child = tiles->element->first; child; child = child->next) {
        room++;
    }
    if ((map->cell_count += room) > LW_MAX_LAYER_CELLS) {
        return lw_fail(map->files.error, LW_E_TOO_LARGE, "the map's tilesets have too many tiles");
    }
    tiles->described = lw_arena_alloc(&map->files.arena, room + 1, sizeof *tiles->described);
    if (!tiles->described) {
        return lw_fail_memory(map->files.error);
    }
    for (const lw_element *child = tiles->element->first; child; child = child->next) {
        double id = 0;
        if (lw_element_is(child, "tile")) {
            LW_TRY(lw_tiled_number(map, child, "id", &id));
            tiles->described[tiles->count++] = (lw_tileset_entry){(int64_t)id, child};
        }
    }
    qsort(tiles->described, tiles->count, sizeof *tiles->described, by_id);
    return LW_OK;
}

/* Another map may use any tile of the set. */
static lw_status declare_names(lw_tiled *map, const lw_map_tileset *tiles) {
    for (size_t i = 0; i < tiles->count; i++) {
        const lw_element *tile = tiles->described[i].element;
        const char *kind = lw_element_value(lw_element_find_property(tile, lw_span_of("kind")));
        LW_TRY(lw_import_declare(&map->import, NULL, kind ? kind : lw_tiled_class(tile),
                                 LW_MAY_NEED_RULE));
    }
    lw_import_declare_set(&map->import, tiles->name);
    return LW_OK;
}

lw_status lw_tilesets_read(lw_tiled *map, const lw_element *holder, const char *from,
                           lw_map_tileset **tilesets) {
    for (const lw_element *entry = holder->first; entry; entry = entry->next) {
        if (!lw_element_is(entry, "tileset")) {
            continue;
        }
        lw_map_tileset *tiles = *tilesets = lw_arena_alloc(&map->files.arena, 1, sizeof *tiles);
        if (!tiles) {
            return lw_fail_memory(map->files.error);
        }
        tilesets = &tiles->next;
        double first_id = 1;
        LW_TRY(lw_tiled_number(map, entry, "firstgid", &first_id));
        *tiles = (lw_map_tileset){.element = entry, .first_id = (int64_t)first_id};
        const char *source = lw_element_get(entry, "source");
        /* Tiled has tilesets of its own, such as that of automapping rules. */
        if (source && strncmp(source, ":/", 2) != 0 && strncmp(source, "qrc:", 4) != 0) {
            lw_linked_file *file;
            lw_status status = lw_tiled_file(map, from, source, "tileset", &file);
            LW_TRY(lw_locate(status, map->files.error, from ? 0 : entry->line, 1));
            tiles->element = file->element;
        }
        const char *name = lw_element_get(tiles->element, "name");
        tiles->name = name ? name : "";
        LW_TRY(index_tiles(map, tiles));
        LW_TRY(declare_names(map, tiles));
    }
    return LW_OK;
}

lw_status lw_origin_find_tile(lw_tiled *map, const lw_map_tileset *tilesets,
                              lw_tiled_origin *origin) {
    int64_t id = origin->id & LW_TILE_BITS;
    for (const lw_map_tileset *tiles = tilesets; tiles; tiles = tiles->next) {
        if (tiles->first_id <= id &&
            (!origin->tileset || tiles->first_id > origin->tileset->first_id)) {
            origin->tileset = tiles;
        }
    }
    if (!origin->tileset) {
        return lw_fail(map->files.error, LW_E_MISSING, "no tileset has the tile %d", (int)id);
    }
    const lw_tileset_entry *tile =
        bsearch(&(lw_tileset_entry){.id = id - origin->tileset->first_id},
                origin->tileset->described, origin->tileset->count, sizeof *tile, by_id);
    origin->tile = tile ? tile->element : NULL;
    return LW_OK;
}

/* What a tile or an object stands for. */
#include "map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

lw_status lw_tiled_file(lw_tiled *map, const char *from, const char *path, const char *tag,
                        lw_neighbour_file **file) {
    lw_error *error = map->files.error;
    LW_TRY(lw_neighbour_open(&map->files, from, path, file));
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
    int64_t difference = ((const lw_tile *)a)->id - ((const lw_tile *)b)->id;
    return (difference > 0) - (difference < 0);
}

static lw_status index_tiles(lw_tiled *map, lw_tiles *tiles) {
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
            tiles->described[tiles->count++] = (lw_tile){(int64_t)id, child};
        }
    }
    qsort(tiles->described, tiles->count, sizeof *tiles->described, by_id);
    return LW_OK;
}

lw_status lw_tilesets_read(lw_tiled *map, const lw_element *holder, const char *from,
                           lw_tiles **tilesets) {
    for (const lw_element *entry = holder->first; entry; entry = entry->next) {
        if (!lw_element_is(entry, "tileset")) {
            continue;
        }
        lw_tiles *tiles = *tilesets = lw_arena_alloc(&map->files.arena, 1, sizeof *tiles);
        if (!tiles) {
            return lw_fail_memory(map->files.error);
        }
        tilesets = &tiles->next;
        double first_id = 1;
        LW_TRY(lw_tiled_number(map, entry, "firstgid", &first_id));
        *tiles = (lw_tiles){.element = entry, .first_id = (int64_t)first_id};
        const char *source = lw_element_get(entry, "source");
        if (source) {
            lw_neighbour_file *file;
            lw_status status = lw_tiled_file(map, from, source, "tileset", &file);
            LW_TRY(lw_locate(status, map->files.error, from ? 0 : entry->line, 1));
            tiles->element = file->element;
        }
        const char *name = lw_element_get(tiles->element, "name");
        tiles->name = name ? name : "";
        LW_TRY(index_tiles(map, tiles));
    }
    return LW_OK;
}

lw_status lw_lineage_find_tile(lw_tiled *map, const lw_tiles *tilesets, lw_lineage *lineage) {
    int64_t id = lineage->id & LW_TILE_BITS;
    for (const lw_tiles *tiles = tilesets; tiles; tiles = tiles->next) {
        if (tiles->first_id <= id &&
            (!lineage->tileset || tiles->first_id > lineage->tileset->first_id)) {
            lineage->tileset = tiles;
        }
    }
    if (!lineage->tileset) {
        return lw_fail(map->files.error, LW_E_MISSING, "no tileset has the tile %d", (int)id);
    }
    const lw_tile *tile =
        bsearch(&(lw_tile){.id = id - lineage->tileset->first_id}, lineage->tileset->described,
                lineage->tileset->count, sizeof *tile, by_id);
    lineage->tile = tile ? tile->element : NULL;
    return LW_OK;
}

static lw_status get_property(const void *self, const char *name, lw_gather *gather) {
    const lw_lineage *lineage = self;
    const lw_element *owners[] = {lineage->object, lineage->template, lineage->tile};
    for (size_t i = 0; i < LW_COUNT_OF(owners); i++) {
        const char *value = lw_element_property(owners[i], name);
        if (value) {
            lw_gather_text(gather, value, NULL);
            return LW_OK;
        }
    }
    return LW_NO;
}

lw_thing lw_lineage_thing(const lw_lineage *lineage) {
    return (lw_thing){.get = get_property, .self = lineage, .cell = LW_NOWHERE};
}

/* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
static const char *class_of(const lw_element *element) {
    const char *names[] = {lw_element_property(element, "kind"), lw_element_get(element, "type"),
                           lw_element_get(element, "class")};
    for (size_t i = 0; i < LW_COUNT_OF(names); i++) {
        if (names[i] && *names[i]) {
            return names[i];
        }
    }
    return NULL;
}

/* Leaves no names for an object that is only a note. */
static void find_names(const lw_tiled *map, const lw_lineage *lineage, lw_names *names) {
    const char *own = class_of(lineage->object);
    own = own ? own : class_of(lineage->template);
    lw_names_add(names, own ? own : class_of(lineage->tile));
    bool has_class = names->count > 0;
    if (lineage->tileset && !own) {
        snprintf(names->digits, sizeof names->digits, "%.40s#%lld", lineage->tileset->name,
                 (long long)((lineage->id & LW_TILE_BITS) - lineage->tileset->first_id));
        lw_names_add(names, names->digits);
    }
    if (has_class || lw_names_known(&map->canvas, map->mapping, names)) {
        return;
    }
    const lw_element *named[] = {lineage->object, lineage->template, lineage->layer};
    for (size_t i = 0; i < LW_COUNT_OF(named); i++) {
        lw_names fallback = {0};
        lw_names_add(&fallback, lw_element_get(named[i], "name"));
        if (lw_names_known(&map->canvas, map->mapping, &fallback)) {
            *names = fallback;
            return;
        }
    }
}

/* An actor that faces no way is often flipped only to look right, so its loop is left alone. */
static bool turns_with_picture(const lw_piece *piece) {
    bool turns = piece && piece->kind && piece->kind->category != LW_ACTOR;
    for (int i = 0; piece && piece->kind && i < LW_MAX_OPTIONS; i++) {
        turns |=
            piece->kind->options[i].name && piece->kind->options[i].type == LW_OPTION_DIRECTION;
    }
    return turns;
}

static lw_status turn(lw_tiled *map, const lw_lineage *lineage, const lw_piece *piece,
                      lw_stamp *stamp) {
    /* Tiled flips diagonally, then across, then down. By flags across-down-diagonal, this is the
     * same as mirroring (for an odd number of flips) and then turning by these quarters. */
    static const int quarters[8] = {0, 3, 2, 3, 0, 1, 2, 1};
    uint32_t flips = lineage->id >> 29;
    bool mirror = (flips ^ flips >> 1 ^ flips >> 2) & 1;
    if ((!flips && !lineage->quarters) || !turns_with_picture(piece)) {
        return LW_OK;
    }
    char *text = lw_piece_transform(map->files.source->registry, piece,
                                    (quarters[flips] + lineage->quarters) % 4, mirror);
    lw_status status =
        text ? lw_canvas_piece(&map->canvas, text, stamp) : lw_fail_memory(map->files.error);
    free(text);
    return status;
}

lw_status lw_lineage_stamp(lw_tiled *map, const lw_lineage *lineage, lw_stamp *stamp) {
    lw_names names = {0};
    *stamp = (lw_stamp){0};
    find_names(map, lineage, &names);
    if (!names.count) {
        return LW_OK;
    }
    lw_thing thing = lw_lineage_thing(lineage);
    LW_TRY(lw_thing_stamp(&map->canvas, lw_rule_find(map->mapping, NULL, &names), &names, &thing,
                          stamp));
    LW_TRY(turn(map, lineage, stamp->tile, stamp));
    return turn(map, lineage, stamp->actor, stamp);
}

lw_status lw_tile_stamp(lw_tiled *map, uint32_t id, const lw_element *layer, lw_stamp *stamp) {
    *stamp = (lw_stamp){0};
    if (!(id & LW_TILE_BITS)) {
        return LW_OK;
    }
    struct lw_cached_tile *cached = &map->cache[(id ^ id >> 22) % LW_CACHED_TILES];
    if (cached->id != id || cached->layer != layer) {
        lw_lineage lineage = {.id = id, .layer = layer};
        LW_TRY(lw_lineage_find_tile(map, map->tilesets, &lineage));
        LW_TRY(lw_lineage_stamp(map, &lineage, stamp));
        *cached = (struct lw_cached_tile){id, layer, *stamp};
    }
    *stamp = cached->stamp;
    return LW_OK;
}

/* Saves the pieces that are objects. One that is moved or edited stays the object that it was, and
 * a new one starts as a copy of its like, so both have whatever else the game needs of them. */
#include "formats/tiled/save/save.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MATCHES = 1 << 18 };

static lw_cell cell_of(const lw_tiled_save *save, const lw_placed *placed, int64_t index) {
    return lw_save_cell(save, placed->x + index % placed->width, placed->y + index / placed->width);
}

static bool is_single(const lw_placed *placed) {
    return placed->width * placed->height == 1;
}

/* Moves an object to the place of `to`; and gives a rectangle its size, too. */
static lw_status reshape(lw_tiled *map, lw_placed *placed, lw_placed to) {
    lw_element *object = placed->element;
    LW_TRY(lw_tiled_nudge(map, object, "x", (double)(to.x - placed->x) * map->tile_width));
    LW_TRY(lw_tiled_nudge(map, object, "y", (double)(to.y - placed->y) * map->tile_height));
    if (to.width != placed->width || to.height != placed->height) {
        lw_element_set_number(&map->tree, object, "x",
                              (double)to.x * map->tile_width - placed->offset_x);
        lw_element_set_number(&map->tree, object, "y",
                              (double)to.y * map->tile_height - placed->offset_y);
        lw_element_set_number(&map->tree, object, "width", (double)to.width * map->tile_width);
        lw_element_set_number(&map->tree, object, "height", (double)to.height * map->tile_height);
    }
    placed->x = to.x;
    placed->y = to.y;
    placed->width = to.width;
    placed->height = to.height;
    return LW_OK;
}

/* The largest rectangle within an object that may stay, from the heights of each row's columns. */
static lw_placed largest_fit(const lw_tiled_save *save, const lw_placed *placed) {
    int heights[LW_MAX_SIDE] = {0};
    lw_placed best = {0};
    for (int64_t y = 0; y < placed->height; y++) {
        for (int64_t x = 0; x < placed->width; x++) {
            heights[x] =
                lw_save_keeps(save, cell_of(save, placed, y * placed->width + x), placed->stamp)
                    ? heights[x] + 1
                    : 0;
        }
        for (int64_t x = 0; x < placed->width; x++) {
            if (x && heights[x] == heights[x - 1]) {
                continue;
            }
            int64_t left = x;
            int64_t right = x + 1;
            while (left > 0 && heights[left - 1] >= heights[x]) {
                left--;
            }
            while (right < placed->width && heights[right] >= heights[x]) {
                right++;
            }
            if ((right - left) * heights[x] > best.width * best.height) {
                best = (lw_placed){.x = placed->x + left,
                                   placed->y + y + 1 - heights[x],
                                   right - left,
                                   heights[x]};
            }
        }
    }
    return best;
}

lw_status lw_objects_drop_misfits(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    save->old_object_count = map->object_count;
    for (size_t i = 0; i < map->object_count; i++) {
        lw_placed *placed = &map->objects[i];
        int64_t kept = 0;
        int64_t lost = 0;
        for (int64_t at = 0; at < placed->width * placed->height; at++) {
            if (lw_placed_covers(placed, at)) {
                ++*(lw_save_keeps(save, cell_of(save, placed, at), placed->stamp) ? &kept : &lost);
            }
        }
        placed->is_dropped = !kept;
        if (kept && lost && !placed->is_rectangle) {
            return lw_tiled_blame(
                map,
                lw_fail(
                    map->files.error, LW_E_UNSUPPORTED,
                    "the edit takes some of its cells from '%s', which is no upright rectangle, so "
                    "the file was left as it is; reshape it in Tiled",
                    lw_stamp_top(placed->stamp)->text),
                placed->element);
        }
        LW_TRY(kept && lost ? reshape(map, placed, largest_fit(save, placed)) : LW_OK);
    }
    return LW_OK;
}

static bool is_only(const lw_placed *placed, const lw_kind *kind) {
    return placed->stamp.count == 1 && placed->stamp.pieces[0]->kind == kind;
}

/* Makes an object the piece on the cell. */
static lw_status settle(lw_tiled_save *save, lw_placed *placed, const lw_piece *piece,
                        lw_cell cell) {
    lw_tiled *map = &save->map;
    LW_TRY(reshape(map, placed, (lw_placed){.x = cell.x + map->left, cell.y + map->top, 1, 1}));
    placed->is_dropped = false;
    if (placed->stamp.count == 1) {
        placed->stamp = lw_stamp_of(piece);
        LW_TRY(lw_object_describe(save, placed->element, piece));
    }
    return lw_import_put(&map->import, cell, placed->stamp);
}

typedef struct vacancy {
    const lw_piece *piece;
    lw_cell cell;
} vacancy;

typedef struct match {
    int64_t cost;
    lw_placed *placed;
    const vacancy *place;
} match;

typedef struct matching {
    vacancy *vacancies; /* in reading order */
    size_t vacancy_count, vacancy_capacity;
    match *matches;
    size_t match_count, match_capacity;
} matching;

/* Likeliest first: edited in place, moved, both, and an actor that became another. -1 for none. */
static int likeness(const lw_tiled_save *save, const lw_placed *placed, const vacancy *place) {
    const lw_piece *was = lw_stamp_top(placed->stamp);
    bool stays = lw_same_cell(cell_of(save, placed, 0), place->cell);
    if (stays && is_only(placed, place->piece->kind)) {
        return 0;
    }
    if (lw_same_piece(was, place->piece) &&
        lw_save_wants(save, place->cell, placed->stamp, (lw_stamp){0})) {
        return 1;
    }
    if (is_only(placed, place->piece->kind)) {
        return 2;
    }
    bool is_plain =
        !lw_element_get(placed->element, "gid") && !lw_element_get(placed->element, "template");
    return stays && is_plain && placed->stamp.count == 1 && lw_piece_is(was, LW_ACTOR) &&
                   lw_piece_is(place->piece, LW_ACTOR)
               ? 3
               : -1;
}

static lw_status find_vacancies(const lw_tiled_save *save, matching *all) {
    const lw_import *import = &save->map.import;
    for (int at = 0; at < import->width * import->height; at++) {
        lw_cell cell = lw_cell_at(at % import->width, at / import->width);
        lw_stack wanted = lw_draft_stack(save->target, cell);
        for (int i = 0; i < wanted.count; i++) {
            if (lw_same_piece(wanted.pieces[i], import->ground) ||
                lw_import_has(import, cell, wanted.pieces[i])) {
                continue;
            }
            if (!LW_RESERVE(all->vacancies, all->vacancy_capacity, all->vacancy_count + 1)) {
                return lw_fail_memory(import->error);
            }
            all->vacancies[all->vacancy_count++] = (vacancy){wanted.pieces[i], cell};
        }
    }
    return LW_OK;
}

/* Tries the `most` vacancies that are nearest in reading order. */
static lw_status find_matches(lw_tiled_save *save, lw_placed *placed, size_t most, matching *all) {
    lw_cell from = cell_of(save, placed, 0);
    size_t near = 0;
    for (size_t end = all->vacancy_count; near < end;) {
        size_t middle = (near + end) / 2;
        lw_cell cell = all->vacancies[middle].cell;
        bool is_before = cell.y < from.y || (cell.y == from.y && cell.x < from.x);
        near = is_before ? middle + 1 : near;
        end = is_before ? end : middle;
    }
    for (size_t i = near - LW_MIN(near, most / 2); i < LW_MIN(all->vacancy_count, near + most / 2);
         i++) {
        const vacancy *place = &all->vacancies[i];
        int64_t rank = likeness(save, placed, place);
        if (rank < 0) {
            continue;
        }
        if (!LW_RESERVE(all->matches, all->match_capacity, all->match_count + 1)) {
            return lw_fail_memory(save->map.files.error);
        }
        int64_t cost =
            rank * 8 * LW_MAX_SIDE + abs(place->cell.x - from.x) + abs(place->cell.y - from.y);
        all->matches[all->match_count] =
            (match){cost << 32 | (int64_t)all->match_count, placed, place};
        all->match_count++;
    }
    return LW_OK;
}

static int by_cost(const void *a, const void *b) {
    return (((const match *)a)->cost > ((const match *)b)->cost) -
           (((const match *)a)->cost < ((const match *)b)->cost);
}

/* Moves a dropped shape whole, if its first cell can be a vacancy and the rest follow. */
static lw_status move_shape(lw_tiled_save *save, lw_placed *placed, const matching *all,
                            int64_t *budget) {
    lw_tiled *map = &save->map;
    int64_t area = placed->width * placed->height;
    int64_t first = 0;
    while (!lw_placed_covers(placed, first)) {
        first++;
    }
    for (size_t i = 0; i < all->vacancy_count && placed->is_dropped && *budget > 0; i++) {
        lw_placed to = *placed;
        to.x = all->vacancies[i].cell.x + map->left - first % to.width;
        to.y = all->vacancies[i].cell.y + map->top - first / to.width;
        int64_t at = first;
        while (at < area &&
               (!lw_placed_covers(&to, at) ||
                (lw_save_wants(save, cell_of(save, &to, at), to.stamp, (lw_stamp){0}) &&
                 !lw_import_has(&map->import, cell_of(save, &to, at), lw_stamp_top(to.stamp))))) {
            at++;
        }
        *budget -= at - first + 1;
        placed->is_dropped = at < area;
        LW_TRY(placed->is_dropped ? LW_OK : reshape(map, placed, to));
    }
    for (int64_t at = 0; !placed->is_dropped && at < area; at++) {
        LW_TRY(lw_placed_covers(placed, at)
                   ? lw_import_put(&map->import, cell_of(save, placed, at), placed->stamp)
                   : LW_OK);
    }
    return LW_OK;
}

static bool is_spare(const lw_placed *placed) {
    return placed->is_dropped && (is_single(placed) || placed->is_rectangle);
}

static lw_status reuse(lw_tiled_save *save, matching *all) {
    lw_tiled *map = &save->map;
    size_t spare = 0;
    for (size_t i = 0; i < map->object_count; i++) {
        spare += map->objects[i].is_dropped;
    }
    LW_TRY(spare ? find_vacancies(save, all) : LW_OK);
    int64_t budget = LW_MAX_LAYER_CELLS;
    for (size_t i = 0; spare && i < map->object_count; i++) {
        lw_placed *placed = &map->objects[i];
        LW_TRY(placed->is_dropped && !is_single(placed) && placed->stamp.pieces[0]->kind
                   ? move_shape(save, placed, all, &budget)
                   : LW_OK);
        LW_TRY(is_spare(placed) ? find_matches(save, placed, MOST_MATCHES / spare + 8, all)
                                : LW_OK);
    }
    if (all->match_count) {
        qsort(all->matches, all->match_count, sizeof *all->matches, by_cost);
    }
    for (size_t i = 0; i < all->match_count; i++) {
        const match *best = &all->matches[i];
        if (best->placed->is_dropped &&
            !lw_import_has(&map->import, best->place->cell, best->place->piece)) {
            LW_TRY(settle(save, best->placed, best->place->piece, best->place->cell));
        }
    }
    return LW_OK;
}

lw_status lw_objects_reuse(lw_tiled_save *save) {
    matching all = {0};
    lw_status status = reuse(save, &all);
    free(all.vacancies);
    free(all.matches);
    return status;
}

static lw_status add_placed(lw_tiled_save *save, lw_placed placed, const lw_piece *piece,
                            lw_cell cell) {
    lw_tiled *map = &save->map;
    if (!placed.element || !LW_RESERVE(map->objects, map->object_capacity, map->object_count + 1)) {
        return lw_fail_memory(map->files.error);
    }
    map->objects[map->object_count++] = placed;
    return settle(save, &map->objects[map->object_count - 1], piece, cell);
}

lw_status lw_object_copy(lw_tiled_save *save, const lw_piece *piece, lw_cell cell) {
    lw_tiled *map = &save->map;
    if (save->example_for != piece) {
        int best = 0;
        save->example_for = piece;
        save->example = SIZE_MAX;
        for (size_t i = 0; i < save->old_object_count; i++) {
            const lw_placed *placed = &map->objects[i];
            int score = 1 + 2 * lw_same_piece(placed->stamp.pieces[0], piece) + is_single(placed);
            if (is_only(placed, piece->kind) && (is_single(placed) || placed->is_rectangle) &&
                score >= best) {
                save->example = i;
                best = score;
            }
        }
    }
    if (save->example == SIZE_MAX) {
        return LW_NO;
    }
    lw_placed copy = map->objects[save->example];
    copy.element = lw_element_copy(&map->tree, copy.element);
    lw_tiled_give_id(&map->tree, map->root, copy.element, "nextobjectid");
    return add_placed(save, copy, piece, cell);
}

lw_status lw_object_add(lw_tiled_save *save, const lw_piece *piece, lw_cell cell) {
    lw_tiled *map = &save->map;
    lw_tree *tree = &map->tree;
    lw_placed last = map->object_count ? map->objects[map->object_count - 1] : (lw_placed){0};
    lw_element *layer = last.element ? last.element->parent
                                     : lw_tiled_add_layer(tree, map->root, "objectgroup", "Pieces");
    lw_element *object = lw_element_add(tree, layer, "object");
    lw_tiled_give_id(tree, map->root, object, "nextobjectid");
    const lw_brush *brush = lw_nearest_brush(save, piece);
    double across = 0;
    double down = 0;
    if (brush) {
        lw_tiled_origin origin = {.id = brush->id};
        LW_TRY(lw_origin_find_tile(map, map->tilesets, &origin));
        lw_tileset_anchor(origin.tileset, &across, &down);
        lw_element_set_number(tree, object, "gid", brush->id);
    }
    lw_placed placed = {object, cell.x + map->left,          cell.y + map->top, 1,
                        1,      .stamp = lw_stamp_of(piece), last.offset_x,     last.offset_y};
    lw_element_set_number(tree, object, "x",
                          ((double)placed.x + across) * map->tile_width - placed.offset_x);
    lw_element_set_number(tree, object, "y",
                          ((double)placed.y + down) * map->tile_height - placed.offset_y);
    lw_element_set_number(tree, object, "width", map->tile_width);
    lw_element_set_number(tree, object, "height", map->tile_height);
    return add_placed(save, placed, piece, cell);
}

static lw_status link_twin(lw_tiled_save *save, const lw_placed *placed) {
    lw_tiled *map = &save->map;
    const lw_kind *kind = placed->stamp.pieces[0]->kind;
    lw_cell twin = lw_links_partner(&save->pairs, save->target, cell_of(save, placed, 0));
    for (size_t i = 0; twin.x >= 0 && i < map->object_count; i++) {
        const lw_placed *other = &map->objects[i];
        if (!other->is_dropped && other->stamp.pieces[0]->kind == kind &&
            lw_same_cell(cell_of(save, other, 0), twin)) {
            return lw_object_link(save, placed->element, other->element);
        }
    }
    return LW_OK;
}

lw_status lw_objects_finish(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    LW_TRY(lw_links_find(save->target, &save->pairs, map->files.error));
    for (size_t i = 0; i < map->object_count; i++) {
        LW_TRY(map->objects[i].is_dropped ? LW_OK : link_twin(save, &map->objects[i]));
    }
    return lw_objects_remove_dropped(map);
}

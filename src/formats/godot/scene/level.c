#include "formats/godot/scene/level.h"

#include "formats/godot/header.h"

#include <math.h>
#include <stdlib.h>

enum { FARTHEST = 30000 };

/* Positions are saved with few digits, so one on a cell's edge may fall just short of it. */
static const double SLACK = 1e-4;

lw_status lw_tscn_cell(const lw_tscn_level *level, lw_vector2 position, lw_cell *cell) {
    lw_vector2 at = lw_affine_apply(level->to_cells, position);
    if (!(fabs(at.x) < FARTHEST && fabs(at.y) < FARTHEST)) {
        return lw_fail(level->import.error, LW_E_TOO_LARGE,
                       "it is more than %d cells from the scene's origin", FARTHEST);
    }
    *cell = lw_cell_at((int)floor(at.x + SLACK), (int)floor(at.y + SLACK));
    return LW_OK;
}

static bool is_decoration(const lw_mapping_layer *layer) {
    for (const lw_mapping_rule *rule = layer->rules; rule; rule = rule->next) {
        if (!lw_rule_is_nothing(rule)) {
            return false;
        }
    }
    return layer->rules != NULL;
}

/* Decoration is often drawn with smaller tiles than the pieces stand on. */
static bool sets_grid(const lw_tscn_level *level, const lw_tscn_tiles *tiles) {
    double width = tiles->map.tile_size.x;
    int scale = level->mapping->scale;
    return !is_decoration(tiles->layer) || width == scale ||
           fabs(width * tiles->map.node->global.across.x - scale) < 1 ||
           (scale == 1 && !tiles->next);
}

/* The grid is that of the first tile map that is not decoration of another size, or else the
 * root's. */
static lw_status find_grid(lw_tscn_level *level) {
    const lw_mapping *mapping = level->mapping;
    const lw_tscn_tiles *tiles = level->tile_layers;
    while (tiles && !sets_grid(level, tiles)) {
        tiles = tiles->next;
    }
    const lw_tile_map *map = tiles ? &tiles->map : NULL;
    lw_vector2 size = {mapping->scale, mapping->scale};
    size = map && map->tile_size.x > 0 ? map->tile_size : size;
    lw_affine grid = lw_affine_of((lw_vector2){mapping->origin[0], mapping->origin[1]}, 0, size);
    level->grid_node = map ? map->node : level->scene.root;
    level->to_cells = lw_affine_inverse(lw_affine_join(level->grid_node->global, grid));
    if (map && mapping->scale > 1 && size.x != mapping->scale &&
        fabs(size.x * map->node->global.across.x - mapping->scale) >= 1) {
        lw_import_note(&level->import, NULL,
                       "a cell is read as one of the %g-pixel tiles of '%s', and not as the "
                       "mapping's scale of %d",
                       size.x, map->node->name, mapping->scale);
    }
    for (const lw_tscn_piece *piece = level->pieces; piece; piece = piece->next) {
        if (size.x == 1 && !piece->layer->cell && !level->import.survey) {
            return lw_fail(level->import.error, LW_E_MISSING,
                           "the mapping does not say how many pixels a cell is; add 'scale: N'");
        }
    }
    return LW_OK;
}

/* An empty cell is floor, unless the game draws its floor. */
static bool gives_ground(const lw_import *import, const lw_mapping_rule *first) {
    for (const lw_mapping_rule *rule = first; rule; rule = rule->next) {
        if (rule->count == 1 && rule->pieces->kind == import->ground->kind) {
            return true;
        }
    }
    return false;
}

static lw_status read_header(lw_tscn_level *level) {
    lw_import *import = &level->import;
    bool draws_ground =
        gives_ground(import, level->mapping->rules) || gives_ground(import, level->own_rules);
    for (const lw_mapping_layer *layer = level->mapping->layers; layer; layer = layer->next) {
        draws_ground |= gives_ground(import, layer->rules);
    }
    import->fill = draws_ground ? &lw_void_piece : import->ground;
    lw_thing root = lw_object_thing(&level->scene.root->object, LW_NOWHERE);
    return lw_thing_header(import, &root);
}

typedef lw_status visitor(lw_tscn_level *level, void *user, lw_cell cell, lw_stamp stamp,
                          int source);

/* Tile layers, bottom first, and then nodes. */
static lw_status each_stamp(lw_tscn_level *level, visitor *visit, void *user) {
    int source = 0;
    for (lw_tscn_tiles *tiles = level->tile_layers; tiles; tiles = tiles->next, source++) {
        for (size_t i = 0; i < tiles->map.count; i++) {
            const lw_tile_cell *tile = &tiles->map.cells[i];
            lw_cell cell = lw_cell_at(tile->x + tiles->offset.x, tile->y + tiles->offset.y);
            lw_tile_stamp *meaning;
            if (!tile->is_erased) {
                LW_TRY(lw_tscn_tiles_meaning(level, tiles, tile->id, cell, &meaning));
                LW_TRY(lw_tscn_node_blame(tiles->map.node,
                                          visit(level, user, cell, meaning->stamp, source)));
            }
        }
    }
    for (const lw_tscn_piece *piece = level->pieces; piece; piece = piece->next) {
        if (!piece->is_dropped) {
            LW_TRY(lw_tscn_node_blame(piece->node,
                                      visit(level, user, piece->cell, piece->stamp, source)));
        }
    }
    return LW_OK;
}

static lw_status paint(lw_tscn_level *level, void *user, lw_cell cell, lw_stamp stamp, int source) {
    (void)user;
    return lw_import_paint(&level->import, cell.x - level->corner.x, cell.y - level->corner.y,
                           stamp, (lw_paint_source){source, .covers = true});
}

lw_status lw_tscn_paint(lw_tscn_level *level) {
    return each_stamp(level, paint, NULL);
}

typedef struct bounds {
    int left, top, right, bottom;
} bounds;

static lw_status include(lw_tscn_level *level, void *user, lw_cell cell, lw_stamp stamp,
                         int source) {
    (void)level, (void)source;
    bounds *box = user;
    if (stamp.count) {
        *box = (bounds){LW_MIN(box->left, cell.x), LW_MIN(box->top, cell.y),
                        LW_MAX(box->right, cell.x), LW_MAX(box->bottom, cell.y)};
    }
    return LW_OK;
}

static lw_status find_size(lw_tscn_level *level) {
    int64_t width = 0;
    int64_t height = 0;
    bounds box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    LW_TRY(lw_mapping_has_size(level->mapping)
               ? lw_header_read_size(&level->scene.root->object, &width, &height)
               : each_stamp(level, include, &box));
    if (box.left <= box.right) {
        level->corner = lw_cell_at(box.left, box.top);
        width = box.right - box.left + 1;
        height = box.bottom - box.top + 1;
    }
    return lw_import_size(&level->import, width, height);
}

lw_status lw_tscn_level_read(lw_tscn_level *level, const lw_source *source, lw_survey *survey,
                             lw_error *error) {
    *level = (lw_tscn_level){.mapping = source->mapping,
                             .import = {.source = source, .survey = survey, .error = error}};
    LW_TRY(lw_tscn_open(&level->scene, source, error));
    if (!lw_mapping_is_for_scenes(source->mapping)) {
        return lw_fail(error, LW_E_MISSING,
                       "a scene needs a mapping with 'nodes:' or 'tiles:' to be read as a level; "
                       "draft one with 'loopwright convert THIS.tscn loopwright.mapping'");
    }
    LW_TRY(lw_import_start(&level->import, level->mapping, NULL));
    for (const lw_mapping_layer *layer = level->mapping->layers; layer; layer = layer->next) {
        LW_TRY(layer->layout == LW_LAYOUT_NODES ? lw_tscn_find_pieces(level, layer)
                                                : lw_tscn_find_tile_layers(level, layer));
    }
    LW_TRY(find_grid(level));
    LW_TRY(lw_tscn_read_pieces(level));
    for (lw_tscn_tiles *tiles = level->tile_layers; tiles; tiles = tiles->next) {
        LW_TRY(lw_tscn_node_blame(tiles->map.node, lw_tscn_tiles_read(level, tiles)));
    }
    if (survey) {
        return LW_OK;
    }
    level->import.refuses_actors_in_walls = true;
    LW_TRY(read_header(level));
    LW_TRY(find_size(level));
    LW_TRY(lw_tscn_paint(level));
    LW_TRY(lw_tscn_note_doubts(level));
    LW_TRY(lw_tscn_note_unread(level));
    LW_TRY(lw_import_declare_files(&level->import, &level->scene.project.files));
    return lw_import_finish(&level->import);
}

void lw_tscn_level_release(lw_tscn_level *level) {
    for (lw_tscn_tiles *tiles = level->tile_layers; tiles; tiles = tiles->next) {
        free(tiles->map.cells);
        free(tiles->meanings);
    }
    lw_import_release(&level->import);
    lw_project_release(&level->scene.project);
}

lw_status lw_tscn_reader(const lw_source *source, lw_survey *survey, lw_draft **draft,
                         lw_error *error) {
    lw_tscn_level level;
    lw_status status = lw_tscn_level_read(&level, source, survey, error);
    status = lw_linked_files_verdict(&level.scene.project.files, status);
    if (!survey) {
        *draft = status == LW_OK ? lw_import_take(&level.import) : NULL;
    }
    lw_tscn_level_release(&level);
    return status;
}

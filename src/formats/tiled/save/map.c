#include "formats/tiled/save/save.h"

#include "formats/mapping/keys.h"

#include <stdlib.h>
#include <string.h>

static const char BLANK_XML[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"0\" "
    "height=\"0\" tilewidth=\"0\" tileheight=\"0\" infinite=\"0\" backgroundcolor=\"#14111f\" "
    "nextlayerid=\"1\" nextobjectid=\"1\"/>\n";
static const char BLANK_JSON[] =
    "{\"type\": \"map\", \"version\": \"1.8\", \"orientation\": \"orthogonal\", "
    "\"renderorder\": \"right-down\", \"width\": 0, \"height\": 0, \"infinite\": false, "
    "\"backgroundcolor\": \"#14111f\", \"nextlayerid\": 1, \"nextobjectid\": 1}";

void lw_tiled_give_id(lw_tree *tree, lw_element *map, lw_element *element, const char *counter) {
    const char *text = lw_element_get(map, counter);
    int64_t id;
    /* Tiled numbers what has no id, or the id 0, when it loads the map. */
    if (text && lw_span_number(lw_span_of(text), 1, INT32_MAX, &id)) {
        lw_element_set_number(tree, element, "id", (double)id);
        lw_element_set_number(tree, map, counter, (double)id + 1);
    } else if (lw_element_get(element, "id")) {
        lw_element_set_number(tree, element, "id", 0);
    }
}

lw_element *lw_tiled_add_layer(lw_tree *tree, lw_element *map, const char *tag, const char *name) {
    lw_element *layer = lw_element_add(tree, map, tag);
    lw_tiled_give_id(tree, map, layer, "nextlayerid");
    lw_element_set(tree, layer, "name", name);
    return layer;
}

static void remember(lw_tree *tree, lw_element *map, const char *text) {
    lw_element_set_value(tree, lw_element_own_property(tree, map, LW_REMEMBERED, NULL), text);
}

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
        remember(&tree, map, "map:\n");
        status = lw_tileset_add(&tree, map, registry, error);
    }
    if (status == LW_OK) {
        lw_element *layer = lw_tiled_add_layer(&tree, map, "layer", "Tiles");
        lw_element_set_number(&tree, layer, "width", 0);
        lw_element_set_number(&tree, layer, "height", 0);
        lw_element_set(&tree, lw_element_add(&tree, layer, "data"), "encoding", "csv");
        status = lw_tree_write(&tree, map, lw_span_of(""), text, error);
    }
    lw_tree_release(&tree);
    lw_arena_release(&arena);
    return status;
}

lw_cell lw_save_cell(const lw_tiled_save *save, int64_t x, int64_t y) {
    x -= save->map.left;
    y -= save->map.top;
    return x >= 0 && y >= 0 && x < LW_MAX_SIDE && y < LW_MAX_SIDE ? lw_cell_at((int)x, (int)y)
                                                                  : LW_NOWHERE;
}

bool lw_save_keeps(const lw_tiled_save *save, lw_cell cell, lw_stamp stamp) {
    const lw_import *import = &save->map.import;
    /* Ground stays under a new tile, unless the cell is to be empty. */
    const lw_piece *wanted = lw_draft_piece_on(save->target, cell, import->ground->layer);
    if (stamp.count == 1 && stamp.pieces[0] == import->ground && wanted &&
        !lw_same_piece(wanted, import->fill)) {
        return true;
    }
    return lw_import_keeps(import, lw_cell_at(cell.x - save->shift.x, cell.y - save->shift.y),
                           save->target, cell, stamp);
}

bool lw_save_wants(const lw_tiled_save *save, lw_cell cell, lw_stamp stamp, lw_stamp there) {
    bool wants = true;
    for (int i = 0; wants && i < stamp.count; i++) {
        const lw_piece *piece = stamp.pieces[i];
        wants = lw_same_piece(piece, lw_piece_or_void(save->target, cell, piece->layer)) &&
                (lw_piece_is(piece, LW_TILE) || lw_stamp_on(there, piece->layer) ||
                 !lw_import_has(&save->map.import, cell, piece));
    }
    return wants;
}

/* As the map has such pieces; or if it has none, an actor as an object and the rest as tiles. */
static lw_status place(lw_tiled_save *save, const lw_piece *piece, lw_cell cell) {
    lw_status status = lw_tiles_paint(save, piece, cell, true);
    status = status == LW_NO && !save->map.is_ours ? lw_object_copy(save, piece, cell) : status;
    if (status == LW_NO &&
        (!lw_piece_is(piece, LW_ACTOR) || (!save->map.object_count && !save->map.is_ours))) {
        status = lw_tiles_paint(save, piece, cell, false);
    }
    status = status == LW_NO ? lw_object_copy(save, piece, cell) : status;
    return status == LW_NO ? lw_object_add(save, piece, cell) : status;
}

static lw_status complete_cell(lw_tiled_save *save, lw_cell cell) {
    const lw_import *import = &save->map.import;
    lw_stack wanted = lw_stack_or_void(save->target, cell);
    const lw_piece *bottom = wanted.pieces[0];
    const lw_piece *was = lw_piece_or_void(
        import->draft, lw_cell_at(cell.x - save->shift.x, cell.y - save->shift.y), bottom->layer);
    bool was_actor =
        lw_draft_actor(import->draft, lw_cell_at(cell.x - save->shift.x, cell.y - save->shift.y)) &&
        wanted.count == 1;
    /* Ground may go without saying, but a tile that is rubbed out should not leave a hole. */
    if (lw_same_piece(bottom, import->ground) && (was != import->ground || was_actor) &&
        !lw_import_painted(import, cell.x, cell.y, bottom->layer)) {
        lw_status status = lw_tiles_paint(save, bottom, cell, !save->map.is_ours);
        LW_TRY(status == LW_NO ? LW_OK : status);
    }
    /* Bottom first, so that a tile has the first claim on a layer. */
    while (lw_import_lacks(import, save->target, cell)) {
        int i = 0;
        while (lw_import_has(import, cell, wanted.pieces[i])) {
            i++;
        }
        bool is_implied = !i && wanted.count > 1 && lw_same_piece(bottom, import->ground) &&
                          lw_import_under(import, lw_stamp_of(wanted.pieces[1])) == import->ground;
        LW_TRY(place(save, wanted.pieces[i + is_implied], cell));
    }
    return LW_OK;
}

static lw_status write_map(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    int width = lw_draft_width(save->target);
    int height = lw_draft_height(save->target);
    LW_TRY(lw_brushes_find(save));
    LW_TRY(lw_save_resize(save));
    LW_TRY(lw_tiles_clear_misfits(save));
    LW_TRY(lw_objects_drop_misfits(save));
    LW_TRY(lw_import_size(&map->import, width, height));
    LW_TRY(lw_tiled_paint(map));
    LW_TRY(lw_objects_reuse(save));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            LW_TRY(complete_cell(save, lw_cell_at(x, y)));
        }
    }
    lw_tiles_write(save);
    return lw_objects_finish(save);
}

static lw_status write_header(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    lw_owners owners = {map, map->root, .class = lw_tiled_class(map->root)};
    for (int i = 0; lw_key_at(i); i++) {
        const char *key = lw_key_at(i);
        const lw_mapped_value *given = lw_setting_find(map->import.mapping->keys, key);
        lw_mapped_value mapped = given ? *given : (lw_mapped_value){.property = key};
        char *values = lw_key_values(save->target, key);
        if (values && mapped.property && !lw_key_holds(map->import.draft, key, values)) {
            lw_property_write(&owners, map->root, &mapped, NULL, values);
        }
        map->tree.failed |= !values;
        free(values);
    }
    char *text;
    LW_TRY(lw_text_to_remember(save->target, map->import.draft, &text, map->files.error));
    /* Someone else's map gets this property only when there are comments to keep. */
    if (text && (map->is_ours || *text == ';' || strstr(text, "\n;"))) {
        remember(&map->tree, map->root, text);
    }
    free(text);
    return LW_OK;
}

static lw_status write_text(lw_tiled_save *save, const lw_source *source, const lw_draft *draft,
                            lw_buffer *text, lw_error *error) {
    lw_tiled *map = &save->map;
    LW_TRY(lw_tiled_open(map, source, NULL, error));
    LW_TRY(lw_align_draft(draft, map->import.draft, &save->target, &save->shift, error));
    LW_TRY(write_header(save));
    LW_TRY(write_map(save));
    lw_buffer_add(text, source->bytes,
                  (size_t)(map->text.at - source->bytes)); /* a byte-order mark */
    return lw_tree_write(&map->tree, map->root, map->text, text, error);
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
    /* After a failed allocation, a refusal may be about an element that was never made. */
    status = save.map.tree.failed ? lw_fail_memory(error) : status;
    status = lw_linked_files_verdict(&save.map.files, status);
    lw_tiled_release(&save.map);
    free(save.brushes);
    free(save.pairs.items);
    if (status == LW_OK) {
        status = lw_check_saved(lw_tiled_read, &source, &written, save.target, save.map.is_infinite,
                                text, error);
    }
    lw_draft_destroy(save.target);
    lw_buffer_release(&written);
    lw_buffer_release(&blank);
    return status;
}

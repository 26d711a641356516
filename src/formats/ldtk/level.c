/* Paints an LDtk level, layer by layer, and IntGrid values by their names. */
#include "formats/ldtk/ldtk.h"

#include <stdio.h>
#include <string.h>

json_t *lw_ldtk_definitions(const lw_ldtk *in, const char *list) {
    return json_object_get(json_object_get(in->project, "defs"), list);
}

const json_t *lw_ldtk_definition(const lw_ldtk *in, const char *list, int64_t uid) {
    size_t index;
    json_t *item;
    json_array_foreach(lw_ldtk_definitions(in, list), index, item) {
        if (lw_ldtk_number(item, "uid") == uid) {
            return item;
        }
    }
    return NULL;
}

bool lw_ldtk_has_type(const json_t *layer, const char *type) {
    return strcmp(lw_json_text(layer, "__type"), type) == 0;
}

lw_status lw_ldtk_stamp(lw_ldtk *in, const lw_names *names, const lw_ldtk_fields *fields,
                        lw_cell cell, lw_stamp *stamp) {
    lw_thing thing = lw_ldtk_thing(fields, cell);
    return lw_thing_stamp(&in->import, lw_import_rule(&in->import, NULL, names), names, &thing,
                          stamp);
}

/* A name such as "conveyor_left" or "plate_a" gives the kind its first option. */
static bool spell_compound(const lw_ldtk *in, lw_span name, char text[200]) {
    lw_span option = {0};
    while (name.size && name.at[name.size - 1] != '_') {
        name.size--;
        option = (lw_span){name.at + name.size, option.size + 1};
    }
    name.size -= name.size > 0;
    const lw_kind *kind = lw_piece_kind(in->files.source->registry, name);
    return kind && kind->options[0].name &&
           snprintf(text, 200, "%s %s=%.*s", kind->name, kind->options[0].name, LW_SHOWN(option)) >
               0;
}

lw_status lw_ldtk_stamp_value(lw_ldtk *in, const lw_names *names, lw_cell cell, lw_stamp *stamp) {
    *stamp = (lw_stamp){0};
    if (lw_names_known(&in->import, names)) {
        return lw_ldtk_stamp(in, names, &(lw_ldtk_fields){.in = in}, cell, stamp);
    }
    char text[200];
    for (int i = 0; i < names->count; i++) {
        if (spell_compound(in, names->items[i], text)) {
            lw_status status = lw_stamp_parse(in->import.draft, text, stamp, in->import.error);
            return status == LW_INVALID && in->import.survey ? LW_NO : status;
        }
    }
    return LW_NO;
}

static void name_int(const lw_ldtk_layer *self, int64_t value, lw_names *names) {
    const json_t *defined =
        lw_ldtk_definition(self->in, "layers", lw_ldtk_number(self->layer, "layerDefUid"));
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(defined, "intGridValues"), index, item) {
        if (lw_ldtk_number(item, "value") == value) {
            lw_names_add(names, lw_json_text(item, "identifier"));
        }
    }
    bool is_unnamed = !names->count;
    lw_names_add_numbered(names, self->name, value);
    lw_names_add(names, is_unnamed ? self->name : NULL);
}

/* An empty cell is floor, unless the project has a value for painting floor. */
static lw_status read_int_values(lw_ldtk_layer *self) {
    lw_import *import = &self->in->import;
    const json_t *defined =
        lw_ldtk_definition(self->in, "layers", lw_ldtk_number(self->layer, "layerDefUid"));
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(defined, "intGridValues"), index, item) {
        lw_names names = {0};
        lw_stamp stamp;
        name_int(self, lw_ldtk_number(item, "value"), &names);
        lw_status status = lw_ldtk_stamp_value(self->in, &names, LW_NOWHERE, &stamp);
        LW_TRY(status == LW_NO
                   ? lw_import_declare(import, NULL, names.items[0].at, LW_MAY_NEED_RULE)
               : status == LW_STOPPED ? status
                                      : LW_OK);
        if (lw_stamp_find(stamp, import->ground->kind) && !import->mapping->fill) {
            import->fill = &lw_void_piece;
        }
    }
    return LW_OK;
}

lw_status lw_ldtk_fill(const lw_ldtk_layer *self, int64_t x, int64_t y, int64_t across,
                       int64_t down, lw_stamp stamp) {
    lw_ldtk *in = self->in;
    if (across * down > 1 && (in->covered += (size_t)(across * down)) > LW_MAX_LAYER_CELLS) {
        return lw_fail(in->files.error, LW_E_TOO_LARGE, "a map's layers may hold %u cells together",
                       LW_MAX_LAYER_CELLS);
    }
    x = lw_ldtk_cell(in, self->layer, 0, x);
    y = lw_ldtk_cell(in, self->layer, 1, y);
    for (int64_t i = 0; i < across * down; i++) {
        /* A level's size need not be a whole number of a coarse layer's cells. */
        if (!i || (x + i % across < in->import.width && y + i / across < in->import.height)) {
            LW_TRY(
                lw_import_paint(&in->import, x + i % across, y + i / across, stamp, self->source));
        }
    }
    return LW_OK;
}

void lw_ldtk_note_off_grid(const lw_ldtk_layer *self, int64_t x, int64_t y, lw_stamp stamp) {
    lw_ldtk *in = self->in;
    int64_t near = in->grid / 3;
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t edge = axis ? y : x;
        if (near && lw_ldtk_cell(in, self->layer, axis, edge - near - 1) ==
                        lw_ldtk_cell(in, self->layer, axis, edge + near)) {
            lw_import_note(&in->import, self->name,
                           "'%s' of the layer '%s' lies between cells, and is read as on the "
                           "nearest; snap it to the grid",
                           lw_stamp_top(stamp)->text, self->name);
        }
    }
}

lw_status lw_ldtk_paint_square(const lw_ldtk_layer *self, int64_t x, int64_t y, lw_stamp stamp) {
    lw_ldtk *in = self->in;
    int64_t side = self->grid / in->grid;
    if (!stamp.count) {
        return LW_OK;
    }
    if (!in->import.survey && (side < 1 || side > LW_MAX_SIDE || self->grid % in->grid ||
                               (side > 1 && !lw_piece_is(lw_stamp_top(stamp), LW_TILE)))) {
        return lw_fail(in->files.error, LW_E_UNSUPPORTED,
                       "it has '%s', but its cells are %d pixels and the level's are %d; a mapping "
                       "can leave a layer out ('NAME = nothing'), or set 'scale: PIXELS'",
                       lw_stamp_top(stamp)->text, (int)self->grid, (int)in->grid);
    }
    lw_ldtk_note_off_grid(self, x, y, stamp);
    side = LW_MAX(1, LW_MIN(side, LW_MAX_SIDE));
    return lw_ldtk_fill(self, x + in->grid / 2, y + in->grid / 2, side, side, stamp);
}

static lw_status read_int_grid(lw_ldtk_layer *self) {
    lw_ldtk *in = self->in;
    const json_t *values = json_object_get(self->layer, "intGridCsv");
    int64_t width = lw_ldtk_number(self->layer, "__cWid");
    if (width < 1 ||
        (int64_t)json_array_size(values) != width * lw_ldtk_number(self->layer, "__cHei")) {
        return lw_fail(in->files.error, LW_E_BAD_VALUE,
                       "'intGridCsv' should hold one value for each of its cells");
    }
    LW_TRY(read_int_values(self));
    for (int64_t i = 0; i < (int64_t)json_array_size(values); i++) {
        int64_t value = lw_ldtk_whole(json_array_get(values, (size_t)i));
        struct lw_known_value *known = &self->known[(size_t)value % LW_CACHED_VALUES];
        int64_t row = i / width;
        if (value && known->value != value) {
            lw_names names = {0};
            lw_cell cell = lw_cell_at((int)(i % width), (int)row);
            name_int(self, value, &names);
            lw_status status = lw_ldtk_stamp_value(in, &names, cell, &known->stamp);
            status = status == LW_NO ? lw_ldtk_stamp(in, &names, &(lw_ldtk_fields){.in = in}, cell,
                                                     &known->stamp)
                                     : status;
            LW_TRY(lw_explain(status, in->files.error, "(%d, %d)", cell.x, cell.y));
            known->value = value;
        }
        LW_TRY(value ? lw_ldtk_paint_square(self, i % width * self->grid, row * self->grid,
                                            known->stamp)
                     : LW_OK);
    }
    memset(self->known, 0, sizeof self->known);
    return LW_OK;
}

static lw_status read_layer(lw_ldtk *in, const json_t *layer, int number) {
    /* No layer covers another, and no entity is drawn twice. */
    lw_ldtk_layer self = {in, layer, lw_json_text(layer, "__identifier"),
                          lw_ldtk_number(layer, "__gridSize"),
                          .source = {.number = lw_ldtk_has_type(layer, "Entities") ? -1 : number}};
    in->import.place = self.name;
    if (self.grid > in->grid && in->import.mapping->scale == 1 &&
        json_array_size(json_object_get(layer, "entityInstances"))) {
        lw_import_note(&in->import, NULL,
                       "a cell is read as %d pixels, though those of the layer '%s' are %d; a "
                       "mapping can say 'scale: PIXELS'",
                       (int)in->grid, self.name, (int)self.grid);
    }
    LW_TRY(lw_ldtk_has_type(layer, "IntGrid") ? read_int_grid(&self) : LW_OK);
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(layer, "entityInstances"), index, item) {
        LW_TRY(lw_ldtk_entity(&self, item));
    }
    json_array_foreach(json_object_get(layer, "gridTiles"), index, item) {
        LW_TRY(lw_ldtk_tile(&self, item, false));
    }
    json_array_foreach(json_object_get(layer, "autoLayerTiles"), index, item) {
        LW_TRY(lw_ldtk_tile(&self, item, true));
    }
    return LW_OK;
}

static bool is_left_out(lw_ldtk *in, const json_t *layer) {
    lw_names names = {0};
    lw_names_add(&names, lw_json_text(layer, "__identifier"));
    return lw_rule_is_nothing(lw_rule_find(in->import.mapping, NULL, &names)) &&
           lw_import_rule(&in->import, NULL, &names);
}

/* The cells are those of the lowest IntGrid layer, or else of the lowest layer. */
static lw_status choose_grid(lw_ldtk *in, const json_t *level, const json_t *layers) {
    bool has_int_grid = false;
    size_t index;
    json_t *layer;
    in->grid = 0;
    json_array_foreach(layers, index, layer) {
        if (!is_left_out(in, layer) && (lw_ldtk_has_type(layer, "IntGrid") || !has_int_grid)) {
            int64_t grid = lw_ldtk_number(layer, "__gridSize");
            if (in->import.survey && in->grid && grid != in->grid &&
                has_int_grid == lw_ldtk_has_type(layer, "IntGrid")) {
                memcpy(in->import.survey->grids, (int[]){(int)in->grid, (int)grid},
                       2 * sizeof(int));
            }
            in->grid = grid;
            has_int_grid = lw_ldtk_has_type(layer, "IntGrid");
        }
    }
    in->grid = in->import.mapping->scale > 1 ? in->import.mapping->scale : in->grid;
    if (in->grid < 1) {
        return lw_fail(in->files.error, LW_E_MISSING, "it has no layer with a grid");
    }
    return lw_import_size(&in->import, (lw_ldtk_number(level, "pxWid") + in->grid - 1) / in->grid,
                          (lw_ldtk_number(level, "pxHei") + in->grid - 1) / in->grid);
}

/* Another level may use any of the project's entities and tags. */
static lw_status declare_names(lw_ldtk *in) {
    lw_import *import = &in->import;
    size_t index;
    json_t *item;
    json_array_foreach(lw_ldtk_definitions(in, "entities"), index, item) {
        LW_TRY(lw_import_declare(import, NULL, lw_json_text(item, "identifier"), LW_MAY_NEED_RULE));
    }
    json_array_foreach(lw_ldtk_definitions(in, "layers"), index, item) {
        lw_import_declare_set(import, lw_json_text(item, "identifier"));
    }
    json_array_foreach(lw_ldtk_definitions(in, "tilesets"), index, item) {
        const json_t *tags = json_object_get(item, "enumTags");
        lw_import_declare_set(import, lw_json_text(item, "identifier"));
        for (size_t i = 0; i < json_array_size(tags); i++) {
            LW_TRY(lw_import_declare(import, NULL,
                                     lw_json_text(json_array_get(tags, i), "enumValueId"),
                                     LW_IS_DECORATION));
        }
    }
    return LW_OK;
}

lw_status lw_ldtk_paint(lw_ldtk *in, const json_t *level) {
    lw_import *import = &in->import;
    const json_t *layers = json_object_get(level, "layerInstances");
    LW_TRY(lw_import_start(import, lw_mapping_for_maps(import->source->mapping), NULL));
    import->fill = import->ground;
    in->covered = 0;
    lw_ldtk_fields fields = {in, .owner = level};
    lw_thing header = lw_ldtk_thing(&fields, LW_NOWHERE);
    LW_TRY(lw_thing_header(import, &header));
    if (!lw_draft_get(import->draft, "name", 0)) {
        LW_TRY(
            lw_draft_set(import->draft, "name", lw_json_text(level, "identifier"), import->error));
    }
    LW_TRY(choose_grid(in, level, layers));
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        LW_TRY(is_left_out(in, layer) ? LW_OK : lw_ldtk_references(in, layer));
    }
    /* Layers are listed topmost first. */
    for (size_t i = json_array_size(layers); i-- > 0;) {
        const json_t *layer = json_array_get(layers, i);
        LW_TRY(lw_explain(is_left_out(in, layer) ? LW_OK : read_layer(in, layer, (int)i),
                          import->error, "layer '%s'", lw_json_text(layer, "__identifier")));
    }
    LW_TRY(declare_names(in));
    return lw_import_finish(import);
}

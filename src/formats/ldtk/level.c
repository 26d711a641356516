/* Paints an LDtk level: IntGrid values and entities by their names, and tiles by their enum tags.
 */
#include "ldtk.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHED_VALUES = 256 };

static int64_t whole(const json_t *value) {
    double number = json_number_value(value);
    return number > INT32_MIN && number < INT32_MAX ? (int64_t)number : INT32_MAX;
}

static int64_t number_of(const json_t *object, const char *key) {
    return whole(json_object_get(object, key));
}

static const json_t *definition(const lw_ldtk *in, const char *list, int64_t uid) {
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(json_object_get(in->project, "defs"), list), index, item) {
        if (number_of(item, "uid") == uid) {
            return item;
        }
    }
    return NULL;
}

static void gather_value(const json_t *value, bool is_enum, lw_gather *gather) {
    char text[LW_SCALAR_SIZE];
    const char *scalar = lw_json_scalar(value, text);
    if (scalar) {
        lw_gather_text(gather, scalar, is_enum ? scalar : NULL);
    } else if (json_object_get(value, "cx")) {
        lw_gather_vector(gather, (int)number_of(value, "cx"), (int)number_of(value, "cy"));
    }
}

/* `self` is a level or an entity. Two entities that refer to each other are a pair. */
static lw_status get_field(const void *self, const char *name, lw_gather *gather) {
    size_t index;
    json_t *field;
    json_array_foreach(json_object_get(self, "fieldInstances"), index, field) {
        const json_t *value = json_object_get(field, "__value");
        if (!lw_span_is(lw_span_of(lw_json_text(field, "__identifier")), name)) {
            continue;
        }
        bool is_enum = strstr(lw_json_text(field, "__type"), "Enum") != NULL;
        const char *other = lw_json_text(value, "entityIid");
        const char *own = lw_json_text(self, "iid");
        if (*other) {
            char pair[16];
            snprintf(pair, sizeof pair, "p%08x",
                     (unsigned)(lw_hash(own, strlen(own)) ^ lw_hash(other, strlen(other))));
            lw_gather_text(gather, pair, NULL);
        }
        gather_value(value, is_enum, gather);
        for (size_t i = 0; i < json_array_size(value); i++) {
            gather_value(json_array_get(value, i), is_enum, gather);
        }
        return LW_OK;
    }
    return LW_NO;
}

static lw_status stamp_named(lw_ldtk *in, const lw_names *names, const json_t *entity, lw_cell cell,
                             lw_stamp *stamp) {
    lw_thing thing = {.get = get_field, .self = entity, .cell = cell, .loose = in->mapping};
    return lw_thing_stamp(&in->canvas, lw_rule_find(in->mapping, NULL, names), names, &thing,
                          stamp);
}

/* A name such as "conveyor_left" or "plate_a" gives the kind its first option. Else LW_NO. */
static lw_status stamp_compound(lw_ldtk *in, lw_span name, lw_stamp *stamp) {
    lw_span option = {0};
    while (name.size && name.at[name.size - 1] != '_') {
        name.size--;
        option = (lw_span){name.at + name.size, option.size + 1};
    }
    name.size -= name.size > 0;
    const lw_kind *kind = lw_piece_kind(in->files.source->registry, name);
    if (!kind || !kind->options[0].name) {
        return LW_NO;
    }
    char text[200];
    snprintf(text, sizeof text, "%s %s=%.*s", kind->name, kind->options[0].name, LW_SHOWN(option));
    return lw_canvas_piece(&in->canvas, text, stamp);
}

/* An IntGrid value or a tagged tile. LW_NO if none of its names means anything. */
static lw_status stamp_value(lw_ldtk *in, const lw_names *names, lw_stamp *stamp) {
    *stamp = (lw_stamp){0};
    if (lw_names_known(&in->canvas, in->mapping, names)) {
        return stamp_named(in, names, NULL, LW_NOWHERE, stamp);
    }
    lw_status status = LW_NO;
    for (int i = 0; status == LW_NO && i < names->count; i++) {
        status = stamp_compound(in, names->items[i], stamp);
    }
    return status;
}

static lw_status stamp_int(lw_ldtk *in, const json_t *layer, int64_t value, lw_stamp *stamp) {
    const json_t *defined = definition(in, "layers", number_of(layer, "layerDefUid"));
    lw_names names = {0};
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(defined, "intGridValues"), index, item) {
        if (number_of(item, "value") == value) {
            lw_names_add(&names, lw_json_text(item, "identifier"));
        }
    }
    bool is_unnamed = !names.count;
    snprintf(names.digits, sizeof names.digits, "%.40s#%d", lw_json_text(layer, "__identifier"),
             (int)value);
    lw_names_add(&names, names.digits);
    lw_names_add(&names, is_unnamed ? lw_json_text(layer, "__identifier") : NULL);
    lw_status status = stamp_value(in, &names, stamp);
    return status == LW_NO ? stamp_named(in, &names, NULL, LW_NOWHERE, stamp) : status;
}

/* An empty cell is floor, unless the project has a value for painting floor. */
static lw_status choose_fill(lw_ldtk *in, const json_t *layer) {
    const json_t *defined = definition(in, "layers", number_of(layer, "layerDefUid"));
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(defined, "intGridValues"), index, item) {
        lw_stamp stamp = {0};
        if (stamp_int(in, layer, number_of(item, "value"), &stamp) == LW_STOPPED) {
            return LW_STOPPED;
        }
        if (stamp.tile == in->canvas.floor && !(in->mapping && in->mapping->fill)) {
            in->canvas.fill = &lw_void_piece;
        }
    }
    return LW_OK;
}

static int64_t cell_of(const lw_ldtk *in, int64_t pixel) {
    return (pixel - (pixel < 0 ? in->grid - 1 : 0)) / in->grid;
}

/* Paints the cell that holds a pixel of the layer. */
static lw_status paint(lw_ldtk *in, const json_t *layer, int64_t x, int64_t y, lw_stamp stamp) {
    return lw_canvas_paint(&in->canvas, cell_of(in, x + number_of(layer, "__pxTotalOffsetX")),
                           cell_of(in, y + number_of(layer, "__pxTotalOffsetY")), stamp);
}

static lw_status read_int_grid(lw_ldtk *in, const json_t *layer) {
    const json_t *values = json_object_get(layer, "intGridCsv");
    int64_t width = number_of(layer, "__cWid");
    if (number_of(layer, "__gridSize") != in->grid) {
        return lw_fail(in->files.error, LW_E_UNSUPPORTED,
                       "its cells are %d pixels, but another layer's are %d",
                       (int)number_of(layer, "__gridSize"), (int)in->grid);
    }
    if (width < 1 || (int64_t)json_array_size(values) != width * number_of(layer, "__cHei")) {
        return lw_fail(in->files.error, LW_E_BAD_VALUE,
                       "'intGridCsv' should hold one value for each of its cells");
    }
    LW_TRY(choose_fill(in, layer));
    int64_t left = cell_of(in, number_of(layer, "__pxTotalOffsetX") + in->grid / 2);
    int64_t top = cell_of(in, number_of(layer, "__pxTotalOffsetY") + in->grid / 2);
    lw_stamp stamps[CACHED_VALUES] = {{0}};
    int64_t cached[CACHED_VALUES] = {0};
    for (int64_t i = 0; i < (int64_t)json_array_size(values); i++) {
        int64_t value = whole(json_array_get(values, (size_t)i));
        size_t slot = (size_t)value % CACHED_VALUES;
        if (value && cached[slot] != value) {
            LW_TRY(lw_explain(stamp_int(in, layer, value, &stamps[slot]), in->files.error,
                              "(%d, %d)", (int)(i % width), (int)(i / width)));
            cached[slot] = value;
        }
        LW_TRY(value ? lw_canvas_paint(&in->canvas, left + i % width, top + i / width, stamps[slot])
                     : LW_OK);
    }
    return LW_OK;
}

static lw_status read_entity(lw_ldtk *in, const json_t *layer, const json_t *entity) {
    int64_t corner[2];
    int64_t cells[2];
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t size = number_of(entity, axis ? "height" : "width");
        const json_t *pixel = json_array_get(json_object_get(entity, "px"), axis);
        double pivot = json_number_value(json_array_get(json_object_get(entity, "__pivot"), axis));
        pivot = LW_MAX(LW_MIN(pivot, 1), 0);
        cells[axis] = LW_MAX(1, LW_MIN((size + in->grid / 2) / in->grid, LW_MAX_SIDE));
        /* The centre of its first cell. */
        corner[axis] = whole(pixel) - (int64_t)(pivot * (double)size) + size / cells[axis] / 2;
    }
    int64_t own_grid = number_of(layer, "__gridSize");
    const json_t *grid = json_object_get(entity, "__grid");
    int64_t x = whole(json_array_get(grid, 0)) * own_grid + own_grid / 2;
    int64_t y = whole(json_array_get(grid, 1)) * own_grid + own_grid / 2;
    lw_names names = {0};
    lw_names_add(&names, lw_json_text(entity, "__identifier"));
    lw_stamp stamp;
    lw_cell cell = lw_cell_at((int)cell_of(in, x), (int)cell_of(in, y));
    LW_TRY(lw_explain(stamp_named(in, &names, entity, cell, &stamp), in->files.error, "(%d, %d)",
                      cell.x, cell.y));
    if (!stamp.tile || stamp.actor || cells[0] * cells[1] == 1) {
        return paint(in, layer, x, y, stamp);
    }
    if ((in->covered += (size_t)(cells[0] * cells[1])) > LW_MAX_LAYER_CELLS) {
        return lw_fail(in->files.error, LW_E_TOO_LARGE, "a map's layers may hold %u cells together",
                       LW_MAX_LAYER_CELLS);
    }
    for (int64_t i = 0; i < cells[0] * cells[1]; i++) {
        LW_TRY(paint(in, layer, corner[0] + i % cells[0] * in->grid,
                     corner[1] + i / cells[0] * in->grid, stamp));
    }
    return LW_OK;
}

/* Tiles are decoration, unless their tileset tags them with a name that we know. */
static lw_status read_tile(lw_ldtk *in, const json_t *layer, const json_t *tile) {
    const json_t *tileset = definition(in, "tilesets", number_of(layer, "__tilesetDefUid"));
    lw_names names = {0};
    size_t index;
    json_t *tag;
    json_array_foreach(json_object_get(tileset, "enumTags"), index, tag) {
        const json_t *ids = json_object_get(tag, "tileIds");
        for (size_t i = 0; i < json_array_size(ids); i++) {
            if (whole(json_array_get(ids, i)) == number_of(tile, "t")) {
                lw_names_add(&names, lw_json_text(tag, "enumValueId"));
            }
        }
    }
    snprintf(names.digits, sizeof names.digits, "%.40s#%d", lw_json_text(tileset, "identifier"),
             (int)number_of(tile, "t"));
    lw_names_add(&names, names.digits);
    lw_stamp stamp;
    lw_status status = stamp_value(in, &names, &stamp);
    if (status != LW_OK) {
        return status == LW_NO ? LW_OK : status;
    }
    int64_t flips = number_of(tile, "f");
    LW_TRY(lw_canvas_turn(
        &in->canvas, (flips & 1 ? LW_FLIP_ACROSS : 0) | (flips & 2 ? LW_FLIP_DOWN : 0), 0, &stamp));
    const json_t *pixel = json_object_get(tile, "px");
    return paint(in, layer, whole(json_array_get(pixel, 0)) + in->grid / 2,
                 whole(json_array_get(pixel, 1)) + in->grid / 2, stamp);
}

static lw_status read_layer(lw_ldtk *in, const json_t *layer) {
    if (strcmp(lw_json_text(layer, "__type"), "IntGrid") == 0) {
        return read_int_grid(in, layer);
    }
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(layer, "entityInstances"), index, item) {
        LW_TRY(read_entity(in, layer, item));
    }
    json_array_foreach(json_object_get(layer, "gridTiles"), index, item) {
        LW_TRY(read_tile(in, layer, item));
    }
    return LW_OK;
}

static bool is_left_out(const lw_ldtk *in, const json_t *layer) {
    lw_names names = {0};
    lw_names_add(&names, lw_json_text(layer, "__identifier"));
    return lw_rule_is_nothing(lw_rule_find(in->mapping, NULL, &names));
}

/* The cells are those of the lowest IntGrid layer, or else of the lowest layer. */
static lw_status choose_grid(lw_ldtk *in, const json_t *level, const json_t *layers) {
    bool has_int_grid = false;
    size_t index;
    json_t *layer;
    in->grid = 0;
    json_array_foreach(layers, index, layer) {
        bool is_int_grid = strcmp(lw_json_text(layer, "__type"), "IntGrid") == 0;
        if (!is_left_out(in, layer) && (is_int_grid || !has_int_grid)) {
            in->grid = number_of(layer, "__gridSize");
            has_int_grid = is_int_grid;
        }
    }
    if (in->grid < 1) {
        return lw_fail(in->files.error, LW_E_MISSING, "it has no layer with a grid");
    }
    return lw_canvas_size(&in->canvas, (number_of(level, "pxWid") + in->grid - 1) / in->grid,
                          (number_of(level, "pxHei") + in->grid - 1) / in->grid);
}

lw_status lw_ldtk_paint(lw_ldtk *in, const json_t *level) {
    lw_canvas *canvas = &in->canvas;
    const json_t *layers = json_object_get(level, "layerInstances");
    LW_TRY(lw_canvas_start(canvas, in->files.source->registry, NULL));
    canvas->fill = canvas->floor;
    lw_thing fields = {.get = get_field, .self = level, .cell = LW_NOWHERE, .loose = in->mapping};
    LW_TRY(lw_thing_header(canvas, in->mapping, &fields, true));
    if (!lw_draft_get(canvas->draft, "name", 0)) {
        LW_TRY(
            lw_draft_set(canvas->draft, "name", lw_json_text(level, "identifier"), canvas->error));
    }
    LW_TRY(choose_grid(in, level, layers));
    /* Layers are listed topmost first. */
    for (size_t i = json_array_size(layers); i-- > 0;) {
        const json_t *layer = json_array_get(layers, i);
        LW_TRY(lw_explain(is_left_out(in, layer) ? LW_OK : read_layer(in, layer), canvas->error,
                          "layer '%s'", lw_json_text(layer, "__identifier")));
    }
    return canvas->probing ? LW_OK : lw_canvas_finish(canvas);
}

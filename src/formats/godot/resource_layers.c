/* Reads each way that a resource can lay pieces out. */
#include "formats/godot/resource.h"

#include <string.h>

enum { FARTHEST = 30000, CACHED_CODES = 128 };

/* Grids repeat a few small numbers or letters, so each is looked up once. */
typedef struct grid_reader {
    lw_resource *resource;
    const lw_stored_layer *stored;
    bool is_known[CACHED_CODES];
    lw_stamp known[CACHED_CODES];
} grid_reader;

bool lw_holds_many_cells(const lw_variant *value) {
    return value->type == LW_VARIANT_LIST && !lw_variant_position(value, &(lw_position){0});
}

bool lw_holds_properties(const lw_variant *value) {
    return value->type == LW_VARIANT_INTERNAL || value->type == LW_VARIANT_DICTIONARY;
}

bool lw_layer_is_dense(const lw_mapping_layer *layer) {
    return layer->layout == LW_LAYOUT_GRID || layer->layout == LW_LAYOUT_ROWS;
}

static lw_status refuse(lw_resource *resource, const lw_property *holder, const lw_variant *value,
                        const char *wanted) {
    lw_status status =
        lw_fail(resource->import.error, LW_E_BAD_VALUE, "'%.*s' should hold %s, not '%.*s'",
                LW_SHOWN(holder->name), wanted,
                LW_SHOWN(value->source.at ? value->source : lw_span_of("its default")));
    return lw_project_locate(&resource->project, status, value);
}

static lw_status add_mark(lw_resource *resource, lw_mark mark) {
    if (resource->mark_count >= LW_MAX_LAYER_CELLS) {
        return lw_fail(resource->import.error, LW_E_TOO_LARGE,
                       "a map's layers may hold %u cells together", LW_MAX_LAYER_CELLS);
    }
    if (!LW_RESERVE(resource->marks, resource->mark_capacity, resource->mark_count + 1)) {
        return lw_fail_memory(resource->import.error);
    }
    resource->marks[resource->mark_count++] = mark;
    return LW_OK;
}

static bool to_cell(double number, int scale, int32_t *cell) {
    int64_t whole;
    bool is_whole = lw_whole_number(number / scale, &whole);
    whole -= !is_whole && number < 0;
    *cell = (int32_t)LW_MAX(LW_MIN(whole, FARTHEST), -FARTHEST);
    return (is_whole || scale > 1) && *cell == whole;
}

static lw_status mark_cell(lw_resource *resource, const lw_property *holder,
                           const lw_variant *vector) {
    lw_mark mark = {.source = vector->source};
    int scale = resource->mapping->scale;
    lw_position position;
    if (!lw_project_position(&resource->project, vector, &position) ||
        !to_cell(position.x, scale, &mark.x) || !to_cell(position.y, scale, &mark.y)) {
        return refuse(resource, holder, vector, "cells, as vectors of whole numbers");
    }
    lw_project *project = &resource->project;
    if (!project->position_example && project->dialect == LW_DIALECT_JSON && position.parts[0].at) {
        project->position_example = vector;
    }
    return add_mark(resource, mark);
}

lw_status lw_spawn_cells(const lw_stored_layer *stored, const lw_spawn *spawn, lw_property *cells) {
    if (stored->layer->layout == LW_LAYOUT_SPAWNS && strcmp(stored->layer->cell, "?") == 0) {
        return lw_fail(spawn->object.project->files.error, LW_E_MISSING,
                       "the mapping leaves the 'cell:' of '%s' open; replace its '?' with the "
                       "property that holds a spawn's cell",
                       stored->layer->property);
    }
    if (stored->layer->layout == LW_LAYOUT_SPAWNS) {
        return lw_object_get(&spawn->object, stored->layer->cell, cells);
    }
    *cells = stored->property;
    cells->value = spawn->key ? spawn->key : cells->value;
    return LW_OK;
}

static lw_status mark_cells(lw_resource *resource, const lw_stored_layer *stored, lw_spawn *spawn) {
    lw_property cells;
    LW_TRY(lw_spawn_cells(stored, spawn, &cells));
    const lw_variant *value = cells.value;
    if (stored->layer->cell_y && value->type == LW_VARIANT_STRING) {
        return refuse(resource, &cells, value, "a number");
    }
    if (stored->layer->cell_y && value->type == LW_VARIANT_NUMBER) {
        lw_property y;
        LW_TRY(lw_object_get(&spawn->object, stored->layer->cell_y, &y));
        if (y.value->type != LW_VARIANT_NUMBER) {
            return refuse(resource, &y, y.value, "a number");
        }
        return mark_cell(resource, &cells,
                         &(lw_variant){LW_VARIANT_VECTOR, .source = value->source,
                                       .x = value->number, .y = y.value->number});
    }
    spawn->has_many_cells = lw_holds_many_cells(value) && !spawn->key;
    if (spawn->has_many_cells) {
        for (const lw_variant *item = value->first; item; item = item->next) {
            LW_TRY(mark_cell(resource, &cells, item));
        }
        return LW_OK;
    }
    lw_position position;
    bool is_unset = stored->layer->layout == LW_LAYOUT_CELLS &&
                    (value->type == LW_VARIANT_NULL || (lw_variant_position(value, &position) &&
                                                        position.x == -1 && position.y == -1));
    return is_unset ? LW_OK : mark_cell(resource, &cells, value);
}

/* Looks up the rule, unless the spawn has one, and makes the stamp. */
static lw_status identify(lw_resource *resource, const lw_stored_layer *stored, lw_spawn *spawn) {
    const lw_mapping_layer *layer = stored->layer;
    lw_names names = {0};
    if (!spawn->rule) {
        lw_property kind = stored->property;
        kind.value = spawn->item;
        if (layer->kind && spawn->object.tres) {
            LW_TRY(lw_object_get(&spawn->object, layer->kind, &kind));
        }
        LW_TRY(lw_value_names(&kind, kind.value, &names));
        if (!layer->kind && spawn->object.tres && spawn->item->type == LW_VARIANT_EXTERNAL) {
            LW_TRY(lw_object_names(&spawn->object, &names));
        }
        spawn->rule = lw_import_rule(&resource->import, layer, &names);
        for (const lw_variant *name = kind.choices ? kind.choices->first : NULL; name;
             name = name->next->next) {
            LW_TRY(lw_import_declare(&resource->import, layer, name->text, LW_MAY_NEED_RULE));
        }
    }
    lw_thing thing =
        lw_object_thing(spawn->object.tres ? &spawn->object : &resource->root, spawn->cell);
    /* The level's own properties, such as its loop, are not a piece's options. */
    thing.options = spawn->object.tres ? NULL : "";
    if (layer->options && spawn->object.tres) {
        lw_property options;
        LW_TRY(lw_object_get(&spawn->object, layer->options, &options));
        if (options.value->type != LW_VARIANT_STRING) {
            return refuse(resource, &options, options.value, "text");
        }
        thing.options = options.value->text;
    }
    return lw_thing_stamp(&resource->import, spawn->rule, &names, &thing, &spawn->stamp);
}

static lw_status read_spawn(lw_resource *resource, const lw_stored_layer *stored, lw_spawn spawn) {
    const lw_mapping_layer *layer = stored->layer;
    if (layer->layout == LW_LAYOUT_SPAWNS || (spawn.key && layer->kind) ||
        (spawn.key && spawn.item->type == LW_VARIANT_INTERNAL)) {
        LW_TRY(lw_object_open(&stored->property, spawn.item, &spawn.object));
    }
    spawn.first_mark = resource->mark_count;
    LW_TRY(mark_cells(resource, stored, &spawn));
    spawn.mark_count = resource->mark_count - spawn.first_mark;
    if (spawn.mark_count) {
        const lw_mark *first = &resource->marks[spawn.first_mark];
        spawn.cell = lw_cell_at(first->x, first->y);
    }
    /* An empty list of cells needs no kind, but one that is known can take cells on saving. */
    lw_status status = identify(resource, stored, &spawn);
    if (status == LW_STOPPED || (status != LW_OK && spawn.mark_count)) {
        const char *at = spawn.object.section && spawn.item ? spawn.object.section->source.at
                         : spawn.item                       ? spawn.item->source.at
                                                            : stored->property.value->source.at;
        status = lw_explain(status, resource->import.error, "'%s' at (%d, %d)", layer->property,
                            spawn.cell.x, spawn.cell.y);
        return lw_locate_in(status, resource->import.error, resource->project.tres.text, at);
    }
    for (size_t i = 0; i < spawn.mark_count; i++) {
        resource->marks[spawn.first_mark + i].stamp = spawn.stamp;
    }
    if (!LW_RESERVE(resource->spawns, resource->spawn_capacity, resource->spawn_count + 1)) {
        return lw_fail_memory(resource->import.error);
    }
    resource->spawns[resource->spawn_count++] = spawn;
    return LW_OK;
}

static lw_status read_spawns(lw_resource *resource, const lw_stored_layer *stored) {
    const lw_variant *list = stored->property.value;
    bool is_keyed = stored->layer->layout == LW_LAYOUT_DICTIONARY;
    if (list->type != (is_keyed ? LW_VARIANT_DICTIONARY : LW_VARIANT_LIST)) {
        return refuse(resource, &stored->property, list, is_keyed ? "a dictionary" : "a list");
    }
    for (const lw_variant *item = list->first; item; item = item->next) {
        lw_spawn spawn = {.key = is_keyed ? item : NULL};
        spawn.item = item = is_keyed ? item->next : item;
        /* The inspector adds an empty slot to a list before it is filled. */
        if (item->type != LW_VARIANT_NULL) {
            LW_TRY(read_spawn(resource, stored, spawn));
        }
    }
    return LW_OK;
}

/* `code` is a small number or letter that the item always stands for, or -1. */
static lw_status read_grid_item(grid_reader *in, lw_mark mark, const lw_variant *item,
                                int64_t code) {
    bool is_cached = code >= 0 && code < CACHED_CODES;
    if (is_cached && in->is_known[code]) {
        mark.stamp = in->known[code];
        return add_mark(in->resource, mark);
    }
    lw_spawn spawn = {.item = item, .cell = lw_cell_at(mark.x, mark.y)};
    if (in->stored->layer->kind && lw_holds_properties(item)) {
        LW_TRY(lw_object_open(&in->stored->property, item, &spawn.object));
    }
    lw_status status = identify(in->resource, in->stored, &spawn);
    status = lw_explain(status, in->resource->import.error, "'%s' at (%d, %d)",
                        in->stored->layer->property, mark.x, mark.y);
    LW_TRY(lw_project_locate(&in->resource->project, status, item));
    mark.stamp = spawn.stamp;
    if (is_cached) {
        in->is_known[code] = true;
        in->known[code] = spawn.stamp;
    }
    return add_mark(in->resource, mark);
}

/* Items fill lines of `length`, from `line` on. A line is a row, or else a column. */
static lw_status read_grid_items(grid_reader *in, const lw_variant *list, int64_t length,
                                 int32_t line) {
    bool is_column = in->stored->layer->is_by_columns;
    int32_t along = 0;
    for (const lw_variant *item = list->first; item; item = item->next) {
        int64_t code;
        bool has_code = item->type == LW_VARIANT_NUMBER && lw_whole_number(item->number, &code);
        lw_mark mark = {is_column ? line : along, is_column ? along : line, .source = item->source};
        LW_TRY(read_grid_item(in, mark, item, has_code ? code : -1));
        if (++along == length) {
            along = 0;
            line++;
        }
    }
    return LW_OK;
}

static lw_status read_grid(grid_reader *in) {
    lw_resource *resource = in->resource;
    const lw_property *holder = &in->stored->property;
    const lw_variant *grid = holder->value;
    if (grid->type != LW_VARIANT_LIST) {
        return refuse(resource, holder, grid, "a list");
    }
    if (!grid->first || grid->first->type == LW_VARIANT_LIST) {
        int32_t y = 0;
        for (const lw_variant *row = grid->first; row; row = row->next) {
            LW_TRY(row->type == LW_VARIANT_LIST ? read_grid_items(in, row, 0, y++)
                                                : refuse(resource, holder, row, "lists"));
        }
        return LW_OK;
    }
    if (!resource->has_size || grid->count != resource->width * resource->height) {
        lw_status status =
            lw_fail(resource->import.error, LW_E_BAD_VALUE,
                    "'%.*s' has %u cells, but the mapping's 'size' makes the map %lld by %lld",
                    LW_SHOWN(holder->name), grid->count, (long long)resource->width,
                    (long long)resource->height);
        return lw_project_locate(&resource->project, status, grid);
    }
    return read_grid_items(
        in, grid, in->stored->layer->is_by_columns ? resource->height : resource->width, 0);
}

static lw_status read_row(grid_reader *in, const lw_variant *string, lw_span row, int32_t y) {
    for (int32_t x = 0; row.size; x++) {
        char glyph[5] = {0};
        lw_mark mark = {x, y, .source = {row.at, 0}};
        int32_t character = lw_next_character(&row);
        mark.source.size = (size_t)(row.at - mark.source.at);
        memcpy(glyph, mark.source.at, mark.source.size);
        lw_variant item = {LW_VARIANT_STRING, .source = string->source, .text = glyph};
        LW_TRY(read_grid_item(in, mark, &item, character));
    }
    return LW_OK;
}

static lw_status read_rows(grid_reader *in) {
    const lw_property *holder = &in->stored->property;
    const lw_variant *rows = holder->value;
    int32_t y = 0;
    if (rows->type == LW_VARIANT_STRING) {
        for (lw_span rest = lw_span_of(rows->text), row; lw_next_line(&rest, &row);) {
            LW_TRY(read_row(in, rows, row, y++));
        }
        return LW_OK;
    }
    if (rows->type != LW_VARIANT_LIST) {
        return refuse(in->resource, holder, rows, "rows of text");
    }
    for (const lw_variant *row = rows->first; row; row = row->next) {
        LW_TRY(row->type == LW_VARIANT_STRING ? read_row(in, row, lw_span_of(row->text), y++)
                                              : refuse(in->resource, holder, row, "rows of text"));
    }
    return LW_OK;
}

lw_status lw_stored_layer_read(lw_resource *resource, lw_stored_layer *stored) {
    const lw_mapping_layer *layer = stored->layer;
    if (layer->fallback) {
        resource->import.matched[layer->fallback->index] = true;
    }
    stored->first_spawn = resource->spawn_count;
    stored->first_mark = resource->mark_count;
    LW_TRY(lw_object_get(&resource->root, layer->property, &stored->property));
    if (layer->layout == LW_LAYOUT_CELLS) {
        LW_TRY(read_spawn(resource, stored,
                          (lw_spawn){.object = resource->root, .rule = layer->rules}));
    } else if (lw_layer_is_dense(layer)) {
        grid_reader in = {.resource = resource, .stored = stored};
        LW_TRY(layer->layout == LW_LAYOUT_GRID ? read_grid(&in) : read_rows(&in));
    } else {
        LW_TRY(read_spawns(resource, stored));
    }
    stored->spawn_count = resource->spawn_count - stored->first_spawn;
    stored->mark_count = resource->mark_count - stored->first_mark;
    return LW_OK;
}

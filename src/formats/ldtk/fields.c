/* Reads the fields of levels and entities. */
#include "formats/ldtk/ldtk.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t lw_ldtk_whole(const json_t *value) {
    double number = json_number_value(value);
    return number > INT32_MIN && number < INT32_MAX ? (int64_t)number : INT32_MAX;
}

int64_t lw_ldtk_number(const json_t *object, const char *key) {
    return lw_ldtk_whole(json_object_get(object, key));
}

int64_t lw_ldtk_cell(const lw_ldtk *in, const json_t *layer, size_t axis, int64_t pixel) {
    pixel += lw_ldtk_number(layer, axis ? "__pxTotalOffsetY" : "__pxTotalOffsetX");
    return (pixel - (pixel < 0 ? in->grid - 1 : 0)) / in->grid;
}

/* A point is a cell of its entity's layer, whose grid need not be the level's. */
static lw_cell cell_of_point(const lw_ldtk_fields *self, const json_t *point) {
    int64_t grid = lw_ldtk_number(self->layer, "__gridSize");
    int64_t x =
        lw_ldtk_cell(self->in, self->layer, 0, lw_ldtk_number(point, "cx") * grid + grid / 2);
    int64_t y =
        lw_ldtk_cell(self->in, self->layer, 1, lw_ldtk_number(point, "cy") * grid + grid / 2);
    return x < 0 || y < 0 || x >= LW_MAX_SIDE || y >= LW_MAX_SIDE ? LW_NOWHERE
                                                                  : lw_cell_at((int)x, (int)y);
}

/* Adds the moves from one cell to another in its row or column; for a direction, only the first. */
static lw_status gather_leg(const lw_ldtk_fields *self, lw_cell from, lw_cell to,
                            lw_gather *gather) {
    bool is_loop = lw_gather_wants(gather, LW_OPTION_LOOP);
    int length = abs(to.x - from.x) + abs(to.y - from.y);
    if ((from.x != to.x && from.y != to.y) || (!length && !is_loop)) {
        return lw_fail(
            self->in->files.error, LW_E_BAD_VALUE,
            "the field '%s' leads from (%d, %d) to (%d, %d), which is not along a row or "
            "a column",
            gather->value->property, from.x, from.y, to.x, to.y);
    }
    for (int i = 0; i < (is_loop ? length : 1) && gather->count <= LW_MAX_RHYTHM; i++) {
        lw_gather_vector(gather, (to.x - from.x) / length, (to.y - from.y) / length);
    }
    return LW_OK;
}

/* Points are walked in turn from the entity's cell. An open path is closed if it can be, and else
 * walked back. */
static lw_status gather_path(const lw_ldtk_fields *self, const json_t *points, lw_gather *gather) {
    size_t count = json_is_array(points) ? json_array_size(points) : 1;
    lw_cell path[LW_MAX_RHYTHM + 1] = {gather->cell};
    if (count > LW_MAX_RHYTHM) {
        return lw_fail(self->in->files.error, LW_E_TOO_LARGE, "a path has at most %d points",
                       LW_MAX_RHYTHM);
    }
    for (size_t i = 0; i < count; i++) {
        path[i + 1] =
            cell_of_point(self, json_is_array(points) ? json_array_get(points, i) : points);
        LW_TRY(gather_leg(self, path[i], path[i + 1], gather));
    }
    bool closes = path[count].x == path[0].x || path[count].y == path[0].y;
    if (count > 1 && !lw_same_cell(path[count], path[0])) {
        lw_import_note(&self->in->import, NULL,
                       "the path from (%d, %d) does not end there, and is read as going %s; end it "
                       "on its first cell to say otherwise",
                       path[0].x, path[0].y, closes ? "straight back" : "back as it came");
    }
    for (size_t i = count; i > 0; i = closes ? 0 : i - 1) {
        LW_TRY(gather_leg(self, path[i], path[closes ? 0 : i - 1], gather));
    }
    return LW_OK;
}

static lw_status gather_value(const lw_ldtk_fields *self, const json_t *value, bool is_enum,
                              lw_gather *gather) {
    char text[LW_SCALAR_SIZE];
    const char *scalar = lw_json_scalar(value, text);
    const char *other = lw_json_text(value, "entityIid");
    bool is_point = json_object_get(value, "cx") && self->layer;
    if (scalar) {
        lw_gather_text(gather, scalar, is_enum ? scalar : NULL);
    } else if (is_point && lw_gather_wants(gather, LW_OPTION_PAIR)) {
        lw_cell twin = cell_of_point(self, value);
        lw_gather_vector(gather, twin.x, twin.y);
    } else if (is_point && lw_gather_wants(gather, LW_OPTION_DIRECTION)) {
        return gather_leg(self, gather->cell, cell_of_point(self, value), gather);
    } else if (*other && lw_gather_wants(gather, LW_OPTION_PAIR)) {
        /* Two entities that refer to each other are a pair, named by both. */
        const char *own = lw_json_text(self->owner, "iid");
        snprintf(text, sizeof text, "p%08x",
                 (unsigned)(lw_hash(own, strlen(own)) ^ lw_hash(other, strlen(other))));
        lw_gather_text(gather, text, NULL);
    } else if (!*other || !gather->is_linked) {
        return lw_fail(self->in->files.error, LW_E_UNSUPPORTED,
                       "the field '%s' holds %s, which cannot give %s", gather->value->property,
                       json_is_null(value)            ? "an unset item"
                       : *other                       ? "a reference"
                       : json_object_get(value, "cx") ? "a point"
                                                      : "a tile",
                       gather->option ? gather->option->name : "a key");
    }
    return LW_OK;
}

const json_t *lw_ldtk_field(const json_t *owner, const char *name) {
    size_t index;
    json_t *field;
    json_array_foreach(json_object_get(owner, "fieldInstances"), index, field) {
        if (lw_span_is(lw_span_of(lw_json_text(field, "__identifier")), name)) {
            return field;
        }
    }
    return NULL;
}

static lw_status get_field(const void *fields, const char *name, lw_gather *gather) {
    const lw_ldtk_fields *self = fields;
    const json_t *field = lw_ldtk_field(self->owner, name);
    if (!field) {
        return LW_NO;
    }
    const json_t *value = json_object_get(field, "__value");
    const json_t *first = json_is_array(value) ? json_array_get(value, 0) : value;
    const char *type = lw_json_text(field, "__type");
    lw_import *import = &self->in->import;
    if (!value || json_is_null(value)) {
        const char *fallback =
            gather->option && gather->is_optional ? gather->option->fallback : NULL;
        if (fallback && *fallback && !lw_setting_find(import->mapping->defaults, name)) {
            lw_import_note(import, name,
                           "the field '%s' is unset at (%d, %d), and read as '%s'; a mapping "
                           "can say 'default: %s = ...'",
                           name, gather->cell.x, gather->cell.y, fallback, name);
        }
        return LW_NO;
    }
    if (json_object_get(first, "cx") && self->layer && lw_gather_wants(gather, LW_OPTION_LOOP)) {
        return gather_path(self, value, gather);
    }
    gather->is_linked = lw_gather_wants(gather, LW_OPTION_CHANNEL) &&
                        (strstr(type, "EntityRef") || json_object_get(first, "entityIid"));
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        LW_TRY(gather_value(self, i ? json_array_get(value, i) : first,
                            strstr(type, "Enum") != NULL, gather));
    }
    return LW_OK;
}

static void list_fields(const void *self, char *names, size_t size) {
    size_t index;
    json_t *field;
    json_array_foreach(json_object_get(((const lw_ldtk_fields *)self)->owner, "fieldInstances"),
                       index, field) {
        lw_fields_add(names, size, lw_span_of(lw_json_text(field, "__identifier")));
    }
}

lw_thing lw_ldtk_thing(const lw_ldtk_fields *fields, lw_cell cell) {
    return (lw_thing){.get = get_field,
                      .list = list_fields,
                      .self = fields,
                      .cell = cell,
                      .id = fields->layer ? json_string_value(json_object_get(fields->owner, "iid"))
                                          : NULL,
                      .is_undeclared = true};
}

lw_status lw_ldtk_references(lw_ldtk *in, const json_t *layer) {
    lw_import *import = &in->import;
    size_t index;
    json_t *entity;
    json_array_foreach(json_object_get(layer, "entityInstances"), index, entity) {
        size_t at;
        json_t *field;
        json_array_foreach(json_object_get(entity, "fieldInstances"), at, field) {
            const json_t *value = json_object_get(field, "__value");
            for (size_t i = 0; i < LW_MAX(1, json_array_size(value)); i++) {
                const char *other = lw_json_text(
                    json_is_array(value) ? json_array_get(value, i) : value, "entityIid");
                if (*other && lw_names_a_channel(import->source->registry, import->mapping,
                                                 lw_json_text(field, "__identifier"))) {
                    LW_TRY(lw_references_add(&import->references, lw_json_text(entity, "iid"),
                                             other, import->error));
                }
            }
        }
    }
    return LW_OK;
}

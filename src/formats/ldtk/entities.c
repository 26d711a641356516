/* Paints entities, by their names, tags or fields. */
#include "formats/ldtk/ldtk.h"

#include "formats/mapping/kind_property.h"

/* Where an entity is on one axis, in its layer's pixels. */
typedef struct extent {
    int64_t start, size, pivot;
    int64_t cells;
} extent;

static extent extent_of(const lw_ldtk_layer *self, const json_t *entity, size_t axis) {
    int64_t grid = self->in->grid;
    int64_t size = lw_ldtk_number(entity, axis ? "height" : "width");
    int64_t pixel = lw_ldtk_whole(json_array_get(json_object_get(entity, "px"), axis));
    double pivot = json_number_value(json_array_get(json_object_get(entity, "__pivot"), axis));
    int64_t own_cell = lw_ldtk_whole(json_array_get(json_object_get(entity, "__grid"), axis));
    return (extent){pixel - (int64_t)(LW_MAX(LW_MIN(pivot, 1), 0) * (double)size), size,
                    own_cell * self->grid + self->grid / 2,
                    LW_MAX(1, LW_MIN((size + grid / 2) / grid, LW_MAX_SIDE))};
}

static int64_t anchor_on(const lw_ldtk_layer *self, extent along, size_t axis, lw_anchor anchor) {
    return anchor == LW_ANCHOR_FEET && axis
               ? along.start + along.size - LW_MIN(along.size, self->in->grid) / 2
           : anchor == LW_ANCHOR_FEET || anchor == LW_ANCHOR_CENTRE ? along.start + along.size / 2
                                                                    : along.pivot;
}

static lw_cell cell_at_anchor(const lw_ldtk_layer *self, const extent box[2], lw_anchor anchor) {
    return lw_cell_at(
        (int)lw_ldtk_cell(self->in, self->layer, 0, anchor_on(self, box[0], 0, anchor)),
        (int)lw_ldtk_cell(self->in, self->layer, 1, anchor_on(self, box[1], 1, anchor)));
}

static void note_references(lw_import *import, const json_t *entity, const lw_piece *piece) {
    size_t index;
    json_t *field;
    json_array_foreach(json_object_get(entity, "fieldInstances"), index, field) {
        const json_t *value = json_object_get(field, "__value");
        value = json_is_array(value) ? json_array_get(value, 0) : value;
        if (json_object_get(value, "entityIid") || json_object_get(value, "cx")) {
            lw_note_reference(import, piece, lw_json_text(field, "__identifier"));
        }
    }
}

/* What the first of the mapping's "kind:" fields calls it, or NULL. */
static const char *mapped_name(const lw_mapping *mapping, const json_t *entity,
                               char digits[LW_SCALAR_SIZE]) {
    const char *name = NULL;
    for (const lw_setting *kind = mapping->kinds; kind && !name; kind = kind->next) {
        const json_t *value = json_object_get(lw_ldtk_field(entity, kind->name), "__value");
        name = lw_kind_property_name(kind->name, value ? lw_json_scalar(value, digits) : NULL);
    }
    return name;
}

static lw_status stamp_entity(const lw_ldtk_layer *self, const json_t *entity, lw_cell cell,
                              lw_stamp *stamp) {
    lw_import *import = &self->in->import;
    const lw_mapping *mapping = import->mapping;
    const char *identifier = lw_json_text(entity, "__identifier");
    lw_names names = {0};
    lw_names tags = {0};
    lw_names_add(&names, identifier);
    for (size_t i = 0; i < json_array_size(json_object_get(entity, "__tags")); i++) {
        lw_names_add(&tags,
                     json_string_value(json_array_get(json_object_get(entity, "__tags"), i)));
    }
    char digits[LW_SCALAR_SIZE];
    const char *mapped = mapped_name(mapping, entity, digits);
    if (mapped) {
        bool has_rule = lw_rule_find(mapping, NULL, &names);
        names.count = 0;
        lw_names_add(&names, mapped);
        lw_names_add(&names, has_rule ? identifier : NULL);
    }
    if (!lw_names_known(import, &names) && lw_rule_find(mapping, NULL, &tags)) {
        names = tags;
    }
    lw_ldtk_fields fields = {self->in, entity, self->layer};
    LW_TRY(lw_ldtk_stamp(self->in, &names, &fields, cell, stamp));
    const lw_piece *top = lw_stamp_top(*stamp);
    if (top && !lw_rule_find(mapping, NULL, &names)) {
        note_references(import, entity, top);
    }
    lw_thing thing = lw_ldtk_thing(&fields, cell);
    return mapping->has_kind_line || (!top && !import->survey)
               ? LW_OK
               : lw_note_kind_property(import, &thing, lw_span_of(identifier), top);
}

lw_status lw_ldtk_entity(const lw_ldtk_layer *self, const json_t *entity) {
    lw_ldtk *in = self->in;
    lw_import *import = &in->import;
    extent box[] = {extent_of(self, entity, 0), extent_of(self, entity, 1)};
    lw_anchor anchor = import->mapping->anchor;
    lw_cell cell = cell_at_anchor(self, box, anchor);
    lw_stamp stamp;
    LW_TRY(lw_explain(stamp_entity(self, entity, cell, &stamp), in->files.error, "(%d, %d)", cell.x,
                      cell.y));
    const lw_piece *top = lw_stamp_top(stamp);
    if (top && !lw_piece_is(top, LW_ACTOR) && box[0].cells * box[1].cells > 1) {
        lw_ldtk_note_off_grid(self, box[0].start, box[1].start, stamp);
        return lw_ldtk_fill(self, box[0].start + box[0].size / box[0].cells / 2,
                            box[1].start + box[1].size / box[1].cells / 2, box[0].cells,
                            box[1].cells, stamp);
    }
    if (top && !anchor && !lw_same_cell(cell, cell_at_anchor(self, box, LW_ANCHOR_FEET))) {
        lw_import_note(import, NULL,
                       "'%s' is over several cells, and read as on (%d, %d), under its pivot; a "
                       "mapping can say 'anchor: feet', 'anchor: centre' or 'anchor: pivot'",
                       top->text, cell.x, cell.y);
    }
    return lw_ldtk_fill(self, anchor_on(self, box[0], 0, anchor),
                        anchor_on(self, box[1], 1, anchor), 1, 1, stamp);
}

#include "formats/godot/header.h"

#include "formats/mapping/keys.h"

#include <stdlib.h>

static bool is_set(const lw_mapped_value *value) {
    return value->constant || value->property;
}

bool lw_mapping_has_size(const lw_mapping *mapping) {
    return is_set(&mapping->width);
}

/* Reads the `axis` (0 for x) of a vector, or else a number. */
static lw_status read_side(const lw_object *root, const lw_mapped_value *slot, int axis,
                           int64_t *side) {
    if (slot->constant) {
        lw_span_number(lw_span_of(slot->constant), 0, LW_MAX_SIDE, side);
        return LW_OK;
    }
    lw_property size;
    LW_TRY(lw_object_get(root, slot->property, &size));
    const lw_variant *value = size.value;
    lw_position sides;
    bool is_vector = lw_project_position(root->project, value, &sides);
    if ((!is_vector && value->type != LW_VARIANT_NUMBER) ||
        !lw_whole_number(!is_vector ? value->number
                         : axis     ? sides.y
                                    : sides.x,
                         side) ||
        *side < 0 || *side > LW_MAX_SIDE) {
        lw_status status = lw_fail(
            root->project->files.error, *side > LW_MAX_SIDE ? LW_E_TOO_LARGE : LW_E_BAD_VALUE,
            "'%s' should give the map's sides in cells, as numbers from 0 to %d", slot->property,
            LW_MAX_SIDE);
        return lw_project_locate(root->project, status, value);
    }
    return LW_OK;
}

lw_status lw_header_read_size(const lw_object *root, int64_t *width, int64_t *height) {
    const lw_mapping *mapping = root->project->mapping;
    if (!lw_mapping_has_size(mapping)) {
        return LW_OK;
    }
    LW_TRY(read_side(root, &mapping->width, 0, width));
    return read_side(root, is_set(&mapping->height) ? &mapping->height : &mapping->width, 1,
                     height);
}

static lw_status write_key(lw_patch *patch, const lw_object *root, const lw_setting *key,
                           const char *values) {
    lw_property property;
    LW_TRY(lw_object_get(root, key->value.property, &property));
    bool is_text = property.value->type == LW_VARIANT_STRING;
    return lw_patch_words(patch, &property, &key->value,
                          *values || is_text ? values : lw_key_default(key->name),
                          lw_key_repeats(key->name) ? '\n' : ' ');
}

static lw_status write_size(lw_patch *patch, const lw_object *root, const lw_mapped_value *slot,
                            const lw_draft *target, int side) {
    lw_property size;
    if (!slot->property) {
        return LW_OK;
    }
    LW_TRY(lw_object_get(root, slot->property, &size));
    lw_buffer text = {0};
    if (size.value->type != LW_VARIANT_NUMBER) {
        lw_write_vector(&size, lw_draft_width(target), lw_draft_height(target), 1, &text);
    } else {
        lw_buffer_format(&text, "%d%s", side, size.value->spelling & LW_SPELT_REAL ? ".0" : "");
    }
    lw_patch_set(patch, &size, &text);
    return LW_OK;
}

lw_status lw_header_write(lw_patch *patch, const lw_object *root, const lw_draft *was,
                          const lw_draft *target) {
    const lw_mapping *mapping = root->project->mapping;
    for (const lw_setting *key = mapping->keys; key; key = key->next) {
        char *values = lw_key_values(target, key->name);
        lw_status status = !values ? lw_fail_memory(root->project->files.error)
                           : !key->value.property || lw_key_holds(was, key->name, values)
                               ? LW_OK
                               : write_key(patch, root, key, values);
        free(values);
        LW_TRY(status);
    }
    int width = lw_draft_width(target);
    int height = lw_draft_height(target);
    if (width != lw_draft_width(was) || height != lw_draft_height(was)) {
        LW_TRY(write_size(patch, root, &mapping->width, target, width));
        LW_TRY(write_size(patch, root, &mapping->height, target, height));
    }
    return LW_OK;
}

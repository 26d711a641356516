/* The spellings of a position. */
#include "formats/godot/syntax/variant.h"

#include <string.h>

static bool from_numbers(const lw_variant *x, const lw_variant *y, lw_position *position) {
    if (!x || !y || x->type != LW_VARIANT_NUMBER || y->type != LW_VARIANT_NUMBER) {
        return false;
    }
    *position = (lw_position){x->number, y->number, {x->source, y->source}};
    return true;
}

static bool from_text(lw_span rest, lw_position *position) {
    static const char marks[] = "\"(),:;_";
    int64_t numbers[2];
    /* As Godot's var_to_str writes one. */
    lw_span after = rest;
    lw_skip_spaces(&after, marks);
    lw_span type = lw_take_token(&after, marks);
    rest = lw_span_equals(type, "Vector2i") || lw_span_equals(type, "Vector2") ? after : rest;
    for (size_t i = 0; i < 2; i++) {
        lw_skip_spaces(&rest, marks);
        lw_span whole = position->parts[i] = lw_take_token(&rest, marks);
        whole.size -= whole.size > 2 && memcmp(whole.at + whole.size - 2, ".0", 2) == 0 ? 2 : 0;
        if (!lw_span_number(whole, INT32_MIN, INT32_MAX, &numbers[i])) {
            return false;
        }
    }
    position->x = (double)numbers[0];
    position->y = (double)numbers[1];
    lw_skip_spaces(&rest, marks);
    return !rest.size;
}

bool lw_variant_position(const lw_variant *value, lw_position *position) {
    static const char *const axes[][2] = {
        {"x", "y"}, {"X", "Y"}, {"col", "row"}, {"column", "row"}};
    for (size_t i = 0; value->type == LW_VARIANT_DICTIONARY && i < LW_COUNT_OF(axes); i++) {
        if (from_numbers(lw_variant_member(value, lw_span_of(axes[i][0])),
                         lw_variant_member(value, lw_span_of(axes[i][1])), position)) {
            return true;
        }
    }
    /* As in {"cell": {"x": 3, "y": 4}}. */
    if (value->type == LW_VARIANT_DICTIONARY && value->count == 2 &&
        value->first->next->type == LW_VARIANT_DICTIONARY && value->first->next->count == 4 &&
        !lw_variant_position(value->first, position)) {
        return lw_variant_position(value->first->next, position);
    }
    if (value->type == LW_VARIANT_VECTOR) {
        *position = (lw_position){.x = value->x, .y = value->y};
        return true;
    }
    return value->type == LW_VARIANT_STRING
               ? from_text(value->source, position)
               : value->type == LW_VARIANT_LIST && value->count == 2 &&
                     !(value->spelling & LW_SPELT_BASE64) &&
                     from_numbers(value->first, value->first->next, position);
}

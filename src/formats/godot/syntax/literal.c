/* Writes our words and cells as values of the type that a property has. */
#include "formats/godot/syntax/patch.h"

#include <string.h>

/* A value like those that the property holds, or that its list or dictionary does. */
static lw_variant sample_of(const lw_property *property) {
    const lw_variant *value = property->value;
    while (value && (value->type == LW_VARIANT_LIST || value->type == LW_VARIANT_DICTIONARY)) {
        bool is_keyed = value->type == LW_VARIANT_DICTIONARY;
        if (!value->first && value->spelling & LW_SPELT_FLAT) {
            return (lw_variant){LW_VARIANT_VECTOR, value->spelling, .x = 0, .y = 0};
        }
        value = value->first && is_keyed ? value->first->next : value->first;
    }
    if (value && value->type != LW_VARIANT_NULL) {
        return *value;
    }
    return property->variable ? lw_type_zero(lw_member_item_type(property->variable))
                              : (lw_variant){0};
}

static void write_pair(lw_buffer *out, uint8_t spelling, int64_t x, int64_t y) {
    bool is_flat = spelling & LW_SPELT_FLAT;
    lw_buffer_format(out, "%s%lld, %lld%s",
                     is_flat                    ? ""
                     : spelling & LW_SPELT_REAL ? "Vector2("
                                                : "Vector2i(",
                     (long long)x, (long long)y, is_flat ? "" : ")");
}

int64_t lw_offset_in_cell(double position, int scale) {
    int64_t whole;
    lw_whole_number(position, &whole);
    return (whole % scale + scale) % scale;
}

/* The position that a property holds, or the first of those that it holds or has for keys. */
static const lw_variant *find_position(const lw_property *like, lw_position *position) {
    const lw_project *project = like->owner.project;
    const lw_variant *value = like->value;
    while (value && !lw_project_position(project, value, position)) {
        value = value->type == LW_VARIANT_LIST || value->type == LW_VARIANT_DICTIONARY
                    ? value->first
                    : NULL;
    }
    const lw_variant *other = project->position_example;
    bool is_key = like->value && like->value->type == LW_VARIANT_DICTIONARY;
    return !value && !is_key && other && lw_project_position(project, other, position) ? other
                                                                                       : value;
}

/* Copies a position's text, with other numbers. */
static void write_like(lw_span text, const lw_position *position, int64_t x, int64_t y,
                       lw_buffer *out) {
    const char *at = text.at;
    for (int i = 0; i < 2; i++) {
        int axis = i ^ (position->parts[1].at < position->parts[0].at);
        lw_span part = position->parts[axis];
        lw_buffer_add(out, at, (size_t)(part.at - at));
        lw_buffer_format(out, "%lld%s", (long long)(axis ? y : x),
                         memchr(part.at, '.', part.size) ? ".0" : "");
        at = part.at + part.size;
    }
    lw_buffer_add(out, at, (size_t)(text.at + text.size - at));
}

static bool is_within(lw_span part, lw_span whole) {
    return (uintptr_t)part.at - (uintptr_t)whole.at < whole.size;
}

void lw_write_vector(const lw_property *like, int64_t x, int64_t y, int scale, lw_buffer *out) {
    lw_position position;
    const lw_variant *found = find_position(like, &position);
    x = x * scale + (found ? lw_offset_in_cell(position.x, scale) : 0);
    y = y * scale + (found ? lw_offset_in_cell(position.y, scale) : 0);
    bool is_key = like->value && like->value->type == LW_VARIANT_DICTIONARY;
    if (found && is_within(position.parts[0], found->source) &&
        is_within(position.parts[1], found->source)) {
        write_like(found->source, &position, x, y, out);
    } else if (like->owner.project->dialect != LW_DIALECT_GODOT) {
        bool is_y_first = like->owner.project->mapping->is_y_first;
        lw_buffer_format(out, is_key ? "\"%lld,%lld\"" : "[%lld, %lld]",
                         (long long)(is_y_first ? y : x), (long long)(is_y_first ? x : y));
    } else {
        lw_variant sample = found ? *found : sample_of(like);
        write_pair(out, sample.type == LW_VARIANT_VECTOR ? sample.spelling : 0, x, y);
    }
}

void lw_write_text(const lw_patch *patch, lw_span text, lw_buffer *out) {
    if (patch->project->dialect == LW_DIALECT_CSV) {
        lw_csv_write_field(out, text, patch->project->separator);
    } else {
        (patch->project->dialect == LW_DIALECT_JSON ? lw_write_json_string : lw_write_string)(out,
                                                                                              text);
    }
}

static const lw_variant *find_choice(const lw_variant *choices, lw_span word) {
    int direction = lw_direction_named(word);
    for (const lw_variant *name = choices ? choices->first : NULL; name; name = name->next->next) {
        if (name->type == LW_VARIANT_STRING &&
            (lw_span_is(word, name->text) ||
             (direction >= 0 && direction == lw_direction_named(lw_span_of(name->text))))) {
            return name;
        }
    }
    return NULL;
}

/* "(1,2)" or a direction. */
static bool read_vector(lw_span word, int64_t *x, int64_t *y) {
    lw_cell step = lw_neighbour(lw_cell_at(0, 0), lw_direction_named(word));
    *x = step.x;
    *y = step.y;
    lw_span first;
    lw_span second;
    return step.x || step.y ||
           (word.size > 2 && *word.at == '(' &&
            lw_span_split((lw_span){word.at + 1, word.size - 2}, ',', &first, &second) &&
            lw_span_number(first, INT32_MIN, INT32_MAX, x) &&
            lw_span_number(second, INT32_MIN, INT32_MAX, y));
}

/* One that is spelt as a list, a dictionary or a string. */
static bool is_position(const lw_variant *value) {
    return value && value->type != LW_VARIANT_VECTOR &&
           lw_variant_position(value, &(lw_position){0});
}

lw_status lw_write_word(lw_patch *patch, const lw_property *property, lw_span word,
                        lw_buffer *out) {
    lw_variant sample = sample_of(property);
    bool is_free = sample.type == LW_VARIANT_OTHER || sample.type == LW_VARIANT_NULL;
    const lw_variant *choice = find_choice(property->choices, word);
    int64_t x;
    int64_t y;
    lw_dialect dialect = patch->project->dialect;
    if (dialect == LW_DIALECT_CSV) {
        lw_buffer_text(out, "");
        lw_write_text(patch, word, out);
    } else if (is_position(property->value) && read_vector(word, &x, &y)) {
        lw_write_vector(property, x, y, 1, out);
    } else if (sample.type == LW_VARIANT_STRING) {
        bool is_path = sample.spelling & LW_SPELT_NODE_PATH;
        lw_buffer_text(out, is_path ? "NodePath(" : sample.spelling & LW_SPELT_NAME ? "&" : "");
        lw_write_text(patch, choice ? lw_span_of(choice->text) : word, out);
        lw_buffer_text(out, is_path ? ")" : "");
    } else if (choice) {
        lw_write_variant(patch, choice->next, out);
    } else if (dialect == LW_DIALECT_GODOT && word.size > 6 && memcmp(word.at, "res://", 6) == 0) {
        lw_buffer path = {0};
        lw_buffer_add(&path, word.at, word.size);
        lw_patch_external(patch, lw_patch_keep(patch, &path), out);
    } else if (sample.type == LW_VARIANT_BOOL) {
        lw_buffer_text(out, lw_span_is(word, "true") || lw_span_is(word, "1") ? "true" : "false");
    } else if ((is_free || sample.type == LW_VARIANT_NUMBER) &&
               lw_span_number(word, -INT64_MAX, INT64_MAX, &x)) {
        lw_buffer_format(out, "%lld%s", (long long)x, sample.spelling & LW_SPELT_REAL ? ".0" : "");
    } else if (sample.type == LW_VARIANT_VECTOR && read_vector(word, &x, &y)) {
        write_pair(out, sample.spelling, x, y);
    } else if (lw_span_equals(word, "null")) {
        lw_buffer_text(out, "null");
    } else if (is_free ||
               (dialect == LW_DIALECT_JSON && property->value->type == LW_VARIANT_LIST)) {
        lw_write_text(patch, word, out);
    } else {
        return lw_fail(patch->project->files.error, LW_E_UNSUPPORTED,
                       "the property '%.*s' cannot hold '%.*s'; the mapping can translate it, as "
                       "in {%.*s 0=%.*s}",
                       LW_SHOWN(property->name), LW_SHOWN(word), LW_SHOWN(property->name),
                       LW_SHOWN(word));
    }
    return LW_OK;
}

static bool next_part(lw_span *rest, char separator, lw_span *part) {
    if (separator == '\n') {
        return lw_next_line(rest, part);
    }
    if (separator) {
        return lw_next_word(rest, part);
    }
    *part = (lw_span){rest->at, rest->size > 0};
    *rest = (lw_span){rest->at + part->size, rest->size - part->size};
    return part->size > 0;
}

lw_status lw_patch_words(lw_patch *patch, const lw_property *property, const lw_mapped_value *slot,
                         const char *text, char separator) {
    lw_buffer out = {0};
    lw_status status = LW_OK;
    if (property->value->type != LW_VARIANT_LIST ||
        (is_position(property->value) && lw_direction_named(lw_span_of(text)) >= 0)) {
        status = lw_write_word(patch, property, lw_mapped_word(slot, lw_span_of(text)), &out);
        lw_patch_set(patch, property, &out);
        return status;
    }
    for (lw_span rest = lw_span_of(text), part;
         status == LW_OK && next_part(&rest, separator, &part);) {
        status = lw_write_word(patch, property, lw_mapped_word(slot, part), &out);
        lw_buffer_add(&out, "", 1);
    }
    if (!out.failed) {
        lw_patch_list(patch, property, (lw_list_change){.added = {out.text, out.size}});
    }
    patch->failed |= out.failed;
    lw_buffer_release(&out);
    return status;
}

void lw_write_variant(lw_patch *patch, const lw_variant *value, lw_buffer *out) {
    int64_t x;
    int64_t y;
    if (value->type == LW_VARIANT_NUMBER && lw_whole_number(value->number, &x)) {
        lw_buffer_format(out, "%lld", (long long)x);
    } else if (value->type == LW_VARIANT_VECTOR && lw_whole_number(value->x, &x) &&
               lw_whole_number(value->y, &y)) {
        write_pair(out, value->spelling & ~LW_SPELT_FLAT, x, y);
    } else if (value->type == LW_VARIANT_STRING) {
        lw_write_string(out, lw_span_of(value->text));
    } else if (value->type == LW_VARIANT_PRELOAD) {
        lw_patch_external(patch, value->text, out);
    } else {
        lw_buffer_add(out, value->source.at, value->source.size);
    }
}

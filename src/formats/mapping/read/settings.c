/* Reads 'setting: value', for the whole mapping or for a layer. */
#include "formats/mapping/keys.h"
#include "formats/mapping/read/reader.h"

#include <string.h>

enum { VERSION = 1, LARGEST_SCALE = 4096 };

/* Settings that can only name a property may leave out its braces. */
static const char *property_name(lw_mapping_reader *in, lw_span text) {
    text = lw_span_trim(text);
    bool braced = text.size >= 2 && *text.at == '{' && text.at[text.size - 1] == '}';
    return keep(in, braced ? lw_span_trim((lw_span){text.at + 1, text.size - 2}) : text);
}

static lw_status start_layer(lw_mapping_reader *in, lw_layout layout, lw_span value) {
    lw_span piece = {0};
    bool has_rule = lw_span_split(value, '=', &value, &piece);
    if (layout == LW_LAYOUT_CELLS && !has_rule) {
        return lw_fail(in->error, LW_E_SYNTAX, "this should look like 'cells: start = player'");
    }
    if (in->layer && lw_mapping_is_for_scenes(in->mapping) != (layout >= LW_LAYOUT_NODES)) {
        return lw_fail(in->error, LW_E_BAD_VALUE,
                       "'nodes:' and 'tiles:' cannot be in one mapping with other kinds of layer");
    }
    if (in->mapping->has_kind_line) {
        return lw_fail(in->error, LW_E_BAD_VALUE, "'kind:' goes after the layer that it is for");
    }
    in->layer = *in->next_layer = allocate(in, sizeof *in->layer);
    if (!in->layer) {
        return lw_fail_memory(in->error);
    }
    *in->layer = (lw_mapping_layer){
        .layout = layout, .line = in->line, .property = property_name(in, value)};
    in->next_layer = &in->layer->next;
    in->next_rule = &in->layer->rules;
    in->mapping->layer_count++;
    LW_TRY(has_rule ? lw_read_mapping_rule(in, lw_span_of(in->layer->property), piece) : LW_OK);
    in->layer->fallback = in->layer->rules;
    return LW_OK;
}

/* Answers LW_NO for a setting that is not a layer's. */
static lw_status read_layer_setting(lw_mapping_reader *in, lw_span name, lw_span value) {
    lw_mapping_layer *layer = in->layer;
    lw_span word;
    if (lw_span_is(name, "cell") && lw_next_word(&value, &word)) {
        layer->cell = property_name(in, word);
        layer->cell_y = lw_next_word(&value, &word) ? property_name(in, word) : NULL;
    } else if (lw_span_is(name, "kind")) {
        layer->kind = property_name(in, value);
    } else if (lw_span_is(name, "options")) {
        layer->options = property_name(in, value);
    } else if (lw_span_is(name, "script")) {
        layer->script = keep(in, unquoted(value));
    } else if (lw_span_is(name, "takes")) {
        while (lw_next_word(&value, &word)) {
            if (!lw_span_is(word, "tiles") && !lw_span_is(word, "actors")) {
                return lw_fail(in->error, LW_E_BAD_VALUE, "a list takes 'tiles' or 'actors'");
            }
            *(lw_span_is(word, "tiles") ? &layer->takes_tiles : &layer->takes_actors) = true;
        }
    } else {
        return LW_NO;
    }
    return LW_OK;
}

static lw_status read_key(lw_mapping_reader *in, lw_span name, lw_span value) {
    const char *key = lw_key_named(name);
    if (!key) {
        static const char *const settings[] = {
            "resource", "size",  "fill",       "scale",   "default", "cells",     "grid",
            "spawns",   "rows",  "dictionary", "overlap", "anchor",  "stretched", "project",
            "nodes",    "tiles", "origin",     "levels",  "skip",    "columns",   "axes"};
        lw_guess guess = lw_guess_for(name);
        for (size_t i = 0; i < LW_COUNT_OF(settings); i++) {
            lw_guess_offer(&guess, settings[i]);
        }
        for (int i = 0; lw_key_at(i); i++) {
            lw_guess_offer(&guess, lw_key_at(i));
        }
        return lw_fail(in->error, LW_E_UNKNOWN_NAME, "a mapping has no setting '%.*s' here%s",
                       LW_SHOWN(name), guess.advice);
    }
    if (strcmp(key, "mode") == 0 && lw_span_equals(value, "?")) {
        in->mapping->is_mode_open = true;
        return LW_OK;
    }
    if (lw_setting_find(in->mapping->keys, key)) {
        return lw_fail(in->error, LW_E_DUPLICATE, "'%s' is given twice", key);
    }
    lw_setting *setting = *in->next_key = allocate(in, sizeof *setting);
    if (!setting) {
        return lw_fail_memory(in->error);
    }
    setting->name = key;
    in->next_key = &setting->next;
    LW_TRY(lw_read_mapped_value(in, value, &setting->value));
    if (!setting->value.property) {
        return LW_OK;
    }
    lw_mapping_rule *use = allocate(in, sizeof *use);
    if (!use) {
        return lw_fail_memory(in->error);
    }
    *use = (lw_mapping_rule){keep(in, value), in->mapping->rule_count++, .line = in->line};
    setting->use = use;
    return LW_OK;
}

static lw_status read_kinds(lw_mapping_reader *in, lw_span value) {
    in->mapping->has_kind_line = true;
    lw_setting **next = &in->mapping->kinds;
    for (lw_span word; !lw_span_is(value, "none") && lw_next_word(&value, &word);) {
        if (!(*next = allocate(in, sizeof **next))) {
            return lw_fail_memory(in->error);
        }
        (*next)->name = property_name(in, word);
        next = &(*next)->next;
    }
    return LW_OK;
}

static lw_status read_default(lw_mapping_reader *in, lw_span text) {
    lw_span name;
    lw_span value;
    if (!lw_span_split(text, '=', &name, &value)) {
        return lw_fail(in->error, LW_E_SYNTAX, "this should look like 'default: speed = 1'");
    }
    lw_setting *setting = allocate(in, sizeof *setting);
    if (!setting) {
        return lw_fail_memory(in->error);
    }
    *setting = (lw_setting){property_name(in, name),
                            {.constant = keep(in, lw_span_trim(value))},
                            .next = in->mapping->defaults};
    in->mapping->defaults = setting;
    return LW_OK;
}

static lw_status read_size(lw_mapping_reader *in, lw_span value) {
    lw_mapped_value *sides[] = {&in->mapping->width, &in->mapping->height};
    lw_span word;
    for (size_t i = 0; !lw_span_is(value, "fit") && lw_next_word(&value, &word); i++) {
        int64_t side;
        if (i == 2 || (*word.at != '{' && !lw_span_number(word, 1, LW_MAX_SIDE, &side))) {
            return lw_fail(in->error, LW_E_BAD_VALUE,
                           "a size looks like '{grid_size}', '{width} {height}', '12 8' or 'fit'");
        }
        LW_TRY(lw_read_mapped_value(in, word, sides[i]));
    }
    return LW_OK;
}

static lw_status read_origin(lw_mapping_reader *in, lw_span value) {
    for (size_t axis = 0; axis < 2; axis++) {
        lw_span word;
        int64_t pixels;
        if (!lw_next_word(&value, &word) || !lw_span_number(word, INT16_MIN, INT16_MAX, &pixels)) {
            return lw_fail(in->error, LW_E_BAD_VALUE,
                           "an origin is two whole numbers, as in '-8 -8'");
        }
        in->mapping->origin[axis] = (int)pixels;
    }
    in->mapping->has_origin = true;
    return LW_OK;
}

static lw_status read_skip(lw_mapping_reader *in, lw_span name) {
    lw_setting *setting = allocate(in, sizeof *setting);
    if (!setting) {
        return lw_fail_memory(in->error);
    }
    *setting = (lw_setting){lw_file_name(keep(in, unquoted(name))), .next = in->mapping->skipped};
    in->mapping->skipped = setting;
    return LW_OK;
}

/* Answers LW_NO for a setting that is no choice between readings. */
static lw_status read_choice(lw_mapping_reader *in, lw_span name, lw_span value) {
    static const char *const choices[][2] = {{"overlap", "cover, refuse"},
                                             {"anchor", "centre, feet, pivot"},
                                             {"stretched", "one, fill"},
                                             {"axes", "xy, yx"}};
    size_t which = 0;
    while (which < LW_COUNT_OF(choices) && !lw_span_is(name, choices[which][0])) {
        which++;
    }
    if (which == LW_COUNT_OF(choices)) {
        return LW_NO;
    }
    const char *wanted = lw_span_is(value, "center") ? "centre" : keep(in, value);
    int chosen = 1;
    for (lw_span rest = lw_span_of(choices[which][1]), word; lw_next_word(&rest, &word); chosen++) {
        if (lw_span_is(word, wanted)) {
            lw_mapping *mapping = in->mapping;
            mapping->overlap = which == 0 ? (lw_overlap)chosen : mapping->overlap;
            mapping->anchor = which == 1 ? (lw_anchor)chosen : mapping->anchor;
            mapping->stretch = which == 2 ? (lw_stretch)chosen : mapping->stretch;
            mapping->is_y_first = which == 3 ? chosen == 2 : mapping->is_y_first;
            return LW_OK;
        }
    }
    return lw_fail(in->error, LW_E_BAD_VALUE, "'%s' is one of: %s", choices[which][0],
                   choices[which][1]);
}

lw_status lw_read_mapping_setting(lw_mapping_reader *in, lw_span name, lw_span value) {
    lw_mapping *mapping = in->mapping;
    for (lw_layout layout = LW_LAYOUT_CELLS; layout <= LW_LAYOUT_TILES; layout++) {
        if (lw_span_is(name, lw_layout_name(layout))) {
            return start_layer(in, layout, value);
        }
    }
    if (lw_span_is(name, "columns")) {
        LW_TRY(start_layer(in, LW_LAYOUT_GRID, value));
        in->layer->is_by_columns = true;
        return LW_OK;
    }
    lw_status status = in->layer ? read_layer_setting(in, name, value) : LW_NO;
    int64_t number = 0;
    status = status == LW_NO ? read_choice(in, name, value) : status;
    if (status != LW_NO) {
        return status;
    }
    if (lw_span_equals(value, "?") && !lw_key_named(name)) {
        return lw_fail(in->error, LW_E_MISSING, "the mapping leaves '%.*s' open; replace its '?'",
                       LW_SHOWN(name));
    }
    if (lw_span_is(name, "version")) {
        return lw_span_number(value, VERSION, VERSION, &number)
                   ? LW_OK
                   : lw_fail(in->error, LW_E_UNSUPPORTED,
                             "this mapping is version %.*s, and this program reads version %d",
                             LW_SHOWN(value), VERSION);
    }
    if (lw_span_is(name, "scale")) {
        if (!lw_span_number(value, 1, LARGEST_SCALE, &number)) {
            return lw_fail(in->error, LW_E_BAD_VALUE, "a scale is from 1 to %d", LARGEST_SCALE);
        }
        mapping->scale = (int)number;
    } else if (lw_span_is(name, "resource")) {
        mapping->resource = keep(in, unquoted(value));
    } else if (lw_span_is(name, "remember")) {
        mapping->remember = property_name(in, value);
    } else if (lw_span_is(name, "fill")) {
        mapping->fill = keep(in, value);
        return lw_stamp_parse(in->scratch, mapping->fill, &(lw_stamp){0}, in->error);
    } else if (lw_span_is(name, "project")) {
        mapping->project = lw_span_is(value, "none") ? "" : keep(in, unquoted(value));
    } else if (lw_span_is(name, "levels")) {
        mapping->levels = property_name(in, value);
    } else if (lw_span_is(name, "origin")) {
        return read_origin(in, value);
    } else if (lw_span_is(name, "skip")) {
        return read_skip(in, value);
    } else if (lw_span_is(name, "kind")) {
        return read_kinds(in, value);
    } else if (lw_span_is(name, "size")) {
        return read_size(in, value);
    } else {
        return lw_span_is(name, "default") ? read_default(in, value) : read_key(in, name, value);
    }
    return LW_OK;
}

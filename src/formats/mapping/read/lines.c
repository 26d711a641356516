/* Tells settings from rules, line by line. */
#include "formats/mapping/read/reader.h"

#include <stdlib.h>
#include <string.h>

static bool is_word(lw_span text) {
    for (size_t i = 0; i < text.size; i++) {
        if ((text.at[i] | 0x20) < 'a' || (text.at[i] | 0x20) > 'z') {
            return false;
        }
    }
    return text.size > 0;
}

static lw_status read_line(lw_mapping_reader *in, lw_span line) {
    lw_span name;
    lw_span value;
    /* "res://wall.gd = wall" is a rule. */
    if (lw_span_split(line, ':', &name, &value) && is_word(lw_span_trim(name)) &&
        !(value.size && *value.at == '/')) {
        return lw_read_mapping_setting(in, lw_span_trim(name), lw_span_trim(value));
    }
    /* The name may be "=" itself, in quotes or not. */
    const char *quote = *line.at == '"' ? memchr(line.at + 1, '"', line.size - 1) : NULL;
    size_t least = quote ? (size_t)(quote - line.at) : 1;
    if (!lw_span_split((lw_span){line.at + least, line.size - least}, '=', &name, &value)) {
        return lw_fail(in->error, LW_E_SYNTAX, "expected 'setting: value' or 'THEIRS = kind'");
    }
    return lw_read_mapping_rule(in, (lw_span){line.at, name.size + least}, value);
}

static lw_status read_lines(lw_mapping_reader *in, lw_span text) {
    LW_TRY(lw_span_as_text(&text, in->error));
    for (lw_span line; lw_next_line(&text, &line);) {
        if (++in->line > LW_MAX_MAPPING_LINES) {
            return lw_fail(in->error, LW_E_TOO_LARGE, "a mapping has at most %d lines",
                           LW_MAX_MAPPING_LINES);
        }
        line = lw_span_trim(line);
        if (line.size && *line.at != ';') {
            LW_TRY(lw_locate(read_line(in, line), in->error, in->line, 1));
        }
    }
    for (const lw_mapping_layer *layer = in->mapping->layers; layer; layer = layer->next) {
        if (layer->layout == LW_LAYOUT_SPAWNS && !layer->cell) {
            return lw_fail_at(in->error, LW_E_MISSING, layer->line, 1,
                              "say which property holds a spawn's cell, as in 'cell: position'");
        }
    }
    return LW_OK;
}

lw_status lw_mapping_read(const lw_registry *registry, const char *text, size_t size,
                          lw_mapping **mapping, lw_error *error) {
    *mapping = NULL;
    lw_mapping *made = calloc(1, sizeof *made);
    if (!made) {
        return lw_fail_memory(error);
    }
    *made = (lw_mapping){.registry = registry, .scale = 1};
    lw_mapping_reader in = {.mapping = made,
                            .error = error,
                            .scratch = lw_draft_create(registry),
                            .next_layer = &made->layers,
                            .next_rule = &made->rules,
                            .next_key = &made->keys};
    lw_status status = in.scratch ? read_lines(&in, (lw_span){text, size}) : LW_STOPPED;
    if (!in.scratch || in.out_of_memory) {
        status = lw_fail_memory(error);
    }
    lw_draft_destroy(in.scratch);
    if (status == LW_OK) {
        *mapping = made;
    } else {
        lw_mapping_destroy(made);
    }
    return status;
}

void lw_mapping_destroy(lw_mapping *mapping) {
    if (mapping) {
        lw_arena_release(&mapping->arena);
        free(mapping);
    }
}

/* Reads a mapping file. Its format is in docs/mappings.md. */
#ifndef LW_FORMATS_MAPPING_READ_READER_H
#define LW_FORMATS_MAPPING_READ_READER_H

#include "formats/mapping/mapping.h"

typedef struct lw_mapping_reader {
    lw_mapping *mapping;
    lw_error *error;
    lw_draft *scratch; /* to check pieces with */
    int line;
    lw_mapping_layer *layer;
    lw_mapping_layer **next_layer;
    lw_mapping_rule **next_rule;
    lw_setting **next_key;
    bool out_of_memory;
} lw_mapping_reader;

static inline const char *keep(lw_mapping_reader *in, lw_span text) {
    const char *copy = lw_arena_text(&in->mapping->arena, text.at, text.size);
    in->out_of_memory |= !copy;
    return copy ? copy : "";
}

static inline void *allocate(lw_mapping_reader *in, size_t size) {
    return lw_arena_alloc(&in->mapping->arena, 1, size);
}

static inline lw_span unquoted(lw_span text) {
    text = lw_span_trim(text);
    bool quoted = text.size >= 2 && *text.at == '"' && text.at[text.size - 1] == '"';
    return quoted ? (lw_span){text.at + 1, text.size - 2} : text;
}

lw_status lw_read_mapped_value(lw_mapping_reader *in, lw_span text, lw_mapped_value *value);
lw_status lw_read_mapping_rule(lw_mapping_reader *in, lw_span name, lw_span text);
lw_status lw_read_mapping_setting(lw_mapping_reader *in, lw_span name, lw_span value);

#endif

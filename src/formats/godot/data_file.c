#include "formats/godot/data_file.h"

#include "formats/mapping/mapping.h"

/* With no mapping, as when one is being drafted, the first row decides. */
static bool has_named_columns(const lw_mapping *mapping, const lw_variant *rows) {
    if (mapping && mapping->layers) {
        return mapping->layers->layout == LW_LAYOUT_SPAWNS &&
               !lw_span_number(lw_span_of(mapping->layers->cell), 0, INT32_MAX, &(int64_t){0});
    }
    bool has_words = false;
    int axes = 0;
    for (const lw_variant *name = rows->first ? rows->first->first : NULL; name;
         name = name->next) {
        lw_span word = lw_span_of(name->type == LW_VARIANT_STRING ? name->text : "");
        has_words |= word.size > 1;
        axes += lw_span_is(word, "x") || lw_span_is(word, "y") || lw_span_is(word, "row") ||
                lw_span_is(word, "col") || lw_span_is(word, "column");
    }
    return has_words && axes == 2;
}

lw_status lw_data_open(lw_project *project, lw_span text, const lw_variant **whole) {
    lw_arena *arena = &project->files.arena;
    lw_error *error = project->files.error;
    lw_variant *value = lw_arena_alloc(arena, 1, sizeof *value);
    lw_section *blank = lw_arena_alloc(arena, 1, sizeof *blank);
    if (!value || !blank) {
        return lw_fail_memory(error);
    }
    *blank = (lw_section){.id = "", .source = {text.at, 0}};
    project->tres =
        (lw_tres){.text = text, .header = blank, .main = blank, .sorted = &project->tres.header};
    *whole = value;
    if (project->dialect == LW_DIALECT_JSON) {
        return lw_data_parse_json(text, arena, value, error);
    }
    const lw_mapping *mapping = project->mapping;
    const lw_names empty = {.items = {lw_span_of("")}, .count = 1};
    bool is_table = mapping && mapping->layers && mapping->layers->layout == LW_LAYOUT_SPAWNS;
    project->separator = lw_csv_separator(text);
    LW_TRY(lw_csv_parse(text,
                        !is_table && mapping && lw_rule_find(mapping, mapping->layers, &empty),
                        arena, value, error));
    return has_named_columns(mapping, value)
               ? lw_csv_name_columns(value, is_table ? mapping->layers->cell : NULL, arena, error)
               : LW_OK;
}

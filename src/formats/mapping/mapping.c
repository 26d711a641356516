#include "formats/mapping/mapping.h"

#include <stdio.h>
#include <string.h>

const char *lw_layout_name(lw_layout layout) {
    static const char *const names[] = {"cells", "spawns", "dictionary", "grid",
                                        "rows",  "nodes",  "tiles"};
    return names[layout];
}

const lw_mapping *lw_mapping_for_maps(const lw_mapping *mapping) {
    static const lw_mapping empty = {.scale = 1};
    return mapping && !mapping->layers && !mapping->resource ? mapping : &empty;
}

bool lw_mapping_is_for_scenes(const lw_mapping *mapping) {
    return mapping && mapping->layers && mapping->layers->layout >= LW_LAYOUT_NODES;
}

bool lw_mapping_skips(const lw_mapping *mapping, const char *path) {
    return mapping && path && lw_setting_find(mapping->skipped, lw_file_name(path));
}

static void add_name(lw_names *names, lw_span name) {
    if (name.size && names->count < LW_MAX_NAMES) {
        names->items[names->count++] = name;
    }
}

void lw_names_add(lw_names *names, const char *name) {
    add_name(names, lw_span_of(name ? name : ""));
}

void lw_names_add_path(lw_names *names, const char *path) {
    lw_names_add(names, path);
    lw_names_add(names, lw_file_name(path));
    add_name(names, lw_file_stem(path));
}

void lw_names_add_numbered(lw_names *names, const char *set, int64_t number) {
    snprintf(names->digits, sizeof names->digits, "%.40s#%lld", set, (long long)number);
    lw_names_add(names, names->digits);
}

bool lw_numbered_name(lw_span name, lw_span *set, int64_t *first, int64_t *last) {
    lw_span from;
    if (!lw_span_split(name, '#', set, &from)) {
        return false;
    }
    lw_span to = from;
    lw_span_split(from, '-', &from, &to);
    return lw_span_number(from, 0, INT32_MAX, first) && lw_span_number(to, *first, INT32_MAX, last);
}

static bool is_in_range(lw_span name, const char *range) {
    lw_span sets[2];
    int64_t number;
    int64_t first;
    int64_t last;
    char set[64];
    return lw_numbered_name(name, &sets[0], &number, &last) &&
           lw_numbered_name(lw_span_of(range), &sets[1], &first, &last) && number >= first &&
           number <= last && snprintf(set, sizeof set, "%.*s", LW_SHOWN(sets[1])) >= 0 &&
           lw_span_is(sets[0], set);
}

static const lw_mapping_rule *find_in(const lw_mapping_rule *first, lw_span name) {
    const lw_mapping_rule *near = NULL;
    for (const lw_mapping_rule *rule = first; rule; rule = rule->next) {
        if (lw_span_equals(name, rule->name)) {
            return rule;
        }
        /* Single letters are glyphs, whose case matters. */
        if (!near && name.size > 1 &&
            (lw_span_is(name, rule->name) || is_in_range(name, rule->name))) {
            near = rule;
        }
    }
    return near;
}

const lw_mapping_rule *lw_rule_find(const lw_mapping *mapping, const lw_mapping_layer *layer,
                                    const lw_names *names) {
    const lw_mapping_rule *lists[] = {layer ? layer->rules : NULL, mapping->rules};
    for (size_t list = 0; list < LW_COUNT_OF(lists); list++) {
        for (int i = 0; i < names->count; i++) {
            const lw_mapping_rule *rule = find_in(lists[list], names->items[i]);
            if (rule) {
                return rule;
            }
        }
    }
    return NULL;
}

const lw_mapped_value *lw_setting_find(const lw_setting *first, const char *name) {
    while (first && strcmp(first->name, name) != 0) {
        first = first->next;
    }
    return first ? &first->value : NULL;
}

lw_span lw_mapped_word(const lw_mapped_value *mapped, lw_span ours) {
    for (const lw_translation *pair = mapped->translations; pair; pair = pair->next) {
        if (lw_span_is(ours, pair->ours)) {
            return lw_span_of(pair->theirs);
        }
    }
    return ours;
}

static bool can_make(const lw_piece_rule *part, const lw_piece *piece) {
    bool fits = piece->kind == part->kind;
    for (int i = 0; fits && part->kind && i < LW_MAX_OPTIONS && part->kind->options[i].name; i++) {
        const lw_mapped_value *value = &part->options[i];
        const char *fixed = value->constant ? value->constant : part->kind->options[i].fallback;
        fits = value->property || (fixed && lw_span_is(lw_span_of(fixed), piece->option[i]));
    }
    return fits;
}

bool lw_rule_fits(const lw_mapping_rule *rule, lw_stack wanted, lw_stamp *stamp) {
    *stamp = (lw_stamp){0};
    for (int i = 0; i < wanted.count; i++) {
        const lw_piece_rule *part = lw_rule_part(rule, wanted.pieces[i]->kind);
        if (part && can_make(part, wanted.pieces[i])) {
            lw_stamp_add(stamp, wanted.pieces[i]);
        }
    }
    return !rule->undecided && stamp->count == rule->count;
}

const lw_piece_rule *lw_rule_part(const lw_mapping_rule *rule, const lw_kind *kind) {
    for (int i = 0; rule && i < rule->count; i++) {
        if (rule->pieces[i].kind == kind) {
            return &rule->pieces[i];
        }
    }
    return NULL;
}

bool lw_rule_is_nothing(const lw_mapping_rule *rule) {
    return rule && !rule->undecided && !rule->count;
}

const char *lw_rule_reads(const lw_mapping_rule *rule, lw_option_type type) {
    for (int i = 0; rule && i < rule->count * LW_MAX_OPTIONS; i++) {
        const lw_piece_rule *part = &rule->pieces[i / LW_MAX_OPTIONS];
        const char *property = part->options[i % LW_MAX_OPTIONS].property;
        if (property && part->kind->options[i % LW_MAX_OPTIONS].type == type) {
            return property;
        }
    }
    return NULL;
}

#include "formats/godot/draft/drafter.h"

#include "formats/mapping/guess.h"
#include "formats/mapping/keys.h"

#include <string.h>

enum { SMALLEST_SCALE = 8 };

static bool has_rule(const lw_drafted_member *layer, const char *name) {
    bool found = false;
    for (size_t i = 0; i < layer->rules.count; i++) {
        found |= strcmp(layer->rules.items[i].name, name) == 0;
    }
    return found;
}

/* Only marks are the same from game to game, and Sokoban has its own meaning for the full stop. */
static void write_glyphs(lw_resource_drafter *self, const lw_drafted_member *layer) {
    static const char marks[] = "#@. $*+";
    static const char *const pieces[] = {"wall",  "player",         "target",         "floor",
                                         "crate", "crate + target", "player + target"};
    bool is_sokoban = has_rule(layer, "$") && (has_rule(layer, " ") || has_rule(layer, "-"));
    for (size_t i = 0; i < layer->rules.count; i++) {
        const char *glyph = layer->rules.items[i].name;
        const char *mark = strchr(marks, *glyph == '-' ? ' ' : *glyph);
        bool is_floor = *glyph == '.' && !is_sokoban;
        bool is_sure = is_floor || *glyph == '#' || *glyph == '@';
        const char *piece = is_floor                          ? "floor"
                            : mark && (is_sure || is_sokoban) ? pieces[mark - marks]
                                                              : NULL;
        bool is_known = piece && lw_guess_kind(self->drafting.registry, lw_span_of(piece));
        lw_drafting_line(&self->drafting, NULL, glyph, is_known ? piece : NULL, is_sure);
    }
}

/* A field that the layer's lines do not name may be one that the game plays by. */
static void write_unmapped(lw_resource_drafter *self, const lw_drafted_member *layer,
                           size_t start) {
    const char *text = self->drafting.out.failed ? "" : self->drafting.out.text + start;
    char unmapped[LW_FIELDS_SIZE] = "";
    for (lw_span names = lw_span_of(layer->own.fields), name; lw_next_word(&names, &name);) {
        bool is_named = false;
        for (lw_span rest = lw_span_of(text); rest.size && !is_named;) {
            lw_skip_spaces(&rest, ",{}");
            is_named = lw_same_span(lw_take_token(&rest, ",{}"), name);
        }
        if (!is_named) {
            lw_fields_add(unmapped, sizeof unmapped, name);
        }
    }
    lw_drafting_unmapped(&self->drafting, unmapped);
}

static void write_layer(lw_resource_drafter *self, const lw_drafted_member *layer) {
    lw_drafting *drafting = &self->drafting;
    const char *layout = layer->is_by_columns ? "columns" : lw_layout_name(layer->layout);
    lw_unknown whole = layer->own;
    lw_buffer_text(&drafting->out, "\n");
    size_t start = drafting->out.size;
    if (layer->layout == LW_LAYOUT_CELLS) {
        memcpy(whole.fields, drafting->unmapped, sizeof whole.fields - 1);
    }
    if (layer->layout == LW_LAYOUT_CELLS || layer->is_one_piece) {
        lw_drafting_guess(drafting, layout, &whole);
    } else {
        lw_buffer_format(&drafting->out, "%s: %s\n", layout, whole.name);
    }
    if (layer->layout == LW_LAYOUT_SPAWNS) {
        lw_buffer_format(&drafting->out, "cell: %s\n", *layer->cell ? layer->cell : "?");
    }
    if (*layer->kind) {
        lw_buffer_format(&drafting->out, "kind: %s\n", layer->kind);
    }
    if (layer->layout == LW_LAYOUT_ROWS) {
        write_glyphs(self, layer);
        return;
    }
    for (size_t i = 0; i < layer->rules.count; i++) {
        lw_drafting_guess(drafting, NULL, &layer->rules.items[i]);
    }
    write_unmapped(self, layer, start);
}

/* A file with no script has nothing else to say what a missing member is. */
static void write_default(lw_resource_drafter *self, const lw_drafted_member *mapped) {
    const char *dot = strrchr(mapped->own.name, '.');
    if (mapped->uses < self->level_count && !*self->script) {
        lw_buffer_format(&self->drafting.out,
                         mapped->is_layer ? "default: %s = []%s\n" : "default: %s = \"%s\"\n",
                         dot ? dot + 1 : mapped->own.name,
                         mapped->is_layer ? "" : lw_key_default(mapped->key));
    }
}

/* Then a cell that no list has may be a drop, or a wall. */
static bool lists_its_floor(const lw_resource_drafter *self) {
    for (int i = 0; i < self->member_count; i++) {
        const lw_drafted_member *layer = &self->members[i];
        if (layer->is_layer && (layer->layout == LW_LAYOUT_CELLS || layer->is_one_piece) &&
            lw_name_has(lw_span_of(layer->own.name), "floor ground")) {
            return true;
        }
    }
    return false;
}

void lw_resource_drafter_write(lw_resource_drafter *self) {
    const lw_drafted_member *end = self->members + self->member_count;
    for (const lw_drafted_member *each = self->members; each < end; each++) {
        if (each->is_layer || lw_drafting_key(&self->drafting, each->key, each->own.name)) {
            write_default(self, each);
        }
    }
    lw_drafting_end_keys(&self->drafting);
    if (lists_its_floor(self)) {
        lw_drafting_ask_fill(&self->drafting);
    } else {
        lw_buffer_text(&self->drafting.out, "fill: floor\n");
    }
    if (!self->has_size) {
        lw_drafting_ask_size(&self->drafting);
    }
    if (self->has_bare_pairs) {
        lw_buffer_text(&self->drafting.out,
                       "; If a cell such as [3, 4] has its row first, say 'yx'.\naxes: xy\n");
    }
    if (self->common_step >= SMALLEST_SCALE && self->farthest >= 4 * (int64_t)SMALLEST_SCALE) {
        lw_buffer_format(
            &self->drafting.out,
            "; Every position is a multiple of %d. How many units is a cell?\nscale: ?\n",
            (int)self->common_step);
    }
    for (const lw_drafted_member *each = self->members; each < end; each++) {
        if (each->is_layer) {
            write_layer(self, each);
        }
    }
}

/* Saves the layers that have an item or a letter for every cell. */
#include "formats/godot/resource_save.h"

#include <string.h>

typedef struct grid {
    lw_resource_save *save;
    const lw_layer_plan *layer_plan;
    lw_span blank;
    int width, height; /* swapped for a grid of columns, whose "rows" are those */
    bool is_resized;
} grid;

/* An item with properties is copied from its like. A piece that has left its cell is taken first,
 * so that it keeps its own. */
static lw_status copy_item(lw_resource_save *save, const lw_stored_layer *stored,
                           const lw_mapping_rule *rule, lw_stamp stamp, lw_span *token) {
    bool may_move = stamp.count && !lw_piece_is(lw_stamp_top(stamp), LW_TILE);
    lw_mark *found = NULL;
    for (size_t i = 0; i < stored->mark_count &&
                       !(found && ((found->is_dropped && !found->is_reused) || !may_move));
         i++) {
        lw_mark *mark = &save->resource.marks[stored->first_mark + i];
        if (lw_same_stamp(mark->stamp, stamp) &&
            (!found || (mark->is_dropped && !mark->is_reused))) {
            found = mark;
        }
    }
    if (!found) {
        return lw_fail(save->error, LW_E_UNSUPPORTED, "'%s' has no item to copy for '%s'",
                       stored->layer->property,
                       stamp.count ? lw_stamp_top(stamp)->text : rule->name);
    }
    found->is_reused = true;
    *token = found->source;
    return LW_OK;
}

lw_status lw_grid_token(lw_resource_save *save, const lw_stored_layer *stored,
                        const lw_mapping_rule *rule, lw_stamp stamp, lw_span *token) {
    *token = lw_span_of(rule->name);
    if (stored->layer->layout == LW_LAYOUT_ROWS) {
        return LW_OK;
    }
    if (stored->layer->kind) {
        return copy_item(save, stored, rule, stamp, token);
    }
    lw_buffer text = {0};
    lw_status status = lw_write_word(&save->patch, &stored->property, *token, &text);
    *token = lw_span_of(lw_patch_keep(&save->patch, &text));
    return status;
}

/* The bottom layer shows the fill in an empty cell, and those above it show nothing. */
static lw_status find_blank(grid *self) {
    const lw_resource *resource = &self->save->resource;
    const lw_stored_layer *stored = self->layer_plan->stored;
    bool is_bottom = true;
    for (const lw_stored_layer *below = resource->layers; below < stored; below++) {
        is_bottom &= !lw_layer_is_dense(below->layer);
    }
    const lw_mapping_rule *best = NULL;
    lw_stamp blank = {0};
    for (const lw_mapping_rule *rule = stored->layer->rules; rule; rule = rule->next) {
        lw_stamp stamp;
        if (lw_rule_fits(rule, (lw_stack){&resource->import.fill, 1}, &stamp) &&
            (!best || (rule->count == is_bottom && best->count != is_bottom))) {
            best = rule;
            blank = stamp;
        }
    }
    if (!best) {
        return lw_fail(self->save->error, LW_E_UNSUPPORTED,
                       "the mapping has no rule for an empty cell of '%s'; add one that gives "
                       "'nothing' or '%s'",
                       stored->layer->property, resource->import.fill->text);
    }
    return lw_grid_token(self->save, stored, best, blank, &self->blank);
}

static bool is_by_columns(const grid *self) {
    return self->layer_plan->stored->layer->is_by_columns;
}

static const lw_mark *mark_at(const grid *self, int x, int y) {
    return self->layer_plan->held[is_by_columns(self) ? x * self->height + y : y * self->width + x];
}

static lw_status token_at(grid *self, int x, int y, lw_span *token) {
    const lw_mark *mark = mark_at(self, x, y);
    if (mark && !mark->is_dropped) {
        *token = mark->source;
        return LW_OK;
    }
    if (!self->blank.at) {
        LW_TRY(find_blank(self));
    }
    *token = self->blank;
    return LW_OK;
}

/* A ragged row stays as short as it was. */
static int row_length(const grid *self, int y) {
    int length = self->width;
    while (!self->is_resized && length && !mark_at(self, length - 1, y)) {
        length--;
    }
    return length;
}

static lw_status write_row(grid *self, int y, lw_span separator, lw_buffer *out) {
    for (int x = 0, length = row_length(self, y); x < length; x++) {
        lw_span token;
        LW_TRY(token_at(self, x, y, &token));
        lw_buffer_add(out, separator.at, x ? separator.size : 0);
        lw_buffer_add(out, token.at, token.size);
    }
    return LW_OK;
}

/* One item of the property's list: a string, a list, or in a flat grid a row's worth of items. */
static lw_status write_item(grid *self, int y, lw_buffer *out) {
    const lw_variant *first = self->layer_plan->stored->property.value->first;
    if (self->layer_plan->stored->layer->layout == LW_LAYOUT_ROWS) {
        lw_buffer row = {0};
        lw_status status = write_row(self, y, lw_span_of(""), &row);
        lw_write_text(&self->save->patch, lw_span_of(lw_patch_keep(&self->save->patch, &row)), out);
        return status;
    }
    if (!first || first->type != LW_VARIANT_LIST) {
        return write_row(self, y, lw_span_of(", "), out);
    }
    const lw_project *project = self->save->patch.project;
    lw_span open = lw_span_of("[");
    lw_span gap =
        project->dialect == LW_DIALECT_CSV ? (lw_span){&project->separator, 1} : lw_span_of(", ");
    lw_span close = lw_span_of("]");
    if (!self->layer_plan->stored->property.is_default && first->first &&
        !(first->spelling & LW_SPELT_BASE64)) {
        const lw_variant *last = first->first;
        open = (lw_span){first->source.at, (size_t)(last->source.at - first->source.at)};
        for (; last->next; last = last->next) {
            const char *end = last->source.at + last->source.size;
            gap = project->dialect == LW_DIALECT_JSON
                      ? (lw_span){end, (size_t)(last->next->source.at - end)}
                      : gap;
        }
        close.at = last->source.at + last->source.size;
        close.size = (size_t)(first->source.at + first->source.size - close.at);
    }
    lw_buffer_add(out, open.at, open.size);
    LW_TRY(write_row(self, y, gap, out));
    lw_buffer_add(out, close.at, close.size);
    return LW_OK;
}

static lw_status write_text_block(grid *self, lw_buffer *out) {
    const lw_property *property = &self->layer_plan->stored->property;
    lw_span old = lw_span_of(property->value->text);
    const char *newline = lw_line_end_of(old);
    for (int y = 0; y < self->height; y++) {
        LW_TRY(write_row(self, y, lw_span_of(""), out));
        bool ends = y + 1 < self->height || (old.size && strchr("\r\n", old.at[old.size - 1]));
        lw_buffer_text(out, ends ? newline : "");
    }
    lw_buffer quoted = {0};
    lw_write_text(&self->save->patch, lw_span_of(lw_patch_keep(&self->save->patch, out)), &quoted);
    lw_patch_set(&self->save->patch, property, &quoted);
    return LW_OK;
}

static lw_status write_list(grid *self, lw_buffer *out) {
    for (int y = 0; y < self->height && self->width; y++) {
        LW_TRY(write_item(self, y, out));
        lw_buffer_add(out, "", 1);
    }
    self->save->patch.failed |= out->failed;
    lw_patch_list(&self->save->patch, &self->layer_plan->stored->property,
                  (lw_list_change){.added = {out->text, out->failed ? 0 : out->size}});
    return LW_OK;
}

/* Changes only the items that differ, which keeps a grid's layout and comments. */
static lw_status write_in_place(grid *self) {
    const lw_resource *resource = &self->save->resource;
    const lw_stored_layer *stored = self->layer_plan->stored;
    for (size_t i = 0; i < stored->mark_count; i++) {
        const lw_mark *mark = &resource->marks[stored->first_mark + i];
        int x = is_by_columns(self) ? mark->y : mark->x;
        int y = is_by_columns(self) ? mark->x : mark->y;
        if (mark->is_dropped && x < self->width && y < self->height) {
            lw_span token;
            lw_buffer text = {0};
            LW_TRY(token_at(self, x, y, &token));
            lw_buffer_add(&text, token.at, token.size);
            lw_patch_replace(&self->save->patch, mark->source, &text);
        }
    }
    return LW_OK;
}

static bool has_every_item(const grid *self) {
    const lw_stored_layer *stored = self->layer_plan->stored;
    const lw_variant *value = stored->property.value;
    return stored->layer->layout == LW_LAYOUT_GRID && !self->is_resized &&
           stored->mark_count == (size_t)self->width * (size_t)self->height && value->first &&
           !stored->property.is_default &&
           stored->property.owner.tres == &self->save->resource.project.tres &&
           !((value->spelling | value->first->spelling) & LW_SPELT_BASE64);
}

lw_status lw_grid_write(lw_resource_save *save, const lw_layer_plan *layer_plan) {
    const lw_resource *resource = &save->resource;
    grid self = {save, layer_plan, .width = resource->import.width,
                 .height = resource->import.height};
    self.is_resized = self.width != resource->width || self.height != resource->height ||
                      save->shift.x || save->shift.y;
    if (!layer_plan->has_changed && !self.is_resized) {
        return LW_OK;
    }
    const lw_variant *item = layer_plan->stored->property.value;
    while (item && item->type == LW_VARIANT_LIST) {
        item = item->first;
    }
    if (item && item->type == LW_VARIANT_DICTIONARY &&
        lw_variant_position(item, &(lw_position){0})) {
        return lw_fail(save->error, LW_E_UNSUPPORTED,
                       "the items of '%s' name their own cells, so they cannot be moved or copied",
                       layer_plan->stored->layer->property);
    }
    if (is_by_columns(&self)) {
        self.width = resource->import.height;
        self.height = resource->import.width;
    }
    if (has_every_item(&self)) {
        return write_in_place(&self);
    }
    lw_buffer out = {0};
    lw_status status = layer_plan->stored->property.value->type == LW_VARIANT_STRING
                           ? write_text_block(&self, &out)
                           : write_list(&self, &out);
    lw_buffer_release(&out);
    return status;
}

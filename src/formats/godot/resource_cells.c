/* Saves a list of cells. A piece that moves keeps its place in it. */
#include "formats/godot/resource_save.h"

#include "formats/mapping/guess.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS_LOOKED_AT = 256 };

static bool is_parallel(const lw_resource_save *save, const lw_property *list, lw_span name,
                        const lw_variant *value) {
    for (const lw_mapping_layer *layer = save->resource.mapping->layers; layer;
         layer = layer->next) {
        const char *dot = strrchr(layer->property, '.');
        if (lw_span_equals(name, dot ? dot + 1 : layer->property)) {
            return false;
        }
    }
    return value != list->value && value->type == LW_VARIANT_LIST && value->count > 1 &&
           value->count == list->value->count && lw_names_start_alike(name, list->name);
}

lw_status lw_refuse_if_parallel(const lw_resource_save *save, const lw_property *list) {
    const lw_object *owner = &list->owner;
    lw_span other = {0};
    for (const lw_assignment *set = owner->section ? owner->section->properties : NULL; set;
         set = set->next) {
        other = is_parallel(save, list, set->name, &set->value) ? set->name : other;
    }
    bool has_keys = owner->dictionary && owner->dictionary->type == LW_VARIANT_DICTIONARY;
    for (const lw_variant *key = has_keys ? owner->dictionary->first : NULL; key;
         key = key->next->next) {
        lw_span name = lw_span_of(key->type == LW_VARIANT_STRING ? key->text : "");
        other = is_parallel(save, list, name, key->next) ? name : other;
    }
    return other.size
               ? lw_fail(save->error, LW_E_UNSUPPORTED,
                         "'%.*s' seems to have an item for each of '%.*s', so pieces there can be "
                         "moved but not added or removed; the file was left as it is",
                         LW_SHOWN(other), LW_SHOWN(list->name))
               : LW_OK;
}

static void take_nearest(lw_spawn_plan *plan, lw_mark *mark) {
    size_t best = 0;
    int least = INT32_MAX;
    for (size_t i = 0; i < plan->joined_count && i < CELLS_LOOKED_AT; i++) {
        int distance = abs(plan->joined[i].x - mark->x) + abs(plan->joined[i].y - mark->y);
        best = distance < least ? i : best;
        least = LW_MIN(least, distance);
    }
    *mark = (lw_mark){plan->joined[best].x, plan->joined[best].y, .stamp = mark->stamp};
    /* Those before it move up, which keeps their order and takes no longer than finding it did. */
    memmove(plan->joined + 1, plan->joined, best * sizeof *plan->joined);
    plan->joined++;
    plan->joined_count--;
}

static bool drops_mark(void *user, const lw_variant *item) {
    const lw_mark **next = user;
    (void)item;
    return (*next)++->is_dropped;
}

lw_status lw_cell_list_write(lw_resource_save *save, const lw_spawn_plan *whole) {
    lw_spawn_plan plan = *whole;
    lw_mark *marks =
        plan.was.mark_count && !plan.is_new ? &save->resource.marks[plan.was.first_mark] : NULL;
    int scale = save->resource.mapping->scale;
    bool loses_items = false;
    lw_property item = plan.cells;
    item.value = item.value->first;
    for (lw_mark *mark = marks; mark && item.value; mark++, item.value = item.value->next) {
        bool moves = mark->is_dropped && plan.joined_count && !item.is_default;
        if (moves) {
            take_nearest(&plan, mark);
        }
        if (moves || (!mark->is_dropped && (save->shift.x || save->shift.y))) {
            lw_buffer text = {0};
            lw_write_vector(&item, mark->x, mark->y, scale, &text);
            lw_patch_set(&save->patch, &item, &text);
        }
        loses_items |= mark->is_dropped;
    }
    LW_TRY(marks && (loses_items || plan.joined_count) ? lw_refuse_if_parallel(save, &plan.cells)
                                                       : LW_OK);
    lw_buffer added = {0};
    for (size_t i = 0; i < plan.joined_count; i++) {
        lw_write_vector(&plan.cells, plan.joined[i].x, plan.joined[i].y, scale, &added);
        lw_buffer_add(&added, "", 1);
    }
    save->patch.failed |= added.failed;
    lw_patch_list(&save->patch, &plan.cells,
                  (lw_list_change){marks ? drops_mark : NULL,
                                   (void *)&marks,
                                   {added.text, added.failed ? 0 : added.size}});
    lw_buffer_release(&added);
    return LW_OK;
}

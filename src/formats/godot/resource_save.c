#include "formats/godot/resource_save.h"

#include "formats/mapping/keys.h"

#include <stdlib.h>
#include <string.h>

/* A way to put something on a cell. */
typedef struct choice {
    lw_sheet_plan *sheet;
    const lw_rule *rule;
    lw_stamp stamp;
    int score;
} choice;

static lw_status write_key(lw_save *save, const lw_setting *key) {
    char *values = lw_key_values(save->target, key->name);
    if (!values) {
        return lw_fail_memory(save->error);
    }
    lw_property property;
    lw_status status = LW_OK;
    if (!lw_key_holds(save->resource.canvas.draft, key->name, values) &&
        (status = lw_object_get(&save->resource.root, key->slot.property, &property)) == LW_OK) {
        bool is_text = property.value->type == LW_VARIANT_STRING;
        status = lw_patch_words(&save->patch, &property, &key->slot,
                                *values || is_text ? values : lw_key_default(key->name),
                                lw_key_repeats(key->name) ? '\n' : ' ');
    }
    free(values);
    return status;
}

static lw_status write_size(lw_save *save, const lw_slot *slot, int side) {
    lw_property size;
    if (!slot->property) {
        return LW_OK;
    }
    LW_TRY(lw_object_get(&save->resource.root, slot->property, &size));
    lw_buffer text = {0};
    if (size.value->type == LW_VARIANT_VECTOR) {
        lw_write_vector(&size, lw_draft_width(save->target), lw_draft_height(save->target), 1,
                        &text);
    } else {
        lw_buffer_format(&text, "%d%s", side, size.value->spelling & LW_SPELT_REAL ? ".0" : "");
    }
    lw_patch_set(&save->patch, &size, &text);
    return LW_OK;
}

static lw_status write_remembered(lw_save *save) {
    lw_property property;
    LW_TRY(lw_object_get(&save->resource.root, save->resource.mapping->remember, &property));
    char *text = lw_draft_write(save->target);
    if (!text) {
        return lw_fail_memory(save->error);
    }
    lw_buffer quoted = {0};
    lw_write_string(&quoted, lw_span_of(text));
    lw_patch_set(&save->patch, &property, &quoted);
    free(text);
    return LW_OK;
}

static lw_status write_header(lw_save *save) {
    const lw_resource *resource = &save->resource;
    const lw_mapping *mapping = resource->mapping;
    for (const lw_setting *key = mapping->keys; key; key = key->next) {
        LW_TRY(key->slot.property ? write_key(save, key) : LW_OK);
    }
    int width = lw_draft_width(save->target);
    int height = lw_draft_height(save->target);
    if (width != resource->width || height != resource->height) {
        LW_TRY(write_size(save, &mapping->width, width));
        LW_TRY(write_size(save, &mapping->height, height));
    }
    return LW_OK;
}

/* Drops the marks that no longer fit, and notes what each cell of a grid or dictionary holds. */
static lw_status start_sheet(lw_save *save, lw_sheet_plan *plan) {
    lw_resource *resource = &save->resource;
    const lw_sheet *sheet = plan->sheet;
    int width = lw_draft_width(save->target);
    int height = lw_draft_height(save->target);
    bool is_dense = lw_layer_is_dense(sheet->layer);
    if (is_dense || sheet->layer->layout == LW_LAYOUT_DICTIONARY) {
        plan->held = calloc((size_t)width * (size_t)height + 1, sizeof *plan->held);
        if (!plan->held) {
            return lw_fail_memory(save->error);
        }
    }
    for (size_t i = 0; i < sheet->mark_count; i++) {
        lw_mark *mark = &resource->marks[sheet->first_mark + i];
        int64_t x = mark->x - resource->left;
        int64_t y = mark->y - resource->top;
        mark->is_dropped = !lw_canvas_keeps(&resource->canvas, save->target,
                                            lw_cell_at((int)x, (int)y), mark->stamp);
        plan->has_changed |= mark->is_dropped;
        if (plan->held && x >= 0 && y >= 0 && x < width && y < height) {
            plan->held[y * width + x] = mark;
        }
    }
    return is_dense ? LW_OK : lw_spawns_start(save, plan);
}

static lw_mark **held_at(const lw_save *save, const lw_sheet_plan *sheet, lw_cell cell) {
    return sheet->held ? &sheet->held[cell.y * save->resource.canvas.width + cell.x] : NULL;
}

static void consider(const lw_save *save, choice offer, lw_cell cell, lw_stamp lacks,
                     choice *best) {
    lw_mark **held = held_at(save, offer.sheet, cell);
    lw_stamp there = held && *held && !(*held)->is_dropped ? (*held)->stamp : (lw_stamp){0};
    /* What it replaces must be no loss. */
    if ((there.tile && !offer.stamp.tile && there.tile != save->resource.canvas.fill) ||
        (there.actor && !offer.stamp.actor)) {
        return;
    }
    int covered = (lacks.tile && offer.stamp.tile) + (lacks.actor && offer.stamp.actor);
    bool repeats_actor = offer.stamp.actor && !lacks.actor && !there.actor;
    bool has_example =
        offer.rule && (!offer.sheet->examples || offer.sheet->examples[offer.rule->index]);
    offer.score = repeats_actor ? 0 : covered * (4 + has_example);
    *best = offer.score > best->score ? offer : *best;
}

static choice choose(const lw_save *save, lw_cell cell, lw_stamp lacks) {
    const lw_mapping *mapping = save->resource.mapping;
    lw_stamp wanted = lw_stamp_at(save->target, cell);
    choice best = {0};
    for (int i = 0; i < mapping->layer_count; i++) {
        lw_sheet_plan *sheet = &save->sheets[i];
        const lw_layer *layer = sheet->sheet->layer;
        if (!lw_spawns_have_room(sheet)) {
            continue;
        }
        const lw_rule *lists[] = {layer->rules,
                                  layer->layout == LW_LAYOUT_CELLS ? NULL : mapping->rules};
        for (size_t list = 0; list < LW_COUNT_OF(lists); list++) {
            for (const lw_rule *rule = lists[list]; rule; rule = rule->next) {
                lw_stamp stamp = {rule->tile.is_set ? wanted.tile : NULL,
                                  rule->actor.is_set ? wanted.actor : NULL};
                if (lw_rule_fits(rule, wanted)) {
                    consider(save, (choice){sheet, rule, stamp, 0}, cell, lacks, &best);
                }
            }
        }
        if (layer->takes_tiles && !lw_layer_is_dense(layer)) {
            consider(save, (choice){sheet, .stamp.tile = lacks.tile}, cell, lacks, &best);
        }
        if (layer->takes_actors && !lw_layer_is_dense(layer)) {
            consider(save, (choice){sheet, .stamp.actor = lacks.actor}, cell, lacks, &best);
        }
    }
    return best;
}

static lw_status place(lw_save *save, choice chosen, lw_cell cell) {
    lw_resource *resource = &save->resource;
    lw_sheet_plan *sheet = chosen.sheet;
    lw_mark **held = held_at(save, sheet, cell);
    bool is_dense = lw_layer_is_dense(sheet->sheet->layer);
    sheet->has_changed = true;
    if (held && *held && !(*held)->is_dropped) {
        (*held)->is_dropped = true;
        for (size_t i = 0; !is_dense && i < sheet->count; i++) {
            lw_plan *plan = &sheet->plans[i];
            plan->is_dropped |= plan->cell.x == (*held)->x && plan->cell.y == (*held)->y;
        }
    }
    if (held) {
        *held = lw_arena_alloc(&resource->project.files.arena, 1, sizeof **held);
        if (!*held) {
            return lw_fail_memory(save->error);
        }
        **held = (lw_mark){cell.x + (int)resource->left, cell.y + (int)resource->top,
                           .stamp = chosen.stamp};
    }
    return is_dense ? lw_grid_token(save, sheet->sheet, chosen.rule, &(*held)->source)
                    : lw_spawns_add(save, sheet, chosen.rule, chosen.stamp, cell);
}

static lw_status complete_cell(lw_save *save, lw_cell cell) {
    lw_stamp lacks = lw_canvas_lacks(&save->resource.canvas, save->target, cell);
    while (lacks.tile || lacks.actor) {
        choice chosen = choose(save, cell, lacks);
        if (!chosen.score) {
            return lw_fail(save->error, LW_E_UNSUPPORTED,
                           "the mapping has no rule that gives '%s' at (%d, %d), so the file was "
                           "left as it is",
                           (lacks.actor ? lacks.actor : lacks.tile)->text, cell.x, cell.y);
        }
        LW_TRY(place(save, chosen, cell));
        lacks = (lw_stamp){chosen.stamp.tile ? NULL : lacks.tile,
                           chosen.stamp.actor ? NULL : lacks.actor};
    }
    return LW_OK;
}

static lw_status write_map(lw_save *save) {
    lw_resource *resource = &save->resource;
    lw_canvas *canvas = &resource->canvas;
    int count = resource->mapping->layer_count;
    save->sheets = calloc((size_t)count, sizeof *save->sheets);
    if (!save->sheets) {
        return lw_fail_memory(save->error);
    }
    for (int i = 0; i < count; i++) {
        save->sheets[i].sheet = &resource->sheets[i];
        LW_TRY(start_sheet(save, &save->sheets[i]));
    }
    LW_TRY(lw_canvas_size(canvas, lw_draft_width(save->target), lw_draft_height(save->target)));
    LW_TRY(lw_resource_paint(resource));
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            LW_TRY(complete_cell(save, lw_cell_at(x, y)));
        }
    }
    LW_TRY(lw_links_find(save->target, &save->pairs, save->error));
    for (int i = 0; i < count; i++) {
        lw_sheet_plan *sheet = &save->sheets[i];
        LW_TRY(lw_layer_is_dense(sheet->sheet->layer) ? lw_grid_write(save, sheet)
                                                      : lw_spawns_write(save, sheet));
    }
    return LW_OK;
}

static lw_status write_text(lw_save *save, const lw_source *source, const lw_draft *draft,
                            lw_buffer *text) {
    LW_TRY(lw_resource_read(&save->resource, source, save->error));
    save->patch = lw_patch_for(&save->resource.project);
    LW_TRY(lw_restore_margins(draft, save->resource.canvas.draft, &save->target, save->error));
    LW_TRY(write_header(save));
    LW_TRY(write_map(save));
    LW_TRY(save->resource.mapping->remember ? write_remembered(save) : LW_OK);
    return lw_patch_finish(&save->patch, text);
}

static void release(lw_save *save) {
    for (int i = 0; save->sheets && i < save->resource.mapping->layer_count; i++) {
        lw_sheet_plan *sheet = &save->sheets[i];
        for (size_t plan = 0; plan < sheet->count; plan++) {
            lw_buffer_release(&sheet->plans[plan].joined);
        }
        free(sheet->plans);
        free(sheet->groups.items);
        free(sheet->spare.items);
        free(sheet->held);
    }
    free(save->sheets);
    free(save->pairs.items);
    lw_patch_release(&save->patch);
    lw_resource_release(&save->resource);
}

lw_status lw_tres_write(const lw_source *previous, const lw_draft *draft, char **text,
                        lw_error *error) {
    lw_source source = *previous;
    if (!lw_source_starts(previous, "[")) {
        /* A new resource is for our own scripts, whatever the project holds at their paths. */
        source =
            (lw_source){previous->registry, lw_map_data_blank, .size = strlen(lw_map_data_blank)};
    }
    lw_save save = {.error = error};
    lw_buffer written = {0};
    *text = NULL;
    lw_status status = write_text(&save, &source, draft, &written);
    /* After a failed allocation, a refusal may be about text that was never made. */
    status = save.patch.failed ? lw_fail_memory(error) : status;
    status = lw_neighbours_verdict(&save.resource.project.files, status);
    release(&save);
    if (status == LW_OK) {
        status = lw_check_saved(lw_tres_read, &source, &written, save.target, text, error);
    }
    lw_draft_destroy(save.target);
    lw_buffer_release(&written);
    return status;
}

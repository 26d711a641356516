#include "formats/godot/resource_save.h"

#include "formats/godot/header.h"

#include <stdlib.h>
#include <string.h>

/* A way to put something on a cell. */
typedef struct choice {
    lw_layer_plan *layer_plan;
    const lw_mapping_rule *rule;
    lw_stamp stamp;
    int score;
} choice;

static lw_status write_remembered(lw_resource_save *save) {
    lw_property property;
    LW_TRY(lw_object_get(&save->resource.root, save->resource.mapping->remember, &property));
    char *text;
    LW_TRY(lw_text_to_remember(save->target, save->resource.import.draft, &text, save->error));
    if (!text) {
        return LW_OK;
    }
    lw_buffer quoted = {0};
    lw_write_text(&save->patch, lw_span_of(text), &quoted);
    lw_patch_set(&save->patch, &property, &quoted);
    free(text);
    return LW_OK;
}

/* Drops the marks that no longer fit, and notes what each cell of a grid or dictionary holds. */
static lw_status start_layer(lw_resource_save *save, lw_layer_plan *plan) {
    lw_resource *resource = &save->resource;
    const lw_stored_layer *stored = plan->stored;
    int width = lw_draft_width(save->target);
    int height = lw_draft_height(save->target);
    bool is_dense = lw_layer_is_dense(stored->layer);
    if (is_dense || stored->layer->layout == LW_LAYOUT_DICTIONARY) {
        plan->held = calloc((size_t)width * (size_t)height + 1, sizeof *plan->held);
        if (!plan->held) {
            return lw_fail_memory(save->error);
        }
    }
    for (size_t i = 0; i < stored->mark_count; i++) {
        lw_mark *mark = &resource->marks[stored->first_mark + i];
        mark->x += save->shift.x;
        mark->y += save->shift.y;
        int64_t x = mark->x - resource->left;
        int64_t y = mark->y - resource->top;
        lw_cell cell = lw_cell_at((int)x, (int)y);
        mark->is_dropped = !lw_import_keeps(
            &resource->import, lw_cell_at(cell.x - save->shift.x, cell.y - save->shift.y),
            save->target, cell, mark->stamp);
        plan->has_changed |= mark->is_dropped;
        if (plan->held && x >= 0 && y >= 0 && x < width && y < height) {
            plan->held[y * width + x] = mark;
        }
    }
    return is_dense ? LW_OK : lw_spawns_start(save, plan);
}

static lw_mark **held_at(const lw_resource_save *save, const lw_layer_plan *layer_plan,
                         lw_cell cell) {
    return layer_plan->held ? &layer_plan->held[cell.y * save->resource.import.width + cell.x]
                            : NULL;
}

static void consider(const lw_resource_save *save, choice offer, lw_cell cell, choice *best) {
    const lw_import *import = &save->resource.import;
    lw_mark **held = held_at(save, offer.layer_plan, cell);
    lw_stamp there = held && *held && !(*held)->is_dropped ? (*held)->stamp : (lw_stamp){0};
    /* What it replaces must be no loss. */
    for (int i = 0; i < there.count; i++) {
        if (!lw_stamp_on(offer.stamp, there.pieces[i]->layer) &&
            there.pieces[i] != lw_import_under(import, offer.stamp)) {
            return;
        }
    }
    bool has_example = offer.rule && (!offer.layer_plan->examples ||
                                      offer.layer_plan->examples[offer.rule->index]);
    for (int i = 0; i < offer.stamp.count; i++) {
        const lw_piece *piece = offer.stamp.pieces[i];
        if (!lw_import_has(import, cell, piece)) {
            offer.score += 4 + has_example;
        } else if (!lw_piece_is(piece, LW_TILE) && !lw_stamp_on(there, piece->layer)) {
            return; /* it would be there twice */
        }
    }
    *best = offer.score > best->score ? offer : *best;
}

static choice choose(const lw_resource_save *save, lw_cell cell, const lw_piece *lacking) {
    const lw_mapping *mapping = save->resource.mapping;
    choice best = {0};
    for (int i = 0; i < mapping->layer_count; i++) {
        lw_layer_plan *layer_plan = &save->layers[i];
        const lw_mapping_layer *layer = layer_plan->stored->layer;
        if (!lw_spawns_have_room(layer_plan)) {
            continue;
        }
        const lw_mapping_rule *lists[] = {layer->rules,
                                          layer->layout == LW_LAYOUT_CELLS ? NULL : mapping->rules};
        for (size_t list = 0; list < LW_COUNT_OF(lists); list++) {
            for (const lw_mapping_rule *rule = lists[list]; rule; rule = rule->next) {
                lw_stamp stamp;
                if (lw_rule_part(rule, lacking->kind) &&
                    lw_rule_fits(rule, lw_stack_or_void(save->target, cell), &stamp)) {
                    consider(save, (choice){layer_plan, rule, stamp, 0}, cell, &best);
                }
            }
        }
        if ((lw_piece_is(lacking, LW_ACTOR) ? layer->takes_actors : layer->takes_tiles) &&
            !lw_layer_is_dense(layer)) {
            consider(save, (choice){layer_plan, .stamp = lw_stamp_of(lacking)}, cell, &best);
        }
    }
    return best;
}

static lw_status place(lw_resource_save *save, choice chosen, lw_cell cell) {
    lw_resource *resource = &save->resource;
    lw_layer_plan *layer_plan = chosen.layer_plan;
    lw_mark **held = held_at(save, layer_plan, cell);
    bool is_dense = lw_layer_is_dense(layer_plan->stored->layer);
    layer_plan->has_changed = true;
    if (held && *held && !(*held)->is_dropped) {
        (*held)->is_dropped = true;
        for (size_t i = 0; !is_dense && i < layer_plan->count; i++) {
            lw_spawn_plan *plan = &layer_plan->plans[i];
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
    return is_dense ? lw_grid_token(save, layer_plan->stored, chosen.rule, chosen.stamp,
                                    &(*held)->source)
                    : lw_spawns_add(save, layer_plan, chosen.rule, chosen.stamp, cell);
}

static lw_status complete_cell(lw_resource_save *save, lw_cell cell) {
    lw_import *import = &save->resource.import;
    for (const lw_piece *lacking; (lacking = lw_import_lacks(import, save->target, cell));) {
        choice chosen = choose(save, cell, lacking);
        if (!chosen.score) {
            return lw_fail(save->error, LW_E_UNSUPPORTED,
                           "the mapping has no rule that gives '%s' at (%d, %d), so the file was "
                           "left as it is",
                           lacking->text, cell.x, cell.y);
        }
        LW_TRY(place(save, chosen, cell));
        LW_TRY(lw_import_put(import, cell, chosen.stamp));
    }
    return LW_OK;
}

static lw_status write_map(lw_resource_save *save) {
    lw_resource *resource = &save->resource;
    lw_import *import = &resource->import;
    int count = resource->mapping->layer_count;
    save->layers = calloc((size_t)count, sizeof *save->layers);
    if (!save->layers) {
        return lw_fail_memory(save->error);
    }
    for (int i = 0; i < count; i++) {
        save->layers[i].stored = &resource->layers[i];
        LW_TRY(start_layer(save, &save->layers[i]));
    }
    LW_TRY(lw_import_size(import, lw_draft_width(save->target), lw_draft_height(save->target)));
    LW_TRY(lw_resource_paint(resource));
    for (int y = 0; y < import->height; y++) {
        for (int x = 0; x < import->width; x++) {
            LW_TRY(complete_cell(save, lw_cell_at(x, y)));
        }
    }
    LW_TRY(lw_links_find(save->target, &save->pairs, save->error));
    for (int i = 0; i < count; i++) {
        lw_layer_plan *layer_plan = &save->layers[i];
        LW_TRY(lw_layer_is_dense(layer_plan->stored->layer) ? lw_grid_write(save, layer_plan)
                                                            : lw_spawns_write(save, layer_plan));
    }
    return LW_OK;
}

static lw_status write_text(lw_resource_save *save, const lw_source *source, const lw_draft *draft,
                            lw_buffer *text) {
    LW_TRY(lw_resource_read(&save->resource, source, NULL, save->error));
    save->patch = lw_patch_for(&save->resource.project);
    LW_TRY(lw_align_draft(draft, save->resource.import.draft, &save->target, &save->shift,
                          save->error));
    LW_TRY(lw_header_write(&save->patch, &save->resource.root, save->resource.import.draft,
                           save->target));
    LW_TRY(write_map(save));
    LW_TRY(save->resource.mapping->remember ? write_remembered(save) : LW_OK);
    return lw_patch_finish(&save->patch, text);
}

static void release(lw_resource_save *save) {
    for (int i = 0; save->layers && i < save->resource.mapping->layer_count; i++) {
        lw_layer_plan *layer_plan = &save->layers[i];
        for (size_t plan = 0; plan < layer_plan->count; plan++) {
            free(layer_plan->plans[plan].joined);
        }
        free(layer_plan->plans);
        free(layer_plan->groups.items);
        free(layer_plan->spare.items);
        free(layer_plan->held);
    }
    free(save->layers);
    free(save->pairs.items);
    lw_patch_release(&save->patch);
    lw_resource_release(&save->resource);
}

lw_status lw_resource_write(const lw_source *previous, const lw_draft *draft, char **text,
                            lw_error *error) {
    lw_source source = *previous;
    if (lw_source_dialect(previous) == LW_DIALECT_GODOT && !lw_source_starts(previous, "[")) {
        /* A new resource is for our own scripts, whatever the project holds at their paths. */
        source =
            (lw_source){previous->registry, lw_map_data_blank, .size = strlen(lw_map_data_blank)};
    }
    lw_resource_save save = {.error = error};
    lw_buffer written = {0};
    *text = NULL;
    lw_status status = write_text(&save, &source, draft, &written);
    /* After a failed allocation, a refusal may be about text that was never made. */
    status = save.patch.failed ? lw_fail_memory(error) : status;
    status = lw_linked_files_verdict(&save.resource.project.files, status);
    release(&save);
    if (status == LW_OK) {
        status =
            lw_check_saved(lw_resource_reader, &source, &written, save.target, false, text, error);
    }
    lw_draft_destroy(save.target);
    lw_buffer_release(&written);
    return status;
}

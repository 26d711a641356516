/* Saves spawn lists, dictionaries and lists of cells. A spawn that moves keeps its identity, and a
 * new one starts as a copy of its like, so both have whatever else the game needs of them. */
#include "formats/godot/resource_save.h"

#include <stdlib.h>
#include <string.h>

enum { SPARES_LOOKED_AT = 256, BEYOND_ANY_MAP = 1 << 20 };

typedef struct change {
    lw_resource_save *save;
    const lw_stored_layer *stored;
    lw_spawn_plan *plan;

} change;

static lw_status add_index(lw_resource_save *save, lw_indices *list, size_t index) {
    if (!LW_RESERVE(list->items, list->capacity, list->count + 1)) {
        return lw_fail_memory(save->error);
    }
    list->items[list->count++] = index;
    return LW_OK;
}

static lw_status add_plan(lw_resource_save *save, lw_layer_plan *layer_plan, lw_spawn_plan plan) {
    if (!LW_RESERVE(layer_plan->plans, layer_plan->capacity, layer_plan->count + 1)) {
        return lw_fail_memory(save->error);
    }
    layer_plan->plans[layer_plan->count++] = plan;
    if (!plan.was.has_many_cells) {
        return LW_OK;
    }
    LW_TRY(lw_spawn_cells(layer_plan->stored, &plan.was,
                          &layer_plan->plans[layer_plan->count - 1].cells));
    return add_index(save, &layer_plan->groups, layer_plan->count - 1);
}

static bool is_lone(const lw_stored_layer *stored) {
    return stored->layer->layout == LW_LAYOUT_CELLS;
}

/* Written in this file, and used nowhere else. */
static bool is_own(const lw_resource_save *save, const lw_stored_layer *stored,
                   const lw_spawn *spawn) {
    const lw_object *object = &spawn->object;
    return is_lone(stored) || (!stored->property.is_default &&
                               (!object->tres || object->tres == &save->resource.project.tres) &&
                               (!object->section || object->section->references == 1));
}

lw_status lw_spawns_start(lw_resource_save *save, lw_layer_plan *layer_plan) {
    lw_resource *resource = &save->resource;
    layer_plan->examples = lw_arena_alloc(
        &resource->project.files.arena, (size_t)resource->mapping->rule_count + 1, sizeof(size_t));
    if (!layer_plan->examples) {
        return lw_fail_memory(save->error);
    }
    for (size_t i = 0; i < layer_plan->stored->spawn_count; i++) {
        const lw_spawn *spawn = &resource->spawns[layer_plan->stored->first_spawn + i];
        bool is_shifted = (save->shift.x || save->shift.y) && spawn->mark_count;
        lw_property cells;
        LW_TRY(lw_spawn_cells(layer_plan->stored, spawn, &cells));
        bool is_fixed =
            !is_own(save, layer_plan->stored, spawn) || (spawn->has_many_cells && cells.is_default);
        size_t kept = 0;
        for (size_t mark = spawn->first_mark; mark < spawn->first_mark + spawn->mark_count;
             mark++) {
            resource->marks[mark].is_dropped |= is_shifted && is_fixed;
            kept += !resource->marks[mark].is_dropped;
        }
        lw_cell cell = lw_cell_at(spawn->cell.x + save->shift.x, spawn->cell.y + save->shift.y);
        bool is_dropped = !kept && (spawn->mark_count || is_lone(layer_plan->stored));
        LW_TRY(add_plan(save, layer_plan,
                        (lw_spawn_plan){*spawn, .is_dropped = is_dropped, .is_moved = is_shifted,
                                        .stamp = spawn->stamp, .cell = cell}));
        if (is_own(save, layer_plan->stored, spawn) && spawn->rule) {
            layer_plan->examples[spawn->rule->index] = i + 1;
        }
        if (is_own(save, layer_plan->stored, spawn) && is_dropped && !spawn->has_many_cells) {
            LW_TRY(add_index(save, &layer_plan->spare, i));
        }
    }
    return LW_OK;
}

bool lw_spawns_have_room(const lw_layer_plan *layer_plan) {
    return !is_lone(layer_plan->stored) || layer_plan->groups.count || layer_plan->spare.count;
}

static lw_spawn_plan *take_spare(lw_layer_plan *layer_plan, const lw_mapping_rule *rule,
                                 lw_stamp stamp, lw_cell cell) {
    lw_indices *spare = &layer_plan->spare;
    size_t best = 0;
    int best_score = 0;
    for (size_t i = 0; i < spare->count && i < SPARES_LOOKED_AT; i++) {
        const lw_spawn *was = &layer_plan->plans[spare->items[i]].was;
        int distance = abs(was->cell.x - cell.x) + abs(was->cell.y - cell.y);
        int score = (1 + lw_same_stamp(was->stamp, stamp)) * BEYOND_ANY_MAP - distance;
        if (was->rule == rule && score > best_score) {
            best = i;
            best_score = score;
        }
    }
    if (!best_score) {
        return NULL;
    }
    lw_spawn_plan *plan = &layer_plan->plans[spare->items[best]];
    spare->items[best] = spare->items[--spare->count];
    return plan;
}

lw_status lw_spawns_add(lw_resource_save *save, lw_layer_plan *layer_plan,
                        const lw_mapping_rule *rule, lw_stamp stamp, lw_cell cell) {
    const lw_resource *resource = &save->resource;
    cell = lw_cell_at(cell.x + (int)resource->left, cell.y + (int)resource->top);
    lw_spawn_plan *plan = NULL;
    for (size_t i = 0; i < layer_plan->groups.count && !plan; i++) {
        lw_spawn_plan *group = &layer_plan->plans[layer_plan->groups.items[i]];
        plan = lw_same_stamp(group->stamp, stamp) ? group : NULL;
    }
    plan = plan ? plan : take_spare(layer_plan, rule, stamp, cell);
    if (!plan && is_lone(layer_plan->stored)) {
        return LW_OK;
    }
    if (!plan) {
        lw_spawn_plan added = {.is_new = true};
        LW_TRY(lw_spawn_example(save, layer_plan, rule, stamp, &added.was));
        LW_TRY(add_plan(save, layer_plan, added));
        plan = &layer_plan->plans[layer_plan->count - 1];
    }
    plan->is_dropped = false;
    plan->stamp = stamp;
    if (plan->was.has_many_cells) {
        if (!LW_RESERVE(plan->joined, plan->joined_capacity, plan->joined_count + 1)) {
            return lw_fail_memory(save->error);
        }
        plan->joined[plan->joined_count++] = cell;
    } else {
        plan->is_moved = true;
        plan->cell = cell;
    }
    return LW_OK;
}

static lw_status set_text(const change *job, const char *path, const char *text) {
    lw_property property;
    LW_TRY(lw_object_get(&job->plan->was.object, path, &property));
    const lw_variant *value = property.value;
    return value->type == LW_VARIANT_STRING && strcmp(value->text, text) == 0 && !*text
               ? LW_OK
               : lw_patch_words(&job->save->patch, &property, &(lw_mapped_value){0}, text, ',');
}

static lw_status write_link(const change *job, const lw_property *property, lw_position was) {
    const lw_resource *resource = &job->save->resource;
    lw_cell own = job->plan->cell;
    lw_cell partner =
        lw_links_partner(&job->save->pairs, job->save->target,
                         lw_cell_at(own.x - (int)resource->left, own.y - (int)resource->top));
    int scale = resource->mapping->scale;
    int64_t x = partner.x + resource->left;
    int64_t y = partner.y + resource->top;
    if (partner.x >= 0 && (was.x / scale != (double)x || was.y / scale != (double)y)) {
        lw_buffer text = {0};
        lw_write_vector(property, x, y, scale, &text);
        lw_patch_set(&job->save->patch, property, &text);
    }
    return LW_OK;
}

static lw_status write_options(const change *job, const lw_piece_rule *form, const lw_piece *was,
                               const lw_piece *piece) {
    const lw_object *object = &job->plan->was.object;
    for (int i = 0; form->kind && piece && object->tres && i < LW_MAX_OPTIONS; i++) {
        if (!form->options[i].property) {
            continue;
        }
        lw_property property;
        LW_TRY(lw_object_get(object, form->options[i].property, &property));
        lw_option_type type = form->kind->options[i].type;
        lw_position twin;
        if (type == LW_OPTION_PAIR && lw_project_position(object->project, property.value, &twin)) {
            LW_TRY(write_link(job, &property, twin));
        } else if (!was || strcmp(was->option[i], piece->option[i]) != 0) {
            LW_TRY(lw_patch_words(&job->save->patch, &property, &form->options[i], piece->option[i],
                                  type == LW_OPTION_PATTERN ? 0 : ','));
        }
    }
    return LW_OK;
}

static lw_status write_kind(const change *job) {
    const lw_mapping_layer *layer = job->stored->layer;
    const lw_spawn_plan *plan = job->plan;
    const lw_mapping_rule *rule = plan->was.rule;
    if (rule) {
        if (plan->is_new && !plan->was.item && layer->kind) {
            LW_TRY(set_text(job, layer->kind, rule->name));
        }
        for (const lw_piece_rule *part = rule->pieces; part < rule->pieces + rule->count; part++) {
            LW_TRY(write_options(job, part, lw_stamp_find(plan->was.stamp, part->kind),
                                 lw_stamp_find(plan->stamp, part->kind)));
        }
        return LW_OK;
    }
    if (lw_same_stamp(plan->was.stamp, plan->stamp) || !layer->kind) {
        return LW_OK;
    }
    const lw_piece *piece = lw_stamp_top(plan->stamp);
    const char *options = strchr(piece->text, ' ');
    LW_TRY(set_text(job, layer->kind, piece->kind ? piece->kind->name : piece->text));
    return layer->options ? set_text(job, layer->options, options ? options + 1 : "") : LW_OK;
}

static lw_status write_number(const change *job, const char *path, int number) {
    lw_buffer text = {0};
    lw_property old;
    LW_TRY(lw_object_get(&job->plan->was.object, path, &old));
    int scale = job->save->resource.mapping->scale;
    int64_t offset =
        old.value->type == LW_VARIANT_NUMBER ? lw_offset_in_cell(old.value->number, scale) : 0;
    lw_buffer_format(&text, "%lld", (long long)number * scale + offset);
    return set_text(job, path, lw_patch_keep(&job->save->patch, &text));
}

static lw_status write_cells(change *job) {
    lw_spawn_plan *plan = job->plan;
    lw_patch *patch = &job->save->patch;
    const lw_mapping_layer *layer = job->stored->layer;
    if (plan->was.has_many_cells) {
        return lw_cell_list_write(job->save, plan);
    }
    bool stays = !plan->is_new && plan->was.mark_count && lw_same_cell(plan->cell, plan->was.cell);
    if (!plan->is_moved || stays || (plan->is_new && layer->layout == LW_LAYOUT_DICTIONARY)) {
        return LW_OK;
    }
    lw_property cell;
    LW_TRY(lw_spawn_cells(job->stored, &plan->was, &cell));
    if (layer->cell_y && cell.value->type == LW_VARIANT_NUMBER) {
        LW_TRY(write_number(job, layer->cell, plan->cell.x));
        return write_number(job, layer->cell_y, plan->cell.y);
    }
    lw_buffer text = {0};
    lw_write_vector(&cell, plan->cell.x, plan->cell.y,
                    plan->is_dropped ? 1 : job->save->resource.mapping->scale, &text);
    lw_patch_set(patch, &cell, &text);
    return LW_OK;
}

static lw_status write_spawn(void *user) {
    LW_TRY(write_kind(user));
    return write_cells(user);
}

static lw_status write_new(change *job, lw_buffer *items) {
    lw_patch *patch = &job->save->patch;
    const lw_spawn_plan *plan = job->plan;
    if (job->stored->layer->layout == LW_LAYOUT_DICTIONARY) {
        lw_write_vector(&job->stored->property, plan->cell.x, plan->cell.y,
                        job->save->resource.mapping->scale, items);
        lw_buffer_text(items, ": ");
    }
    if (plan->was.object.tres) {
        LW_TRY(lw_patch_copy(patch, &plan->was.object, write_spawn, job, items));
    } else if (plan->was.item) {
        lw_buffer_add(items, plan->was.item->source.at, plan->was.item->source.size);
    } else {
        const lw_piece *piece = lw_stamp_top(plan->stamp);
        const char *name = plan->was.rule ? plan->was.rule->name : piece->text;
        LW_TRY(lw_write_word(patch, &job->stored->property, lw_span_of(name), items));
    }
    lw_buffer_add(items, "", 1);
    return LW_OK;
}

static bool drops_spawn(void *user, const lw_variant *item) {
    lw_layer_plan *rest = user;
    const lw_spawn *next = rest->count ? &rest->plans->was : NULL;
    if (!next || item != (next->key ? next->key : next->item)) {
        return false;
    }
    rest->count--;
    return rest->plans++->is_dropped;
}

lw_status lw_spawns_write(lw_resource_save *save, lw_layer_plan *layer_plan) {
    lw_buffer items = {0};
    lw_status status = LW_OK;
    for (size_t i = 0; status == LW_OK && i < layer_plan->count; i++) {
        lw_spawn_plan *plan = &layer_plan->plans[i];
        change job = {.save = save, .stored = layer_plan->stored, .plan = plan};
        if (plan->is_new) {
            status = write_new(&job, &items);
        } else if (!plan->is_dropped) {
            status = write_spawn(&job);
        } else if (is_lone(layer_plan->stored)) {
            plan->is_moved = plan->was.mark_count > 0;
            plan->cell = LW_NOWHERE;
            status = write_cells(&job);
        } else if (plan->was.item->type == LW_VARIANT_INTERNAL &&
                   plan->was.object.tres == &save->resource.project.tres) {
            lw_patch_unrefer(&save->patch, plan->was.object.section);
        }
    }
    for (size_t i = 0; status == LW_OK && !is_lone(layer_plan->stored) && i < layer_plan->count;
         i++) {
        if (layer_plan->plans[i].is_new || layer_plan->plans[i].is_dropped) {
            status = lw_refuse_if_parallel(save, &layer_plan->stored->property);
            break;
        }
    }
    if (status == LW_OK && !is_lone(layer_plan->stored) && !items.failed) {
        lw_layer_plan rest = {.plans = layer_plan->plans, .count = layer_plan->stored->spawn_count};
        lw_patch_list(&save->patch, &layer_plan->stored->property,
                      (lw_list_change){drops_spawn, &rest, {items.text, items.size}});
    }
    save->patch.failed |= items.failed;
    lw_buffer_release(&items);
    return status;
}

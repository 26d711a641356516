/* Finds what a new spawn starts from. */
#include "formats/godot/resource_save.h"

#include <string.h>

/* LW_OK if the script declares every property that the rule reads; else LW_NO. */
static lw_status serves(lw_project *project, lw_script *script, const lw_mapping_rule *rule) {
    for (int i = 0; i < rule->count * LW_MAX_OPTIONS; i++) {
        const char *path = rule->pieces[i / LW_MAX_OPTIONS].options[i % LW_MAX_OPTIONS].property;
        lw_member *member = NULL;
        if (path) {
            lw_span name = {path, strcspn(path, ".")};
            LW_TRY(lw_script_member(project, script, LW_MEMBER_VARIABLE, name, &member));
        }
        if (path && !member) {
            return LW_NO;
        }
    }
    return LW_OK;
}

/* Where a list's own class lacks what a rule reads, takes the one subclass that adds it. */
static lw_status narrow(lw_project *project, const lw_mapping_rule *rule, lw_script **declared) {
    lw_status status = serves(project, *declared, rule);
    if (status != LW_NO) {
        return status;
    }
    LW_TRY(lw_project_read_all(project));
    lw_script *found = NULL;
    int count = 0;
    for (lw_script *script = project->scripts; script; script = script->next) {
        status = lw_script_extends(project, script, *declared);
        status = status == LW_OK ? serves(project, script, rule) : status;
        if (status == LW_OK && (status = serves(project, script->base, rule)) == LW_NO) {
            found = script;
            count++;
        }
        LW_TRY(status == LW_NO ? LW_OK : status);
    }
    *declared = count == 1 ? found : *declared;
    return LW_OK;
}

/* The script of a spawn of which there is no example. */
static const char *script_for(const lw_layer_plan *layer_plan, const lw_mapping_rule *rule,
                              const lw_script *declared) {
    const lw_mapping_layer *layer = layer_plan->stored->layer;
    if (!layer->kind) {
        return rule && strncmp(rule->name, "res://", 6) == 0 ? rule->name : NULL;
    }
    const lw_script *used =
        declared || !layer_plan->count ? declared : layer_plan->plans[0].was.object.script;
    return layer->script ? layer->script : used ? used->path : NULL;
}

/* An empty list that is all of one kind takes after another such. */
static const lw_spawn *find_alike(const lw_resource *resource, const lw_mapping_layer *layer) {
    for (int i = 0;
         layer->fallback && !layer->kind && layer->cell && i < resource->mapping->layer_count;
         i++) {
        const lw_stored_layer *other = &resource->layers[i];
        if (other->spawn_count && other->layer->fallback && !other->layer->kind &&
            other->layer->cell && strcmp(other->layer->cell, layer->cell) == 0 &&
            resource->spawns[other->first_spawn].object.dictionary) {
            return &resource->spawns[other->first_spawn];
        }
    }
    return NULL;
}

lw_status lw_spawn_example(lw_resource_save *save, const lw_layer_plan *layer_plan,
                           const lw_mapping_rule *rule, lw_stamp stamp, lw_spawn *example) {
    const lw_mapping_layer *layer = layer_plan->stored->layer;
    if (rule && layer_plan->examples[rule->index]) {
        *example = layer_plan->plans[layer_plan->examples[rule->index] - 1].was;
        return LW_OK;
    }
    *example = (lw_spawn){.rule = rule};
    lw_script *declared = NULL;
    if (layer->kind && !layer->script) {
        LW_TRY(lw_member_item_script(&save->resource.project, layer_plan->stored->property.variable,
                                     &declared));
        LW_TRY(declared && rule ? narrow(&save->resource.project, rule, &declared) : LW_OK);
    }
    const char *script = script_for(layer_plan, rule, declared);
    bool is_script =
        script && strcmp(script + strlen(script) - LW_MIN(strlen(script), 3), ".gd") == 0;
    if (layer->layout == LW_LAYOUT_DICTIONARY && !layer->kind && !is_script) {
        return LW_OK;
    }
    const lw_spawn *alike = find_alike(&save->resource, layer);
    if (alike) {
        example->object = alike->object;
    } else if (layer_plan->count && layer_plan->plans[0].was.object.dictionary && layer->kind) {
        example->object = layer_plan->plans[0].was.object;
    } else if (script) {
        LW_TRY(lw_patch_blank(&save->patch, script, &example->object));
    } else {
        return lw_fail(save->error, LW_E_UNSUPPORTED,
                       "'%s' has no spawn to copy for '%s'; name its script in the mapping, with "
                       "'script: res://...' or as the rule's name",
                       layer->property, lw_stamp_top(stamp)->text);
    }
    if (layer->layout == LW_LAYOUT_SPAWNS) {
        lw_property cells;
        LW_TRY(lw_object_get(&example->object, layer->cell, &cells));
        example->has_many_cells = lw_holds_many_cells(cells.value);
    }
    return LW_OK;
}

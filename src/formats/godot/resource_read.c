#include "formats/godot/resource.h"

#include "formats/godot/data_levels.h"
#include "formats/godot/header.h"

#include <stdlib.h>
#include <string.h>

static lw_status names_of(const lw_object *root, lw_names *names) {
    lw_names_add(names, lw_section_attribute(root->tres->header, "script_class"));
    LW_TRY(lw_object_names(root, names));
    lw_names_add(names, lw_section_attribute(root->tres->header, "type"));
    return LW_OK;
}

static bool is_for(const lw_mapping *mapping, const lw_names *names) {
    if (!mapping || !mapping->layers || lw_mapping_is_for_scenes(mapping)) {
        return false;
    }
    for (int i = 0; mapping->resource && i < names->count; i++) {
        if (lw_span_is(names->items[i], mapping->resource)) {
            return true;
        }
    }
    return !mapping->resource;
}

static lw_status choose_mapping(lw_resource *resource, const lw_source *source, lw_error *error) {
    lw_names names = {0};
    LW_TRY(names_of(&resource->root, &names));
    lw_span name = names.count ? names.items[0] : lw_span_of("Resource");
    if (lw_is_map_data(&resource->root)) {
        const char *text = lw_map_data_mapping(source->registry);
        LW_TRY(
            lw_mapping_read(source->registry, text, strlen(text), &resource->own_mapping, error));
    } else if (resource->project.tres.is_scene &&
               lw_assigned(resource->root.section->attributes, lw_span_of("instance"))) {
        return lw_fail(error, LW_E_UNSUPPORTED,
                       "an inherited scene is read only through 'nodes:' and 'tiles:'");
    } else if (resource->project.dialect != LW_DIALECT_GODOT && !is_for(source->mapping, &names)) {
        return lw_fail(error, LW_E_MISSING,
                       "a JSON or CSV level needs a mapping that says where its map is; draft one "
                       "with 'loopwright convert THIS loopwright.mapping'");
    } else if (!source->mapping) {
        return lw_fail(error, LW_E_MISSING,
                       "this resource is a '%.*s', and needs a mapping to be read as a level; "
                       "draft one with 'loopwright convert THIS.tres loopwright.mapping'",
                       LW_SHOWN(name));
    } else if (!source->mapping->layers || lw_mapping_is_for_scenes(source->mapping)) {
        return lw_fail(error, LW_E_MISSING,
                       "the mapping does not say where a '%.*s' keeps its map; it needs a line "
                       "with spawns:, cells:, dictionary:, grid: or rows:",
                       LW_SHOWN(name));
    } else if (!is_for(source->mapping, &names)) {
        return lw_fail(error, LW_E_MISSING,
                       "this resource is a '%.*s', but the mapping is for '%s'", LW_SHOWN(name),
                       source->mapping->resource);
    }
    resource->mapping = resource->own_mapping ? resource->own_mapping : source->mapping;
    resource->project.mapping = resource->mapping;
    return LW_OK;
}

static lw_status read_header(lw_resource *resource) {
    const lw_mapping *mapping = resource->mapping;
    const char *remembered = NULL;
    if (mapping->remember) {
        lw_property text;
        LW_TRY(lw_object_get(&resource->root, mapping->remember, &text));
        remembered = text.value->type == LW_VARIANT_STRING ? text.value->text : NULL;
    }
    LW_TRY(lw_import_start(&resource->import, mapping, remembered));
    resource->import.fill = resource->import.ground;
    lw_thing level = lw_object_thing(&resource->root, LW_NOWHERE);
    LW_TRY(lw_thing_header(&resource->import, &level));
    resource->has_size = lw_mapping_has_size(mapping);
    return lw_header_read_size(&resource->root, &resource->width, &resource->height);
}

static void measure(lw_resource *resource) {
    for (size_t i = 0; i < resource->mark_count; i++) {
        const lw_mark *mark = &resource->marks[i];
        resource->left = LW_MIN(resource->left, mark->x);
        resource->top = LW_MIN(resource->top, mark->y);
        resource->width = LW_MAX(resource->width, mark->x + 1);
        resource->height = LW_MAX(resource->height, mark->y + 1);
    }
    resource->width -= resource->left;
    resource->height -= resource->top;
}

lw_status lw_resource_paint(lw_resource *resource) {
    const lw_stored_layer *stored = resource->layers;
    for (size_t i = 0; i < resource->mark_count; i++) {
        while (i >= stored->first_mark + stored->mark_count) {
            stored++;
        }
        const lw_mark *mark = &resource->marks[i];
        lw_paint_source source = {(int)(stored - resource->layers), .covers = true};
        lw_status status = mark->is_dropped
                               ? LW_OK
                               : lw_import_paint(&resource->import, mark->x - resource->left,
                                                 mark->y - resource->top, mark->stamp, source);
        if (status != LW_OK) {
            return lw_locate_in(status, resource->import.error, resource->project.tres.text,
                                mark->source.at);
        }
    }
    return LW_OK;
}

lw_status lw_resource_read(lw_resource *resource, const lw_source *source, lw_survey *survey,
                           lw_error *error) {
    *resource = (lw_resource){.import = {.source = source, .survey = survey, .error = error}};
    LW_TRY(lw_project_open(&resource->project, source, &resource->root, error));
    LW_TRY(choose_mapping(resource, source, error));
    if (resource->mapping->levels && resource->root.dictionary) {
        LW_TRY(lw_data_choose_level(&resource->root, resource->mapping->levels, source->level));
    } else if (source->level && resource->root.dictionary) {
        return lw_fail(error, LW_E_MISSING,
                       "the mapping has no 'levels:' line, so this file holds one level");
    }
    LW_TRY(read_header(resource));
    lw_stored_layer *stored = resource->layers = lw_arena_alloc(
        &resource->project.files.arena, (size_t)resource->mapping->layer_count, sizeof *stored);
    if (!stored) {
        return lw_fail_memory(error);
    }
    for (const lw_mapping_layer *layer = resource->mapping->layers; layer; layer = layer->next) {
        stored->layer = layer;
        LW_TRY(lw_stored_layer_read(resource, stored++));
    }
    if (!resource->has_size) {
        measure(resource);
    }
    LW_TRY(lw_import_size(&resource->import, resource->width, resource->height));
    LW_TRY(lw_resource_paint(resource));
    LW_TRY(lw_import_declare_files(&resource->import, &resource->project.files));
    return lw_import_finish(&resource->import);
}

void lw_resource_release(lw_resource *resource) {
    lw_import_release(&resource->import);
    lw_mapping_destroy(resource->own_mapping);
    lw_project_release(&resource->project);
    free(resource->spawns);
    free(resource->marks);
}

lw_status lw_resource_reader(const lw_source *source, lw_survey *survey, lw_draft **draft,
                             lw_error *error) {
    lw_resource resource;
    lw_status status = lw_resource_read(&resource, source, survey, error);
    status = lw_linked_files_verdict(&resource.project.files, status);
    if (!survey) {
        *draft = status == LW_OK ? lw_import_take(&resource.import) : NULL;
    }
    lw_resource_release(&resource);
    return status;
}

/* A mapping that names no resource is for those that hold one of its layers. */
static bool holds_a_layer(const lw_mapping *mapping, const lw_object *root) {
    for (const lw_mapping_layer *layer = mapping->layers; layer; layer = layer->next) {
        lw_span name = lw_span_of(layer->property);
        lw_span rest;
        lw_span_split(name, '.', &name, &rest);
        if (!lw_object_written(root, name).is_default || (root->dictionary && !name.size)) {
            return true;
        }
    }
    return false;
}

/* Most JSON and CSV files of a game are not levels, whatever its mapping says. */
static bool is_data_level(const lw_source *source) {
    if (!is_for(source->mapping, &(lw_names){0})) {
        return false;
    }
    lw_resource resource;
    lw_survey survey = {0};
    lw_status status = lw_resource_read(&resource, source, &survey, NULL);
    const lw_variant *whole = resource.root.dictionary;
    /* One that has a layer, or cannot be parsed, is left for the reader to report. */
    bool is_level = status == LW_OK
                        ? survey.has_hero
                        : !resource.mapping || (resource.import.draft && whole &&
                                                holds_a_layer(source->mapping, &resource.root));
    if (!is_level) {
        survey.not_a_level = status == LW_OK ? NULL : "it has nothing that the mapping reads";
        lw_survey_tell_skipped(&survey, source, NULL);
    }
    lw_resource_release(&resource);
    free(survey.items);
    return is_level;
}

bool lw_resource_is_level(const lw_source *source) {
    if (lw_source_dialect(source) != LW_DIALECT_GODOT) {
        return is_data_level(source);
    }
    lw_project project;
    lw_object root;
    lw_names names = {0};
    /* One that cannot be parsed may be a level, so it is left for the reader to report. */
    bool is_level = lw_project_open(&project, source, &root, NULL) != LW_OK ||
                    names_of(&root, &names) != LW_OK || lw_is_map_data(&root) ||
                    (is_for(source->mapping, &names) &&
                     (source->mapping->resource || holds_a_layer(source->mapping, &root)));
    lw_project_release(&project);
    return is_level;
}

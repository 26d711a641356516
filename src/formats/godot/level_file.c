/* The public calls, each of which goes to the code for scenes or to that for resources. */
#include "formats/godot/resource.h"
#include "formats/godot/scene/level.h"

#include <stdlib.h>

/* A scene whose root holds its map in a property is read as a resource is. */
static bool has_nodes(const lw_source *source) {
    const lw_mapping *mapping = source->mapping;
    return lw_source_dialect(source) == LW_DIALECT_GODOT && lw_source_is_scene(source) &&
           (!mapping || !mapping->layers || lw_mapping_is_for_scenes(mapping));
}

lw_status lw_tres_read(const lw_source *source, lw_draft **draft, lw_error *error) {
    return lw_read_naming_unknowns(has_nodes(source) ? lw_tscn_reader : lw_resource_reader, source,
                                   draft, error);
}

lw_status lw_tres_write(const lw_source *previous, const lw_draft *draft, char **text,
                        lw_error *error) {
    return (has_nodes(previous) ? lw_tscn_write : lw_resource_write)(previous, draft, text, error);
}

bool lw_tres_is_level(const lw_source *source) {
    lw_survey survey = {0};
    if (lw_mapping_skips(source->mapping, source->path)) {
        survey.not_a_level = "the mapping says so";
    } else if (!has_nodes(source)) {
        return lw_resource_is_level(source);
    } else if (!lw_mapping_is_for_scenes(source->mapping)) {
        survey.not_a_level = "it is a scene, and no mapping has 'nodes:' or 'tiles:' for it";
    } else if (lw_tscn_reader(source, &survey, NULL, NULL) != LW_OK) {
        /* It may be a level, so it is left for the reader to report. */
        survey.has_hero = true;
    }
    if (!survey.has_hero) {
        lw_survey_tell_skipped(&survey, source, NULL);
    }
    free(survey.items);
    return survey.has_hero;
}

lw_status lw_mapping_draft(const lw_source *sample, char **text, lw_error *error) {
    return lw_source_is_scene(sample)
               ? lw_tscn_draft_mapping(&(lw_sample){LW_FORMAT_TSCN, sample}, 1, text, error)
               : lw_resource_draft_mapping(&(lw_sample){LW_FORMAT_TRES, sample}, 1, text, error);
}

#include "formats/godot/resource.h"
#include "formats/godot/scene/level.h"
#include "formats/ldtk/ldtk.h"
#include "formats/mapping/drafting.h"
#include "formats/tiled/save/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

lw_format lw_format_of(const char *path) {
    static const char *const extensions[] = {
        [LW_FORMAT_LEVEL] = ".level", [LW_FORMAT_TRES] = ".tres", [LW_FORMAT_TMX] = ".tmx",
        [LW_FORMAT_TMJ] = ".tmj",     [LW_FORMAT_LDTK] = ".ldtk", [LW_FORMAT_LDTKL] = ".ldtkl",
        [LW_FORMAT_TSCN] = ".tscn",   [LW_FORMAT_JSON] = ".json", [LW_FORMAT_CSV] = ".csv"};
    const char *dot = strrchr(path, '.');
    for (size_t i = LW_FORMAT_LEVEL; dot && i < LW_COUNT_OF(extensions); i++) {
        if (lw_span_is(lw_span_of(dot), extensions[i])) {
            return (lw_format)i;
        }
    }
    return dot && lw_span_is(lw_span_of(dot), ".tsv") ? LW_FORMAT_CSV : LW_FORMAT_UNKNOWN;
}

/* For formats that say where their cells are, and so need only a mapping's rules; else NULL. */
static lw_reader *map_reader(lw_format format) {
    return format == LW_FORMAT_TMX || format == LW_FORMAT_TMJ ? lw_tiled_read
           : format == LW_FORMAT_LDTK                         ? lw_ldtk_read
           : format == LW_FORMAT_LDTKL                        ? lw_ldtkl_read
                                                              : NULL;
}

/* Those that the lw_tres_ functions take. */
static bool is_tres_like(lw_format format) {
    return format == LW_FORMAT_TRES || format >= LW_FORMAT_TSCN;
}

static bool has_key(const lw_source *source, const char *quoted) {
    size_t size = strlen(quoted);
    for (size_t i = 0; i + size <= source->size; i++) {
        if (source->bytes[i] == '"' && memcmp(source->bytes + i, quoted, size) == 0) {
            return true;
        }
    }
    return false;
}

lw_format lw_format_of_json(const lw_source *source) {
    if (has_key(source, "\"tilewidth\"") && has_key(source, "\"layers\"")) {
        return LW_FORMAT_TMJ;
    }
    return has_key(source, "\"defs\"") && has_key(source, "\"layerInstances\"") ? LW_FORMAT_LDTK
                                                                                : LW_FORMAT_JSON;
}

lw_status lw_format_read(lw_format format, const lw_source *source, lw_draft **draft,
                         lw_error *error) {
    if (map_reader(format)) {
        return lw_read_naming_unknowns(map_reader(format), source, draft, error);
    }
    return is_tres_like(format)
               ? lw_tres_read(source, draft, error)
               : lw_draft_read(source->registry, source->bytes, source->size, draft, error);
}

lw_status lw_format_write(lw_format format, const lw_source *previous, const lw_draft *draft,
                          char **text, lw_error *error) {
    *text = NULL;
    switch (format) {
    case LW_FORMAT_TRES:
        return lw_tres_write(previous, draft, text, error);
    case LW_FORMAT_TSCN:
    case LW_FORMAT_JSON:
    case LW_FORMAT_CSV:
        return (format == LW_FORMAT_TSCN
                    ? lw_source_is_scene(previous)
                    : lw_source_dialect(previous) != LW_DIALECT_GODOT && previous->size)
                   ? lw_tres_write(previous, draft, text, error)
                   : lw_fail(error, LW_E_UNSUPPORTED,
                             "a level is saved into one of your game's files: copy one to this "
                             "name, and save over the copy with --force");
    case LW_FORMAT_TMX:
    case LW_FORMAT_TMJ:
        return lw_tiled_write(previous, format == LW_FORMAT_TMJ, draft, text, error);
    case LW_FORMAT_LDTK:
    case LW_FORMAT_LDTKL:
        return lw_fail(
            error, LW_E_UNSUPPORTED,
            "LDtk projects are read but not written; save as .level, .tres, .tmx or .tmj");
    default:
        *text = lw_draft_write(draft);
        return *text ? LW_OK : lw_fail_memory(error);
    }
}

bool lw_format_is_level(lw_format format, const lw_source *source) {
    if (!map_reader(format)) {
        return is_tres_like(format) ? lw_tres_is_level(source) : format != LW_FORMAT_UNKNOWN;
    }
    lw_survey survey = {0};
    /* One that cannot be looked over may be a level, so it is left for the reader to report. */
    bool is_level = (map_reader(format)(source, &survey, NULL, NULL) != LW_OK || survey.has_hero) &&
                    !survey.not_a_level;
    if (!is_level) {
        lw_survey_tell_skipped(&survey, source, NULL);
    }
    free(survey.items);
    return is_level;
}

/* `mapping` may be NULL. */
static lw_status survey_maps(const lw_sample *samples, size_t count, const lw_mapping *mapping,
                             lw_survey *survey, lw_error *error) {
    for (size_t i = 0; i < count; i++) {
        lw_reader *read = map_reader(samples[i].format);
        lw_source source = *samples[i].source;
        source.mapping = mapping ? mapping : source.mapping;
        lw_status status = read ? read(&source, survey, NULL, error)
                                : lw_fail(error, LW_E_UNSUPPORTED,
                                          "a mapping is drafted from another tool's file: Godot's, "
                                          "Tiled's, LDtk's, JSON or CSV");
        LW_TRY(lw_blame_sample(status, error, &samples[i], count));
    }
    return LW_OK;
}

/* If properties turn out to say what things are, a second look lists the names that they give. */
static lw_status draft_from_maps(const lw_sample *samples, size_t count, char **text,
                                 lw_error *error) {
    const lw_registry *registry = samples->source->registry;
    lw_survey survey = {0};
    char kinds[sizeof survey.kind_properties + sizeof "kind:\n"] = "";
    lw_mapping *mapping = NULL;
    *text = NULL;
    lw_status status = survey_maps(samples, count, NULL, &survey, error);
    char(*found)[LW_NAME_SIZE] = survey.kind_properties;
    if (status == LW_OK && (*found[0] || *found[1] || *found[2])) {
        snprintf(kinds, sizeof kinds, "kind:%s%s%s\n", found[0], found[1], found[2]);
        free(survey.items);
        survey = (lw_survey){0};
        status = lw_mapping_read(registry, kinds, strlen(kinds), &mapping, error);
        status = status == LW_OK ? survey_maps(samples, count, mapping, &survey, error) : status;
    }
    status = status == LW_OK ? lw_survey_mapping(&survey, registry, kinds, text, error) : status;
    lw_mapping_destroy(mapping);
    free(survey.items);
    return status;
}

lw_status lw_format_draft_mapping(const lw_sample *samples, size_t count, char **text,
                                  lw_error *error) {
    if (samples->format == LW_FORMAT_TSCN) {
        return lw_tscn_draft_mapping(samples, count, text, error);
    }
    if (is_tres_like(samples->format)) {
        return lw_resource_draft_mapping(samples, count, text, error);
    }
    return draft_from_maps(samples, count, text, error);
}

/* Finds the levels of an LDtk project, in its worlds and in files of their own. */
#include "formats/ldtk/ldtk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static lw_ldtk start(const lw_source *source, lw_survey *survey, lw_error *error) {
    return (lw_ldtk){.files = lw_linked_files_of(source, error),
                     .import = {.source = source, .survey = survey, .error = error}};
}

static lw_status finish(lw_ldtk *in, lw_status status, lw_draft **draft) {
    status = lw_linked_files_verdict(&in->files, status);
    if (draft) {
        *draft = status == LW_OK ? lw_import_take(&in->import) : NULL;
    }
    lw_import_release(&in->import);
    json_decref(in->levels);
    json_decref(in->separate);
    json_decref(in->project);
    lw_arena_release(&in->files.arena);
    return status;
}

static lw_status load_source(lw_ldtk *in, json_t **json) {
    lw_span text;
    LW_TRY(lw_source_text(in->files.source, &text, in->files.error));
    return lw_json_load(text, &in->files.arena, json, in->files.error);
}

static lw_status load_neighbour(lw_ldtk *in, const char *path, const char *what, json_t **json) {
    lw_linked_file *file;
    LW_TRY(lw_linked_file_open(&in->files, NULL, path, &file));
    if (!file->text.at) {
        return lw_fail(in->files.error, LW_E_MISSING, "%s '%s' was not found", what, path);
    }
    return lw_blame_file(lw_json_load(file->text, &in->files.arena, json, in->files.error),
                         in->files.error, path);
}

static lw_status open_project(lw_ldtk *in) {
    LW_TRY(load_source(in, &in->project));
    if (!json_object_get(in->project, "defs")) {
        return lw_fail(in->files.error, LW_E_MISSING, "an LDtk project has 'defs'; this has none");
    }
    in->levels = json_array();
    const json_t *worlds = json_object_get(in->project, "worlds");
    for (size_t i = 0; i <= json_array_size(worlds); i++) {
        json_t *levels = json_object_get(i ? json_array_get(worlds, i - 1) : in->project, "levels");
        if (json_is_array(levels) && json_array_extend(in->levels, levels) != 0) {
            return lw_fail_memory(in->files.error);
        }
    }
    return LW_OK;
}

/* Its identifier or, if another world has a level of the same one, its iid. */
static const char *name_of(const lw_ldtk *in, size_t index) {
    const json_t *level = json_array_get(in->levels, index);
    const char *name = lw_json_text(level, "identifier");
    for (size_t i = 0; i < index && index < LW_MAX_NEIGHBOURS; i++) {
        if (strcmp(name, lw_json_text(json_array_get(in->levels, i), "identifier")) == 0) {
            return lw_json_text(level, "iid");
        }
    }
    return name;
}

static lw_status read_level(lw_ldtk *in, const json_t *level) {
    lw_import fresh = {
        .source = in->files.source, .survey = in->import.survey, .error = in->files.error};
    lw_import_release(&in->import);
    in->import = fresh;
    const char *path = lw_json_text(level, "externalRelPath");
    if (*path && !json_is_array(json_object_get(level, "layerInstances"))) {
        json_decref(in->separate);
        in->separate = NULL;
        LW_TRY(load_neighbour(in, path, "the level's file", &in->separate));
        level = in->separate;
    }
    return lw_ldtk_paint(in, level);
}

static lw_status read_chosen(lw_ldtk *in) {
    const char *wanted = in->files.source->level;
    size_t count = json_array_size(in->levels);
    if (!wanted && in->import.survey) {
        for (size_t i = 0; i < count; i++) {
            LW_TRY(read_level(in, json_array_get(in->levels, i)));
        }
        return LW_OK;
    }
    char names[160] = "";
    for (size_t i = 0; i < count; i++) {
        const json_t *level = json_array_get(in->levels, i);
        if (wanted ? lw_span_is(lw_span_of(wanted), lw_json_text(level, "identifier")) ||
                         strcmp(wanted, lw_json_text(level, "iid")) == 0
                   : count == 1) {
            return read_level(in, level);
        }
        size_t size = strlen(names);
        snprintf(names + size, sizeof names - size, "%s%s", i ? ", " : "",
                 lw_json_text(level, "identifier"));
    }
    if (wanted) {
        return lw_fail(in->files.error, LW_E_UNKNOWN_NAME, "there is no level '%.60s' among: %s",
                       wanted, names);
    }
    return lw_fail(in->files.error, LW_E_MISSING,
                   "this project has %zu levels; add #NAME to its path to choose one of: %s", count,
                   names);
}

lw_status lw_ldtk_read(const lw_source *source, lw_survey *survey, lw_draft **draft,
                       lw_error *error) {
    lw_ldtk in = start(source, survey, error);
    lw_status status = open_project(&in);
    return finish(&in, status == LW_OK ? read_chosen(&in) : status, draft);
}

/* LDtk keeps the levels of NAME.ldtk in the folder NAME beside it. */
static lw_status read_separate(lw_ldtk *in) {
    const char *path = in->files.source->path ? in->files.source->path : "";
    const char *end = lw_file_name(path);
    end -= end > path;
    const char *folder = end;
    while (folder > path && folder[-1] != '/') {
        folder--;
    }
    char project[300];
    snprintf(project, sizeof project, "../%.*s.ldtk", (int)(end - folder), folder);
    LW_TRY(load_source(in, &in->separate));
    LW_TRY(load_neighbour(in, project, "the level's project", &in->project));
    return lw_ldtk_paint(in, in->separate);
}

lw_status lw_ldtkl_read(const lw_source *source, lw_survey *survey, lw_draft **draft,
                        lw_error *error) {
    lw_ldtk in = start(source, survey, error);
    return finish(&in, read_separate(&in), draft);
}

lw_status lw_ldtk_level_names(const lw_source *source, bool only_levels, char **names,
                              lw_error *error) {
    lw_ldtk in = start(source, NULL, error);
    lw_buffer list = {0};
    lw_status status = open_project(&in);
    for (size_t i = 0; status == LW_OK && i < json_array_size(in.levels); i++) {
        lw_survey survey = {0};
        in.import.survey = &survey;
        lw_status read = only_levels ? read_level(&in, json_array_get(in.levels, i)) : LW_INVALID;
        if (read == LW_INVALID || survey.has_hero) {
            lw_buffer_format(&list, "%s\n", name_of(&in, i));
        } else if (read == LW_OK) {
            lw_survey_tell_skipped(&survey, source, name_of(&in, i));
        }
        free(survey.items);
        in.import.survey = NULL;
        status = read == LW_STOPPED ? read : LW_OK;
    }
    *names = status == LW_OK ? lw_buffer_take(&list) : NULL;
    lw_buffer_release(&list);
    return finish(&in, status == LW_OK && !*names ? lw_fail_memory(error) : status, NULL);
}

#include "files/mapping_draft.h"

#include "files/level_source.h"

#include "base/memory.h"

#include <stdlib.h>

static bool is_map(const char *path) {
    lw_format format = cli_format_of(path);
    return format == LW_FORMAT_TMX || format == LW_FORMAT_TMJ || format == LW_FORMAT_LDTK;
}

static bool is_scene(const char *path) {
    return cli_format_of(path) == LW_FORMAT_TSCN;
}

static bool is_resource(const char *path) {
    return cli_format_of(path) == LW_FORMAT_TRES;
}

static bool is_data(const char *path) {
    return cli_format_of(path) >= LW_FORMAT_JSON;
}

static void keep_inside(const char *fence, cli_paths *paths) {
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++) {
        if (!fence || cli_is_inside(fence, paths->items[i])) {
            paths->items[kept++] = paths->items[i];
        } else {
            free(paths->items[i]);
        }
    }
    paths->count = kept;
}

/* Of the sorts of file in a folder, the one that is likeliest to be its levels. */
static lw_status find_samples(const cli_app *app, const char *folder, cli_paths *paths,
                              lw_error *error) {
    bool (*const sorts[])(const char *) = {is_map, is_scene, is_resource, is_data};
    for (size_t i = 0; !paths->count && i < LW_COUNT_OF(sorts); i++) {
        LW_TRY(cli_walk_folder(folder, sorts[i], paths, error));
        keep_inside(app->fence, paths);
    }
    return paths->count
               ? LW_OK
               : lw_fail(error, LW_E_MISSING,
                         "there are no maps, scenes, resources, JSON or CSV in this folder");
}

static lw_status draft_from(const cli_app *app, const cli_paths *paths, char **text,
                            lw_error *error) {
    cli_source *files = calloc(paths->count, sizeof *files);
    lw_sample *samples = calloc(paths->count, sizeof *samples);
    lw_status status = files && samples ? LW_OK : lw_fail_memory(error);
    size_t opened = 0;
    for (; files && samples && status == LW_OK && opened < paths->count; opened++) {
        status = cli_source_open(&files[opened], app, paths->items[opened], true, error);
        samples[opened] = (lw_sample){files[opened].format, &files[opened].source};
    }
    status = status == LW_OK ? lw_format_draft_mapping(samples, opened, text, error) : status;
    while (opened) {
        cli_source_close(&files[--opened]);
    }
    free(files);
    free(samples);
    return status;
}

lw_status cli_draft_mapping(const cli_app *app, const char *from, cli_paths *samples, char **text,
                            lw_error *error) {
    LW_TRY(cli_is_folder(from)            ? find_samples(app, from, samples, error)
           : cli_paths_add(samples, from) ? LW_OK
                                          : lw_fail_memory(error));
    return draft_from(app, samples, text, error);
}

#include "files/level_files.h"
#include "files/collection_files.h"
#include "files/level_source.h"
#include "files/pack_entries.h"

#include "base/text.h"
#include "loopwright/path.h"

#include <stdlib.h>
#include <string.h>

static bool is_foreign(const char *path) {
    return cli_format_of(path) > LW_FORMAT_LEVEL;
}

static lw_status read_foreign(const cli_app *app, const char *path, lw_buffer *notes,
                              lw_draft **draft, lw_error *error) {
    cli_source file;
    lw_status status = cli_source_open(&file, app, path, true, error);
    file.notes = notes;
    status = status == LW_OK ? cli_source_find_mapping(&file, error) : status;
    status = status == LW_OK ? lw_format_read(file.format, &file.source, draft, error) : status;
    cli_source_close(&file);
    return status;
}

static lw_status read_map(const cli_app *app, const lw_buffer *text, lw_draft **draft,
                          lw_error *error) {
    lw_map map;
    LW_TRY(lw_map_read(text->text, text->size, &map, error));
    lw_status status = lw_map_draft(app->registry, &map, draft, error);
    lw_map_release(&map);
    return status;
}

lw_status cli_read_draft(const cli_app *app, const char *path, lw_draft **draft, lw_error *error) {
    return cli_read_noted_draft(app, path, NULL, draft, error);
}

lw_status cli_read_noted_draft(const cli_app *app, const char *path, lw_buffer *notes,
                               lw_draft **draft, lw_error *error) {
    cli_collection file = {0};
    const lw_buffer *text = &file.bytes;
    *draft = NULL;
    lw_status status = cli_read_bundled(path, &file.bytes, error);
    if (status == LW_NO && is_foreign(path)) {
        return read_foreign(app, path, notes, draft, error);
    }
    if (status == LW_NO) {
        status = cli_collection_open(&file, app->registry, path, error);
    }
    if (status == LW_OK && (file.collection.format != LW_NO_COLLECTION || file.level > 0)) {
        status = cli_collection_read(&file, draft, error);
    } else if (status == LW_OK) {
        status = cli_has_extension(path, ".map")
                     ? read_map(app, text, draft, error)
                     : lw_draft_read(app->registry, text->text, text->size, draft, error);
    }
    lw_buffer_release(&file.bytes);
    return status;
}

lw_status cli_read_level(const cli_app *app, const char *path, lw_level **level, lw_error *error) {
    lw_draft *draft;
    *level = NULL;
    LW_TRY(cli_read_draft(app, path, &draft, error));
    return lw_level_adopt(draft, level, error);
}

static lw_status write_foreign(const cli_app *app, const char *path, const lw_draft *draft,
                               bool overwrite, cli_paths *made, lw_error *error) {
    cli_source file;
    char *text = NULL;
    lw_status status = cli_source_open(&file, app, path, false, error);
    /* Without leave to overwrite, the write is refused whatever the file holds. */
    file.source.size = overwrite ? file.source.size : 0;
    status = status == LW_OK ? cli_source_find_mapping(&file, error) : status;
    if (status == LW_OK) {
        status = lw_format_write(file.format, &file.source, draft, &text, error);
    }
    path = file.source.level ? file.path : path;
    status = status == LW_OK ? cli_write_file(path, text, strlen(text), overwrite, error) : status;
    status = status == LW_OK ? cli_write_companions(&file, text, made, error) : status;
    free(text);
    cli_source_close(&file);
    return status;
}

lw_status cli_write_draft(const cli_app *app, const char *path, const lw_draft *draft,
                          bool overwrite, lw_error *error) {
    return cli_save_draft(app, path, draft, overwrite, NULL, error);
}

lw_status cli_save_draft(const cli_app *app, const char *path, const lw_draft *draft,
                         bool overwrite, cli_paths *companions, lw_error *error) {
    if (is_foreign(path)) {
        return write_foreign(app, path, draft, overwrite, companions, error);
    }
    if (cli_has_extension(path, ".map")) {
        return lw_fail(error, LW_E_UNSUPPORTED,
                       "Moving AI maps are read but not written; convert it to a .level first");
    }
    lw_status status = cli_save_into_collection(app->registry, path, draft, overwrite, error);
    if (status != LW_NO) {
        return status;
    }
    char *text = lw_draft_write(draft);
    status =
        text ? cli_write_file(path, text, strlen(text), overwrite, error) : lw_fail_memory(error);
    free(text);
    return status;
}

lw_status cli_load_level(cli_app *app, const char *path, lw_level **level) {
    lw_error error;
    return cli_report(app, path, cli_read_level(app, path, level, &error), &error);
}

bool cli_is_level_file(const char *path) {
    if (cli_is_collection_file(path)) {
        return true;
    }
    /* A .ldtkl is found through its project. */
    return cli_format_of(path) != LW_FORMAT_UNKNOWN && cli_format_of(path) != LW_FORMAT_LDTKL;
}

static lw_status add_project_levels(const cli_source *file, const char *path, bool only_levels,
                                    cli_paths *paths, lw_error *error) {
    char *names;
    LW_TRY(file->format == LW_FORMAT_LDTK
               ? lw_ldtk_level_names(&file->source, only_levels, &names, error)
               : lw_json_level_names(&file->source, &names, error));
    bool added = true;
    for (lw_span rest = lw_span_of(names), name; added && lw_next_line(&rest, &name);) {
        lw_buffer level = {0};
        lw_buffer_format(&level, "%s#%.*s", path, (int)name.size, name.at);
        added = !level.failed && cli_paths_add(paths, level.text);
        lw_buffer_release(&level);
    }
    lw_free(names);
    return added ? LW_OK : lw_fail_memory(error);
}

lw_status cli_add_levels_in(const cli_app *app, const char *path, bool only_levels,
                            cli_paths *paths, lw_error *error) {
    lw_status status = LW_NO;
    if (is_foreign(path)) {
        cli_source file;
        bool opened = cli_source_open(&file, app, path, true, NULL) == LW_OK &&
                      cli_source_find_mapping(&file, NULL) == LW_OK;
        if (opened && !file.source.level) {
            status = add_project_levels(&file, path, only_levels, paths, error);
        }
        if (opened && file.format != LW_FORMAT_LDTK && (status == LW_NO || status == LW_INVALID) &&
            only_levels && !lw_format_is_level(file.format, &file.source)) {
            status = LW_OK;
        }
        cli_source_close(&file);
    } else if (!cli_has_extension(path, ".level")) {
        status = cli_add_collection_levels(app->registry, path, paths, error);
    }
    /* A file that cannot be read is listed, so that whoever reads it says why. */
    if (status == LW_NO || status == LW_INVALID) {
        status = cli_paths_add(paths, path) ? LW_OK : lw_fail_memory(error);
    }
    return status;
}

lw_status cli_find_levels(cli_app *app, const char *path, cli_paths *paths) {
    if (cli_has_extension(path, ".pack")) {
        return cli_find_pack_levels(app, path, paths);
    }
    lw_error error;
    size_t before = paths->count;
    cli_paths files = {0};
    bool is_folder = cli_is_folder(path);
    lw_status status = is_folder ? cli_walk_folder(path, cli_is_level_file, &files, &error)
                                 : cli_add_levels_in(app, path, false, paths, &error);
    for (size_t i = 0; status == LW_OK && i < files.count; i++) {
        status = cli_add_levels_in(app, files.items[i], true, paths, &error);
    }
    cli_paths_release(&files);
    if (status == LW_OK && paths->count == before) {
        status = lw_fail(&error, LW_E_MISSING, "there are no levels in this %s",
                         is_folder ? "folder" : "project");
    }
    return cli_report(app, path, status, &error);
}

char *cli_command_words(const cli_app *app) {
    lw_buffer joined = {0};
    for (int i = 1; i < app->arg_count; i++) {
        lw_buffer_format(&joined, "%s ", app->args[i]);
    }
    return lw_buffer_take(&joined);
}

lw_status cli_read_commands(const cli_app *app, const lw_level *level, lw_commands *commands,
                            lw_error *error) {
    char *text = cli_command_words(app);
    lw_status status =
        text ? lw_commands_read(level, text, commands, error) : lw_fail_memory(error);
    free(text);
    return status;
}

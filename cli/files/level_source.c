#include "files/level_source.h"

#include "files/level_notes.h"
#include "files/rule_tally.h"

#include "base/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *level_name_in(const char *path) {
    const char *mark = strcasestr(lw_file_name(path), ".ldtk#");
    mark = mark ? mark : strcasestr(lw_file_name(path), ".json#");
    return mark ? strchr(mark, '#') + 1 : NULL;
}

lw_format cli_format_of(const char *given) {
    const char *level = level_name_in(given);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)(level ? (size_t)(level - 1 - given) : strlen(given)),
             given);
    if (lw_format_of(path) != LW_FORMAT_JSON) {
        return lw_format_of(path);
    }
    lw_buffer text = {0};
    struct stat status;
    bool is_read = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                   cli_read_file(path, LW_MAX_FOREIGN_BYTES, &text, NULL) == LW_OK;
    lw_format format =
        lw_format_of_json(&(lw_source){.bytes = text.text, .size = is_read ? text.size : 0});
    lw_buffer_release(&text);
    return format;
}

/* Only plain files: a level must not make us wait on a pipe or read a device. */
static bool find_file(const cli_source *file, const char *folder, const char *name,
                      char found[PATH_MAX]) {
    struct stat status;
    return snprintf(found, PATH_MAX, "%s%s", folder, name) < PATH_MAX &&
           stat(found, &status) == 0 && S_ISREG(status.st_mode) &&
           (!file->app->fence || cli_is_inside(file->app->fence, found));
}

static bool go_up(char *folder) {
    size_t size = strlen(folder);
    if (size < 2) {
        return false;
    }
    folder[size - 1] = 0;
    folder[lw_file_name(folder) - folder] = 0;
    return true;
}

/* Looks in the file's folder and then in those above it, up to its Godot project's. */
static bool find_above(const cli_source *file, const char *name, char found[PATH_MAX]) {
    char folder[PATH_MAX];
    memcpy(folder, file->folder, sizeof folder);
    while (!find_file(file, folder, name, found)) {
        if (strcmp(folder, file->project) == 0 || !go_up(folder)) {
            return false;
        }
    }
    return true;
}

static bool find_neighbour(const cli_source *file, const char *path, char found[PATH_MAX]) {
    static const char scheme[] = "res://";
    if (strncmp(path, scheme, strlen(scheme)) != 0) {
        return find_file(file, *path == '/' ? "" : file->folder, path, found);
    }
    path += strlen(scheme);
    /* Levels are often sent on with their scripts, but without the rest of the project. */
    return *file->project ? find_file(file, file->project, path, found)
                          : find_above(file, path, found) ||
                                find_file(file, file->folder, lw_file_name(path), found);
}

static lw_status read_neighbour(void *user, const char *path, char **bytes, size_t *size,
                                lw_error *error) {
    char found[PATH_MAX];
    if (!find_neighbour(user, path, found)) {
        return LW_NO;
    }
    lw_buffer contents = {0};
    lw_status status = cli_read_file(found, LW_MAX_FOREIGN_BYTES, &contents, error);
    *size = contents.size;
    *bytes = status == LW_OK ? lw_buffer_take(&contents) : NULL;
    lw_buffer_release(&contents);
    return status;
}

static bool is_script(const char *path) {
    return cli_has_extension(path, ".gd");
}

static const char *list_script(void *user, size_t index) {
    cli_source *file = user;
    if (!file->has_scripts) {
        file->has_scripts = true;
        cli_walk_folder(*file->project ? file->project : file->folder, is_script, &file->scripts,
                        NULL);
    }
    if (index >= file->scripts.count) {
        return NULL;
    }
    const char *path = file->scripts.items[index];
    if (*file->project) {
        snprintf(file->listed, sizeof file->listed, "res://%s", path + strlen(file->project));
    }
    return *file->project ? file->listed : path;
}

static int is_tiled_project(const struct dirent *entry) {
    return entry->d_name[0] != '.' && cli_has_extension(entry->d_name, ".tiled-project");
}

/* Those of the nearest folder that has any. */
static void find_tiled_projects(cli_source *file) {
    char folder[PATH_MAX];
    char found[PATH_MAX];
    memcpy(folder, file->folder, sizeof folder);
    do {
        struct dirent **entries = NULL;
        int count = scandir(folder, &entries, is_tiled_project, alphasort);
        for (int i = 0; i < count; i++) {
            if (find_file(file, folder, entries[i]->d_name, found)) {
                cli_paths_add(&file->tiled_projects, found);
            }
            free(entries[i]);
        }
        free(entries);
    } while (!file->tiled_projects.count && go_up(folder));
}

static const char *list_tiled_project(void *user, size_t index) {
    cli_source *file = user;
    if (!index && !file->tiled_projects.count) {
        find_tiled_projects(file);
    }
    return index < file->tiled_projects.count ? file->tiled_projects.items[index] : NULL;
}

static void note(void *user, const char *text) {
    const cli_source *file = user;
    if (file->notes) {
        lw_buffer_format(file->notes, "%s\n", text);
    } else {
        cli_note(file->given, 0, text);
    }
}

static void unmatched_rule(void *user, const char *name, int line) {
    const cli_source *file = user;
    cli_count_unmatched_rule(file->path, file->mapping_path, name, line);
}

static void locate(cli_source *file, const char *path) {
    const char *name = lw_file_name(path);
    char folder[PATH_MAX];
    char real[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    const char *known = realpath(folder, real) ? real : folder;
    snprintf(file->folder, sizeof file->folder, "%.*s%s", PATH_MAX - 2, known,
             strcmp(known, "/") == 0 ? "" : "/");
    const char *level = file->source.level = level_name_in(path);
    size_t size = level ? (size_t)(level - 1 - name) : strlen(name);
    if (snprintf(file->path, sizeof file->path, "%s%.*s", file->folder, (int)size, name) >=
        PATH_MAX) {
        *file->path = 0;
    }
    if (find_above(file, "project.godot", real)) {
        snprintf(file->project, sizeof file->project, "%.*s", (int)(lw_file_name(real) - real),
                 real);
    }
}

lw_status cli_source_open(cli_source *file, const cli_app *app, const char *path, bool must_exist,
                          lw_error *error) {
    *file = (cli_source){.source = {.registry = app->registry,
                                    .files = {.read = read_neighbour,
                                              .script = list_script,
                                              .user = file,
                                              .tiled_project = list_tiled_project,
                                              .note = note,
                                              .unmatched_rule = unmatched_rule},
                                    .path = file->path},
                         .format = cli_format_of(path),
                         .app = app,
                         .given = path};
    locate(file, path);
    struct stat status;
    if (must_exist || stat(file->path, &status) == 0) {
        LW_TRY(cli_read_file(file->path, LW_MAX_FOREIGN_BYTES, &file->bytes, error));
    }
    file->source.bytes = file->bytes.text;
    file->source.size = file->bytes.size;
    return LW_OK;
}

lw_status cli_source_find_mapping(cli_source *file, lw_error *error) {
    char name[PATH_MAX];
    char found[PATH_MAX];
    lw_span stem = lw_file_stem(file->path);
    snprintf(name, sizeof name, "%.*s.mapping", (int)stem.size, stem.at);
    const char *path = file->app->mapping;
    if (!path && !find_file(file, file->folder, name, found) &&
        !find_above(file, "loopwright.mapping", found)) {
        return LW_OK;
    }
    path = path ? path : found;
    snprintf(file->mapping_path, sizeof file->mapping_path, "%s", path);
    lw_buffer text = {0};
    lw_status status = cli_read_file(path, LW_MAX_TEXT, &text, error);
    if (status == LW_OK) {
        status = lw_mapping_read(file->app->registry, text.text, text.size, &file->mapping, error);
    }
    lw_buffer_release(&text);
    file->source.mapping = file->mapping;
    return lw_blame_file(status, error, path);
}

void cli_source_close(cli_source *file) {
    lw_buffer_release(&file->bytes);
    lw_mapping_destroy(file->mapping);
    cli_paths_release(&file->scripts);
    cli_paths_release(&file->tiled_projects);
}

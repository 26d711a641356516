#include "files/theme_files.h"

#include "files/level_files.h"
#include "files/pack_entries.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool path_beside(const char *path, const char *file, char beside[PATH_MAX]) {
    int folder = (int)(cli_base_name(path) - path);
    return snprintf(beside, PATH_MAX, "%.*s%s%s", folder, path, folder ? "" : "./", file) <
           PATH_MAX;
}

/* A pack may come from anyone, and what it names ends up in a game that is published. So a link may
 * not lead out of its folder, nor a name to a device or a pipe. */
static lw_status check_place(const char *pack_path, const char *path, lw_error *error) {
    char folder[PATH_MAX], real[PATH_MAX + 1];
    struct stat about;
    if (stat(path, &about) != 0 || !path_beside(pack_path, ".", folder) ||
        !realpath(folder, real)) {
        return cli_fail_file(error, "read");
    }
    size_t size = strlen(real);
    memcpy(real + size - (size == 1), "/", 2);
    if (!cli_is_inside(real, path)) {
        return lw_fail(error, LW_E_FILE, "it is a link that leads out of the pack's folder");
    }
    return S_ISREG(about.st_mode) ? LW_OK : lw_fail(error, LW_E_FILE, "it is not a file");
}

static lw_status add_asset(const char *pack_path, lw_pack *pack, const char *file,
                           lw_error *error) {
    char path[PATH_MAX];
    if (!path_beside(pack_path, file, path)) {
        return lw_fail(error, LW_E_FILE, "its path is too long");
    }
    LW_TRY(check_place(pack_path, path, error));
    lw_buffer bytes = {0};
    lw_status status = cli_read_file(path, LW_MAX_ASSET_BYTES, &bytes, error);
    if (status == LW_OK) {
        status = lw_pack_add_asset(pack, file, bytes.text, bytes.size, error);
    }
    lw_buffer_release(&bytes);
    return status;
}

/* The library knows only that it was not given a file. */
static void report_fault(cli_app *app, const char *path, lw_pack *pack, lw_error fault) {
    lw_theme_line line;
    for (int i = 0; fault.code == LW_E_FILE && (line = lw_pack_theme_line(pack, i)).key; i++) {
        if (line.line == fault.line) {
            lw_status status = add_asset(path, pack, line.value, &fault);
            lw_locate(lw_explain(status, &fault, "%s", line.value), &fault, line.line, 1);
        }
    }
    cli_report(app, path, LW_INVALID, &fault);
}

lw_status cli_load_theme(cli_app *app, const char *path, lw_pack *pack, lw_theme **theme) {
    lw_error error;
    lw_theme_line line;
    for (int i = 0; (line = lw_pack_theme_line(pack, i)).key; i++) {
        if (line.names_file && !lw_pack_asset(pack, line.value, &(size_t){0}) &&
            add_asset(path, pack, line.value, &error) == LW_STOPPED) {
            return cli_report(app, path, LW_STOPPED, &error);
        }
    }
    lw_theme *loaded = NULL;
    lw_status status = lw_theme_load(pack, app->registry, &loaded, &error);
    for (int i = 0; status == LW_NO && i < loaded->fault_count; i++) {
        report_fault(app, path, pack, loaded->faults[i]);
    }
    if (status == LW_OK && theme) {
        *theme = loaded;
        return LW_OK;
    }
    lw_theme_destroy(loaded);
    return status == LW_NO ? LW_INVALID : cli_report(app, path, status, &error);
}

/* Its first level says which ruleset the theme is for. */
static void hold_first_level(cli_app *app, const char *path, lw_pack *pack) {
    lw_pack_entry first = lw_pack_level(pack, 0);
    char beside[PATH_MAX];
    lw_level *level = NULL;
    lw_error error;
    if (!first.text && lw_pack_theme_line(pack, 0).key && path_beside(path, first.file, beside) &&
        cli_read_level(app, beside, &level, &error) == LW_OK) {
        char *text = lw_draft_write(lw_level_draft(level));
        lw_pack_set_level_text(pack, 0, text, &error);
        lw_free(text);
    }
    lw_level_destroy(level);
}

static lw_status read_with_assets(cli_app *app, const char *path, lw_pack **pack,
                                  lw_theme **theme) {
    lw_error error;
    LW_TRY(cli_report(app, path, cli_read_pack(path, pack, &error), &error));
    hold_first_level(app, path, *pack);
    return cli_load_theme(app, path, *pack, theme);
}

lw_status cli_read_theme(cli_app *app, const char *path, lw_theme **theme) {
    lw_pack *pack = NULL;
    lw_status status = read_with_assets(app, path, &pack, theme);
    lw_pack_destroy(pack);
    return status;
}

/* Other programs' files end in ".pack" too. */
static bool is_our_pack(const char *path) {
    lw_pack *pack = NULL;
    lw_error error;
    bool is_ours = cli_is_pack(path) &&
                   (cli_read_pack(path, &pack, &error) == LW_OK ||
                    (error.line && error.code != LW_E_MISSING && error.code != LW_E_ENCODING));
    lw_pack_destroy(pack);
    return is_ours;
}

lw_status cli_check_themes(cli_app *app, const char *path) {
    if (!cli_is_folder(path)) {
        return cli_is_pack(path) ? cli_read_theme(app, path, NULL) : LW_OK;
    }
    lw_error error;
    cli_paths packs = {0};
    lw_status status =
        cli_report(app, path, cli_walk_folder(path, is_our_pack, &packs, &error), &error);
    for (size_t i = 0; i < packs.count; i++) {
        lw_status checked = cli_read_theme(app, packs.items[i], NULL);
        status = status == LW_OK ? checked : status;
    }
    cli_paths_release(&packs);
    return status;
}

static bool lists_with_a_theme(const char *path, const char *file) {
    lw_pack *pack = NULL;
    struct stat about;
    lw_error error;
    bool lists = cli_is_pack(path) && stat(path, &about) == 0 && S_ISREG(about.st_mode) &&
                 cli_read_pack(path, &pack, &error) == LW_OK && lw_pack_find(pack, file) >= 0 &&
                 lw_pack_theme_line(pack, 0).key;
    lw_pack_destroy(pack);
    return lists;
}

/* `folder` may itself be a bundle. */
static char *find_in(const char *folder, const char *file) {
    if (lists_with_a_theme(folder, file)) {
        return strdup(folder);
    }
    char *found = NULL;
    struct dirent **names = NULL;
    int count = scandir(folder, &names, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        if (!found && snprintf(path, sizeof path, "%s/%s", folder, names[i]->d_name) < PATH_MAX &&
            lists_with_a_theme(path, file)) {
            found = strdup(path + (strcmp(folder, ".") == 0 ? 2 : 0));
        }
        free(names[i]);
    }
    free((void *)names);
    return found;
}

/* For free(); or NULL. */
static char *find_themed_pack(const char *level) {
    char *path = strdup(level), *found = NULL;
    for (char *slash; path && !found && (slash = strrchr(path, '/')) != NULL;) {
        *slash = 0;
        found = find_in(path, level + (slash - path) + 1);
    }
    free(path);
    return found || *level == '/' ? found : find_in(".", level);
}

lw_status cli_find_theme(cli_app *app, const char *level, lw_theme **theme) {
    char *path = find_themed_pack(level);
    lw_status status = path ? cli_read_theme(app, path, theme) : LW_OK;
    free(path);
    return status;
}

static lw_status copy_line(const lw_pack *from, lw_theme_line line, lw_pack *to, lw_error *error) {
    const char *quote = line.names_file ? "\"" : "";
    lw_buffer value = {0};
    lw_buffer_format(&value, "%s%s%s %s", quote, line.value, quote, line.options);
    lw_status status = value.failed
                           ? lw_fail_memory(error)
                           : lw_pack_set_theme(to, line.key, line.subject, value.text, error);
    lw_buffer_release(&value);
    size_t size;
    if (status != LW_OK || !line.names_file || lw_pack_asset(to, line.value, &size)) {
        return status;
    }
    const void *bytes = lw_pack_asset(from, line.value, &size);
    return lw_pack_add_asset(to, line.value, bytes, size, error);
}

lw_status cli_borrow_theme(cli_app *app, const char *path, lw_pack *pack) {
    char *found = cli_is_folder(path) ? NULL : find_themed_pack(path);
    lw_pack *owner = NULL;
    lw_status status = found ? read_with_assets(app, found, &owner, NULL) : LW_OK;
    lw_theme_line line;
    for (int i = 0; status == LW_OK && owner && (line = lw_pack_theme_line(owner, i)).key; i++) {
        lw_error error;
        status = cli_report(app, found, copy_line(owner, line, pack, &error), &error);
    }
    lw_pack_destroy(owner);
    free(found);
    return status;
}

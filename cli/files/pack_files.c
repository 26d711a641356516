#include "files/pack_files.h"

#include "base/text.h"
#include "files/collection_files.h"
#include "files/theme_files.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

extern const unsigned char cli_campaign[];
extern const size_t cli_campaign_size;

/* Checks that a level loads, and gives it its text if that is still in the file at `path`. */
static lw_status fill_level(cli_app *app, lw_pack *pack, int index, const char *path) {
    lw_error error;
    lw_level *level = NULL;
    bool bundled = lw_pack_level(pack, index).text;
    lw_status status = bundled ? lw_pack_load(pack, index, app->registry, &level, &error)
                               : cli_read_level(app, path, &level, &error);
    if (status == LW_OK && !bundled) {
        char *text = lw_draft_write(lw_level_draft(level));
        status = text ? lw_pack_set_level_text(pack, index, text, &error) : lw_fail_memory(&error);
        lw_free(text);
    }
    lw_level_destroy(level);
    return cli_report(app, path, status, &error);
}

/* Lists the levels that `path` stands for, in `pack` and as `paths`. */
static lw_status list_loose_levels(cli_app *app, const char *path, lw_pack **pack,
                                   cli_paths *paths) {
    LW_TRY(cli_find_levels(app, path, paths));
    *pack = lw_pack_create();
    if (!*pack) {
        return cli_out_of_memory(app);
    }
    bool in_folder = cli_is_folder(path);
    for (size_t i = 0; i < paths->count; i++) {
        const char *file = in_folder ? paths->items[i] + strlen(path) : cli_base_name(path);
        lw_error error;
        lw_status status = lw_pack_add_level(*pack, LW_PACK_END, LW_PACK_END,
                                             file + strspn(file, "/"), NULL, &error);
        LW_TRY(cli_report(app, paths->items[i], status, &error));
    }
    return LW_OK;
}

/* Adds the .pack that lies directly in a folder to `found`, if there is one. */
static lw_status find_folder_pack(cli_app *app, const char *folder, cli_paths *found) {
    lw_error error;
    cli_paths packs = {0};
    lw_status status = cli_walk_folder(folder, cli_is_pack, &packs, &error);
    for (size_t i = 0; i < packs.count && status == LW_OK; i++) {
        const char *below = packs.items[i] + strlen(folder);
        if (strchr(below + strspn(below, "/"), '/')) {
            continue;
        }
        if (found->count) {
            status = lw_fail(&error, LW_E_DUPLICATE, "it has both '%s' and '%s'; name one of them",
                             cli_base_name(found->items[0]), cli_base_name(below));
        } else if (!cli_paths_add(found, packs.items[i])) {
            status = lw_fail_memory(&error);
        }
    }
    cli_paths_release(&packs);
    return cli_report(app, folder, status, &error);
}

/* A pack with no title is called after its file or folder. */
static lw_status give_title(cli_app *app, const char *path, lw_pack *pack) {
    if (*lw_pack_about(pack).title) {
        return LW_OK;
    }
    char *whole = realpath(path, NULL);
    char *dot = whole && !cli_is_folder(whole) ? strrchr(cli_base_name(whole), '.') : NULL;
    if (dot) {
        *dot = 0;
    }
    lw_error error;
    const char *title = whole && *cli_base_name(whole) ? cli_base_name(whole) : "Levels";
    lw_status status = lw_pack_set(pack, "title", title, &error);
    free(whole);
    return cli_report(app, path, status, &error);
}

static lw_status load_files(cli_app *app, const char *path, lw_pack **pack) {
    lw_error error;
    cli_paths paths = {0};
    lw_status status = LW_OK;
    if (cli_is_pack(path) && !cli_is_folder(path)) {
        LW_TRY(cli_report(app, path, cli_read_pack(path, pack, &error), &error));
        status = cli_add_pack_paths(app, path, *pack, &paths);
    } else if ((status = cli_read_collection_pack(app->registry, path, pack, &error)) != LW_NO) {
        LW_TRY(cli_report(app, path, status, &error));
        for (int i = 0; status == LW_OK && i < lw_pack_about(*pack).level_count; i++) {
            char level[PATH_MAX];
            snprintf(level, sizeof level, "%s#%d", path, i + 1);
            status = fill_level(app, *pack, i, level);
        }
    } else {
        status = list_loose_levels(app, path, pack, &paths);
    }
    for (size_t i = 0; i < paths.count && status == LW_OK; i++) {
        status = fill_level(app, *pack, (int)i, paths.items[i]);
    }
    cli_paths_release(&paths);
    if (status == LW_OK) {
        status = cli_is_pack(path) ? cli_load_theme(app, path, *pack, NULL)
                                   : cli_borrow_theme(app, path, *pack);
    }
    return status == LW_OK ? give_title(app, path, *pack) : status;
}

lw_status cli_load_pack(cli_app *app, const char *path, lw_pack **pack) {
    *pack = NULL;
    if (!path) {
        lw_error error;
        lw_status read = lw_pack_read((const char *)cli_campaign, cli_campaign_size, pack, &error);
        return cli_report(app, "the campaign", read, &error);
    }
    cli_paths found = {0};
    lw_status status = cli_is_folder(path) ? find_folder_pack(app, path, &found) : LW_OK;
    if (status == LW_OK) {
        status = load_files(app, found.count ? found.items[0] : path, pack);
    }
    cli_paths_release(&found);
    if (status != LW_OK) {
        lw_pack_destroy(*pack);
        *pack = NULL;
    }
    return status;
}

lw_status cli_expect_no_file(cli_app *app, const char *folder, const char *name) {
    char *path;
    if (asprintf(&path, "%s/%s", folder, name) < 0) {
        return cli_out_of_memory(app);
    }
    lw_error error;
    struct stat there;
    lw_status status = LW_OK;
    if (lstat(path, &there) == 0) {
        status = lw_fail(&error, LW_E_FILE,
                         "it exists already, so nothing was written; choose another folder, or add "
                         "--force to replace it");
    }
    cli_report(app, path, status, &error);
    free(path);
    return status;
}

static lw_status save_bytes(cli_app *app, const char *folder, const char *name, lw_span bytes,
                            bool overwrite) {
    char *path;
    if (asprintf(&path, "%s/%s", *folder ? folder : ".", name) < 0) {
        return cli_out_of_memory(app);
    }
    lw_error error;
    char *slash = strrchr(path, '/');
    *slash = 0;
    lw_status status = cli_make_folder(path, &error);
    *slash = '/';
    if (status == LW_OK) {
        status = cli_write_file(path, bytes.at, bytes.size, overwrite, &error);
    }
    cli_report(app, path, status, &error);
    free(path);
    return status;
}

lw_status cli_save_file(cli_app *app, const char *folder, const char *name, const char *text,
                        bool overwrite) {
    return save_bytes(app, folder, name, lw_span_of(text), overwrite);
}

/* The asset that this line of the theme is the first to name; `at` is NULL if there is none. */
static lw_span new_asset(const lw_pack *pack, int number) {
    lw_theme_line line = lw_pack_theme_line(pack, number);
    bool is_new = line.names_file;
    for (int i = 0; is_new && i < number; i++) {
        lw_theme_line earlier = lw_pack_theme_line(pack, i);
        is_new = !earlier.names_file || strcmp(earlier.value, line.value) != 0;
    }
    lw_span bytes = {0};
    bytes.at = is_new ? lw_pack_asset(pack, line.value, &bytes.size) : NULL;
    return bytes;
}

lw_status cli_save_pack(cli_app *app, const lw_pack *pack, const char *folder, const char *name,
                        bool overwrite) {
    int count = lw_pack_about(pack).level_count;
    for (int i = 0; i <= count && !overwrite; i++) {
        LW_TRY(cli_expect_no_file(app, folder, i < count ? lw_pack_level(pack, i).file : name));
    }
    lw_theme_line line;
    for (int i = 0; !overwrite && (line = lw_pack_theme_line(pack, i)).key; i++) {
        LW_TRY(line.names_file ? cli_expect_no_file(app, folder, line.value) : LW_OK);
    }
    for (int i = 0; (line = lw_pack_theme_line(pack, i)).key; i++) {
        lw_span asset = new_asset(pack, i);
        LW_TRY(asset.at ? save_bytes(app, folder, line.value, asset, overwrite) : LW_OK);
    }
    for (int i = 0; i < count; i++) {
        lw_pack_entry entry = lw_pack_level(pack, i);
        if (entry.text) {
            LW_TRY(cli_save_file(app, folder, entry.file, entry.text, overwrite));
        }
    }
    char *text = lw_pack_write(pack, false);
    lw_status status =
        text ? cli_save_file(app, folder, name, text, overwrite) : cli_out_of_memory(app);
    lw_free(text);
    return status;
}

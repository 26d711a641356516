#include "files/pack_entries.h"

#include <stdlib.h>
#include <string.h>

const char *cli_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool cli_is_pack(const char *path) {
    return cli_has_extension(path, ".pack");
}

/* The path of one of a pack's levels, for free(); NULL when out of memory. */
static char *level_path(const char *pack_path, lw_pack_entry entry) {
    lw_buffer path = {0};
    if (entry.text) {
        lw_buffer_format(&path, "%s/", pack_path);
    } else {
        lw_buffer_add(&path, pack_path, (size_t)(cli_base_name(pack_path) - pack_path));
    }
    lw_buffer_text(&path, entry.file);
    return lw_buffer_take(&path);
}

static lw_status read_as_written(const char *path, lw_pack **pack, lw_error *error) {
    lw_buffer text = {0};
    lw_status status = cli_read_file(path, LW_MAX_PACK_TEXT, &text, error);
    if (status == LW_OK) {
        status = lw_pack_read(text.text, text.size, pack, error);
    }
    lw_buffer_release(&text);
    return status;
}

lw_status cli_read_pack(const char *path, lw_pack **pack, lw_error *error) {
    LW_TRY(read_as_written(path, pack, error));
    if (!lw_pack_about(*pack).level_count) {
        return lw_fail(error, LW_E_MISSING, "the pack has no levels; add a line 'level: FILE'");
    }
    return lw_pack_check_order(*pack, error);
}

lw_status cli_add_pack_paths(cli_app *app, const char *path, const lw_pack *pack,
                             cli_paths *paths) {
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        char *file = level_path(path, lw_pack_level(pack, i));
        bool added = file && cli_paths_add(paths, file);
        free(file);
        if (!added) {
            return cli_out_of_memory(app);
        }
    }
    return LW_OK;
}

lw_status cli_find_pack_levels(cli_app *app, const char *path, cli_paths *paths) {
    lw_error error;
    lw_pack *pack = NULL;
    lw_status status = cli_report(app, path, cli_read_pack(path, &pack, &error), &error);
    if (status == LW_OK) {
        status = cli_add_pack_paths(app, path, pack, paths);
    }
    lw_pack_destroy(pack);
    return status;
}

static lw_status copy_bundled(const char *path, const char *file, lw_buffer *contents,
                              lw_error *error) {
    lw_pack *pack = NULL;
    lw_status status = read_as_written(path, &pack, error);
    if (status == LW_OK) {
        const char *text = lw_pack_level(pack, lw_pack_find(pack, file)).text;
        lw_buffer_text(contents, text ? text : "");
        if (!text) {
            status = lw_fail(error, LW_E_FILE, "the pack holds no such level");
        } else if (contents->failed) {
            status = lw_fail_memory(error);
        }
    }
    lw_pack_destroy(pack);
    return status;
}

lw_status cli_read_bundled(const char *path, lw_buffer *contents, lw_error *error) {
    char *front = strdup(path);
    if (!front) {
        return lw_fail_memory(error);
    }
    lw_status status = LW_NO;
    for (char *slash = strchr(front, '/'); slash && status == LW_NO;
         slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (cli_is_pack(front) && !cli_is_folder(front)) {
            status = copy_bundled(front, slash + 1, contents, error);
        }
        *slash = '/';
    }
    free(front);
    return status;
}

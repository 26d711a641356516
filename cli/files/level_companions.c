/* The files that Godot and Tiled need beside a level that we wrote. */
#include "files/level_source.h"

#include "base/text.h"
#include "loopwright/image.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_wanted(const cli_source *file, const char *root, const char *name,
                      char path[PATH_MAX]) {
    const char *fence = file->app->fence;
    if (snprintf(path, PATH_MAX, "%s%s", root, name) >= PATH_MAX || access(path, F_OK) == 0) {
        return false;
    }
    /* The nearest folder that exists decides where the new ones would really be. */
    char folder[PATH_MAX];
    memcpy(folder, path, sizeof folder);
    for (char *slash; access(folder, F_OK) != 0 && (slash = strrchr(folder, '/'));) {
        *slash = 0;
    }
    char real[PATH_MAX];
    char inside[PATH_MAX + 1];
    return !fence || (realpath(folder, real) && snprintf(inside, sizeof inside, "%s/", real) > 0 &&
                      strncmp(inside, fence, strlen(fence)) == 0);
}

static lw_status write_new(const char *path, const char *bytes, size_t size, cli_paths *made,
                           lw_error *error) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(lw_file_name(path) - path), path);
    LW_TRY(cli_make_folder(folder, error));
    lw_status status = cli_write_file(path, bytes, size, false, error);
    /* Another conversion may have just written it. */
    if (status != LW_OK) {
        return access(path, F_OK) == 0 ? LW_OK : lw_blame_file(status, error, path);
    }
    return !made || cli_paths_add(made, path) ? LW_OK : lw_fail_memory(error);
}

static lw_status write_scripts(const cli_source *file, cli_paths *made, lw_error *error) {
    lw_script_file script;
    for (int i = 0; lw_tres_script(i, &script); i++) {
        char path[PATH_MAX];
        if (is_wanted(file, *file->project ? file->project : file->folder, script.path, path)) {
            LW_TRY(write_new(path, script.text, strlen(script.text), made, error));
        }
    }
    return LW_OK;
}

/* Lays the pieces out in a row, which is how their looks are found. */
static lw_status find_looks(lw_tileset *tileset, lw_look *looks, lw_level **level,
                            lw_error *error) {
    LW_TRY(lw_draft_resize(tileset->draft, (int)tileset->count, 1, 0, 0, error));
    for (size_t i = 0; i < tileset->count; i++) {
        const lw_piece *piece = tileset->pieces[i];
        bool is_actor = piece->kind->category == LW_ACTOR;
        LW_TRY(lw_draft_put(tileset->draft, lw_cell_at((int)i, 0), is_actor ? NULL : piece->text,
                            is_actor ? piece->text : NULL, error));
    }
    LW_TRY(lw_level_preview(tileset->draft, level, error));
    for (size_t i = 0; i < tileset->count; i++) {
        looks[i] = lw_state_tile(*level, lw_level_start(*level), lw_cell_at((int)i, 0));
    }
    for (int actor = 0; actor < lw_level_about(*level)->actor_count; actor++) {
        lw_look look = lw_state_actor(*level, lw_level_start(*level), actor);
        looks[look.cell.x] = look;
    }
    return LW_OK;
}

static lw_status draw_tileset(lw_tileset *tileset, lw_job *job, lw_bytes *png, lw_error *error) {
    lw_look *looks = calloc(tileset->count, sizeof *looks);
    lw_level *level = NULL;
    lw_picture *picture = NULL;
    lw_status status = looks ? find_looks(tileset, looks, &level, error) : lw_fail_memory(error);
    if (status == LW_OK) {
        status = lw_draw_atlas_for(lw_draft_registry(tileset->draft), looks, tileset->count,
                                   LW_TILESET_COLUMNS, LW_TILESET_CELL, &picture, error);
    }
    status = status == LW_OK ? lw_picture_png(picture, job, png, error) : status;
    lw_picture_destroy(picture);
    lw_level_destroy(level);
    free(looks);
    return status;
}

static lw_status write_tileset(const cli_source *file, const char *text, cli_paths *made,
                               lw_error *error) {
    lw_tileset tileset;
    LW_TRY(lw_tileset_create(file->app->registry, &tileset, error));
    char path[PATH_MAX];
    lw_bytes png = {0};
    lw_status status = LW_OK;
    if (strstr(text, tileset.image) && is_wanted(file, file->folder, tileset.image, path)) {
        status = draw_tileset(&tileset, file->app->job, &png, error);
        status = status == LW_OK ? write_new(path, png.data, png.size, made, error) : status;
    }
    lw_free(png.data);
    lw_tileset_release(&tileset);
    return status;
}

lw_status cli_write_companions(const cli_source *file, const char *text, cli_paths *made,
                               lw_error *error) {
    if (file->format == LW_FORMAT_TMX || file->format == LW_FORMAT_TMJ) {
        return write_tileset(file, text, made, error);
    }
    lw_script_file script;
    return file->format == LW_FORMAT_TRES && lw_tres_script(0, &script) && strstr(text, script.path)
               ? write_scripts(file, made, error)
               : LW_OK;
}

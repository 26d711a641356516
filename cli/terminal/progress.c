#include "terminal/progress.h"

#include "files/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool find_path(char path[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME");
    bool has_state = state && *state == '/';
    const char *base = has_state ? state : getenv("HOME");
    return base && *base &&
           snprintf(path, PATH_MAX, "%s%s/loopwright/campaign.progress", base,
                    has_state ? "" : "/.local/state") < PATH_MAX;
}

static lw_status read_save(const char *path, const lw_pack *pack, lw_save **save, lw_error *error) {
    lw_buffer text = {0};
    *save = NULL;
    lw_status status =
        access(path, F_OK) == 0 ? cli_read_file(path, LW_MAX_TEXT, &text, error) : LW_OK;
    if (status == LW_OK) {
        status = lw_save_read(lw_pack_identity(pack), text.text, text.size, save, error);
    }
    lw_buffer_release(&text);
    return status;
}

static lw_status write_save(const char *path, const lw_save *save, lw_error *error) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    LW_TRY(cli_make_folder(folder, error));
    char *text = lw_save_write(save);
    lw_status status =
        text ? cli_write_file(path, text, strlen(text), true, error) : lw_fail_memory(error);
    free(text);
    return status;
}

lw_status cli_progress_load(cli_app *app, const lw_pack *pack, bool is_kept,
                            cli_progress *progress) {
    lw_error error;
    progress->pack = pack;
    if (!is_kept || !find_path(progress->path)) {
        *progress->path = 0;
    }
    lw_status status = read_save(progress->path, pack, &progress->save, &error);
    if (status == LW_OK) {
        status = lw_save_review(progress->save, pack, app->registry, app->job, &error);
        lw_save_open_levels(progress->save, pack, progress->open);
    }
    return cli_report(app, *progress->path ? progress->path : NULL, status, &error);
}

bool cli_progress_is_solved(const cli_progress *progress, int level) {
    return lw_save_record(progress->save, lw_pack_level(progress->pack, level).file)
        .shortest.commands;
}

static lw_status add_win(lw_save *save, const char *file, const lw_game *game, lw_par par,
                         lw_job *job, lw_error *error) {
    lw_game_view view = lw_game_now(game);
    char *commands = lw_commands_write(view.level, view.commands, view.command_count);
    lw_status status = commands ? lw_save_win(save, file, view.level, commands, par, job, error)
                                : lw_fail_memory(error);
    free(commands);
    return status;
}

lw_status cli_progress_record(cli_progress *progress, int level, const lw_game *game, lw_job *job,
                              lw_error *error) {
    const char *file = lw_pack_level(progress->pack, level).file;
    lw_par par = {-1, -1};
    LW_TRY(add_win(progress->save, file, game, par, job, error));
    lw_save_open_levels(progress->save, progress->pack, progress->open);
    if (!*progress->path) {
        return LW_OK;
    }
    lw_save *stored;
    LW_TRY(lw_par_find(lw_game_now(game).level, job, &par, error));
    LW_TRY(read_save(progress->path, progress->pack, &stored, error));
    lw_status status = add_win(stored, file, game, par, job, error);
    if (status == LW_OK) {
        status = write_save(progress->path, stored, error);
    }
    lw_save_destroy(stored);
    return status;
}

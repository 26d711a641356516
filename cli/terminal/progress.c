#include "terminal/progress.h"

#include "files/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool cli_progress_path(char path[PATH_MAX]) {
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

lw_status cli_progress_resume(const char *path, const lw_pack *pack, int *index, lw_error *error) {
    lw_save *save;
    LW_TRY(read_save(path, pack, &save, error));
    int next = lw_save_next(save, pack, -1);
    *index = next < 0 ? 0 : next;
    lw_save_destroy(save);
    return LW_OK;
}

lw_status cli_progress_record(const char *path, const lw_pack *pack, int index, const lw_game *game,
                              lw_job *job, lw_error *error) {
    lw_game_view view = lw_game_now(game);
    lw_par par;
    lw_save *save;
    LW_TRY(lw_par_find(view.level, job, &par, error));
    LW_TRY(read_save(path, pack, &save, error));
    char *commands = lw_commands_write(view.level, view.commands, view.command_count);
    lw_status status = commands ? lw_save_win(save, lw_pack_level(pack, index).file, view.level,
                                              commands, par, job, error)
                                : lw_fail_memory(error);
    if (status == LW_OK) {
        status = write_save(path, save, error);
    }
    free(commands);
    lw_save_destroy(save);
    return status;
}

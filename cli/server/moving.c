#include "server/moving.h"

#include "files/files.h"
#include "files/level_files.h"
#include "files/level_source.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TRASH ".loopwright-trash/"

static studio_answer refuse(studio_answer answer, const char *reason, lw_error *error) {
    lw_fail(error, LW_E_FILE, "%s", reason);
    return answer;
}

/* JSON and CSV that no mapping makes levels of are none of the studio's business. */
static bool is_other_data(const studio_folder *folder, const char *path) {
    lw_format format = cli_format_of(path);
    if ((format != LW_FORMAT_JSON && format != LW_FORMAT_CSV) || studio_is_absent(path)) {
        return false;
    }
    cli_paths levels = {0};
    bool is_other =
        cli_add_levels_in(folder->app, path, true, &levels, NULL) == LW_OK && !levels.count;
    cli_paths_release(&levels);
    return is_other;
}

/* Only a name that is the file itself: moving it through another would take more than was asked. */
static studio_answer locate(const studio_folder *folder, const char *name, char path[PATH_MAX],
                            lw_error *error) {
    char *real = studio_locate(folder, name, error);
    if (!real) {
        return STUDIO_FORBIDDEN;
    }
    bool is_itself = strcmp(real + strlen(folder->root), name) == 0;
    snprintf(path, PATH_MAX, "%s", real);
    free(real);
    if (is_other_data(folder, path)) {
        return refuse(STUDIO_FORBIDDEN, "it is not a level", error);
    }
    return is_itself ? STUDIO_DONE
                     : refuse(STUDIO_FAILED, "it is a link, or one level of a larger file", error);
}

static studio_answer locate_in_trash(const studio_folder *folder, const char *trashed,
                                     char path[PATH_MAX], lw_error *error) {
    bool fair = !strchr(trashed, '/') && studio_is_editable(trashed) &&
                snprintf(path, PATH_MAX, "%s" TRASH "%s", folder->root, trashed) < PATH_MAX &&
                cli_is_inside(folder->root, path);
    return fair ? STUDIO_DONE : refuse(STUDIO_FORBIDDEN, "the trash cannot hold it", error);
}

static studio_answer move_file(const char *from, char *to, lw_error *error) {
    if (studio_is_absent(from)) {
        return refuse(STUDIO_ABSENT, "the file is no longer there", error);
    }
    if (!studio_is_absent(to)) {
        return refuse(STUDIO_CHANGED, "another file has that name", error);
    }
    if (studio_make_room(to, error) != LW_OK) {
        return STUDIO_FAILED;
    }
    if (rename(from, to) != 0) {
        lw_fail(error, LW_E_FILE, "cannot move it: %s", strerror(errno));
        return STUDIO_FAILED;
    }
    return STUDIO_DONE;
}

static bool reads_as(const studio_folder *folder, const char *path, const lw_buffer *expected) {
    lw_buffer text = {0};
    bool same = studio_read_text(folder, path, "", &text, NULL, NULL) == LW_OK &&
                strcmp(text.text, expected->text) == 0;
    lw_buffer_release(&text);
    return same;
}

static studio_answer move_intact(const studio_folder *folder, char *from, char *to,
                                 lw_error *error) {
    if (!cli_has_extension(to, strrchr(from, '.'))) {
        return refuse(STUDIO_FAILED, "a file keeps its extension", error);
    }
    lw_buffer before = {0};
    bool was_readable = studio_read_text(folder, from, "", &before, NULL, NULL) == LW_OK;
    studio_answer answer = move_file(from, to, error);
    if (answer == STUDIO_DONE && was_readable && !reads_as(folder, to, &before)) {
        refuse(answer, "there it would be parted from its mapping or its tileset", error);
        move_file(to, from, error);
        answer = STUDIO_FAILED;
    }
    lw_buffer_release(&before);
    return answer;
}

studio_answer studio_move(const studio_folder *folder, const char *name, const char *to,
                          lw_error *error) {
    char source[PATH_MAX];
    char target[PATH_MAX];
    studio_answer answer = locate(folder, name, source, error);
    if (answer == STUDIO_DONE) {
        answer = locate(folder, to, target, error);
    }
    return answer == STUDIO_DONE ? move_intact(folder, source, target, error) : answer;
}

studio_answer studio_trash(const studio_folder *folder, const char *name, lw_json *reply,
                           lw_error *error) {
    char source[PATH_MAX];
    char target[PATH_MAX];
    char trashed[PATH_MAX];
    studio_answer answer = locate(folder, name, source, error);
    for (unsigned number = 1; answer == STUDIO_DONE; number++) {
        snprintf(trashed, sizeof trashed, "%u-%.255s", number, strrchr(source, '/') + 1);
        answer = locate_in_trash(folder, trashed, target, error);
        if (answer == STUDIO_DONE && access(target, F_OK) != 0) {
            lw_json_string(reply, "trashed", trashed);
            return move_file(source, target, error);
        }
    }
    return answer;
}

studio_answer studio_restore(const studio_folder *folder, const char *name, const char *trashed,
                             lw_error *error) {
    char source[PATH_MAX];
    char target[PATH_MAX];
    studio_answer answer = locate_in_trash(folder, trashed, source, error);
    if (answer == STUDIO_DONE) {
        answer = locate(folder, name, target, error);
    }
    return answer == STUDIO_DONE ? move_file(source, target, error) : answer;
}

#include "files/files.h"

#include "base/memory.h"
#include "files/read_history.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

lw_status cli_fail_file(lw_error *error, const char *verb) {
    return lw_fail(error, LW_E_FILE, "cannot %s it: %s", verb, strerror(errno));
}

lw_status cli_read_file(const char *path, size_t limit, lw_buffer *contents, lw_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        return cli_fail_file(error, "read");
    }
    char block[1 << 16];
    size_t total = 0;
    lw_buffer_text(contents, "");
    for (size_t size;
         total <= limit && !contents->failed && (size = fread(block, 1, sizeof block, file)) > 0;) {
        lw_buffer_add(contents, block, size);
        total += size;
    }
    lw_status status = ferror(file) ? cli_fail_file(error, "read") : LW_OK;
    if (file != stdin) {
        fclose(file);
    }
    if (total > limit) {
        return lw_fail(error, LW_E_TOO_LARGE, "the file is too large; the most is %g MiB",
                       (double)limit / (1 << 20));
    }
    LW_TRY(contents->failed ? lw_fail_memory(error) : status);
    return cli_note_read(path, contents->text + contents->size - total, total)
               ? LW_OK
               : lw_fail_memory(error);
}

bool cli_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

lw_status cli_make_folder(const char *path, lw_error *error) {
    char part[PATH_MAX];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] == '/' || !path[end]) {
            snprintf(part, sizeof part, "%.*s", (int)end, path);
            if (!cli_is_folder(part) && mkdir(part, 0777) != 0 && !cli_is_folder(part)) {
                return cli_fail_file(error, "create");
            }
        }
    }
    return LW_OK;
}

bool cli_has_extension(const char *path, const char *extension) {
    size_t size = strlen(path);
    return size >= strlen(extension) && strcasecmp(path + size - strlen(extension), extension) == 0;
}

bool cli_paths_add(cli_paths *paths, const char *path) {
    char *copy = LW_RESERVE(paths->items, paths->capacity, paths->count + 1) ? strdup(path) : NULL;
    if (copy) {
        paths->items[paths->count++] = copy;
    }
    return copy != NULL;
}

void cli_paths_release(cli_paths *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        free(paths->items[i]);
    }
    free(paths->items);
    *paths = (cli_paths){0};
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* `type` is what the listing says, which usually spares a look at the file. */
static lw_status visit(const char *path, int type, bool (*wanted)(const char *path),
                       cli_paths *paths, lw_error *error) {
    struct stat facts;
    if (type == DT_DIR ||
        (type == DT_UNKNOWN && lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode))) {
        return cli_walk_folder(path, wanted, paths, error);
    }
    bool is_special = type != DT_REG && stat(path, &facts) == 0 && !S_ISREG(facts.st_mode);
    return is_special || !wanted(path) || cli_paths_add(paths, path) ? LW_OK
                                                                     : lw_fail_memory(error);
}

lw_status cli_walk_folder(const char *folder, bool (*wanted)(const char *path), cli_paths *paths,
                          lw_error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, versionsort);
    if (count < 0) {
        return lw_fail(error, LW_E_FILE, "cannot list %s: %s", folder, strerror(errno));
    }
    lw_status status = LW_OK;
    for (int i = 0; i < count; i++) {
        lw_buffer path = {0};
        lw_buffer_format(&path, "%s%s%s", folder, cli_has_extension(folder, "/") ? "" : "/",
                         entries[i]->d_name);
        if (status == LW_OK) {
            status = path.failed ? lw_fail_memory(error)
                                 : visit(path.text, entries[i]->d_type, wanted, paths, error);
        }
        lw_buffer_release(&path);
        free(entries[i]);
    }
    free(entries);
    return status;
}

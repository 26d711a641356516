/* A file is written under no name, or a hidden one, and then renamed into place. */
#include "base/memory.h"
#include "files/files.h"
#include "files/read_history.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define HIDDEN_PREFIX ".loopwright-"

typedef struct temporary {
    char folder[PATH_MAX]; /* ends in '/' */
    char path[PATH_MAX];   /* "" while it has no name */
    int file;              /* locked for as long as its writer lives */
} temporary;

/* PREFIX, a process's number, '-' and a count. */
static bool is_temporary(const char *name) {
    int end = 0;
    return sscanf(name, HIDDEN_PREFIX "%*[0-9]-%*[0-9]%n", &end) == 0 && end && !name[end];
}

/* Deletes what killed writes have left in a folder. A run of writes to one looks only once. */
static void sweep(const char *folder) {
    static _Thread_local char swept[PATH_MAX];
    DIR *listing = strcmp(swept, folder) != 0 ? opendir(folder) : NULL;
    if (!listing) {
        return;
    }
    snprintf(swept, sizeof swept, "%s", folder);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        int file = is_temporary(entry->d_name)
                       ? openat(dirfd(listing), entry->d_name,
                                O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
                       : -1;
        if (file >= 0) {
            if (flock(file, LOCK_EX | LOCK_NB) == 0) {
                unlinkat(dirfd(listing), entry->d_name, 0);
            }
            close(file);
        }
    }
    closedir(listing);
}

/* Names the open file or, if there is none, creates one. */
static bool give_name(temporary *self) {
    char open_file[32];
    snprintf(open_file, sizeof open_file, "/proc/self/fd/%d", self->file);
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(self->path, PATH_MAX, "%s" HIDDEN_PREFIX "%ld-%u", self->folder,
                     (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        if (self->file >= 0
                ? linkat(AT_FDCWD, open_file, AT_FDCWD, self->path, AT_SYMLINK_FOLLOW) == 0
                : (self->file = open(self->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) >=
                      0) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    *self->path = 0;
    return false;
}

/* A file with no name vanishes if its writer is killed, but not every file system has them. */
static bool create_beside(const char *path, temporary *self) {
    const char *slash = strrchr(path, '/');
    snprintf(self->folder, PATH_MAX, "%.*s/", slash ? (int)(slash - path) : 1, slash ? path : ".");
    sweep(self->folder);
    self->file = access("/proc/self/fd", F_OK) == 0
                     ? open(self->folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                     : -1;
    if (self->file < 0 && !give_name(self)) {
        return false;
    }
    flock(self->file, LOCK_EX);
    return true;
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes += LW_MAX(written, 0);
        size -= (size_t)LW_MAX(written, 0);
    }
    return true;
}

/* `target` is where `path` leads. */
static lw_status replace_file(const char *path, const char *target, const void *bytes, size_t size,
                              const struct stat *old, lw_error *error) {
    temporary made = {0};
    if (!create_beside(target, &made)) {
        return cli_fail_file(error, "write");
    }
    bool is_whole = (!old || fchmod(made.file, old->st_mode & 0777) == 0) &&
                    write_all(made.file, bytes, size) && fsync(made.file) == 0;
    lw_status status = LW_OK;
    if (is_whole && cli_has_changed(path)) {
        status = lw_fail(error, LW_E_FILE,
                         "it has changed since it was read, so nothing was written; run the "
                         "command again");
    } else if (!is_whole || (!*made.path && !give_name(&made)) || rename(made.path, target) != 0) {
        status = cli_fail_file(error, "write");
    }
    if (status == LW_OK) {
        cli_note_written(path);
    } else if (*made.path) {
        unlink(made.path);
    }
    close(made.file);
    return status;
}

lw_status cli_write_file(const char *path, const void *bytes, size_t size, bool overwrite,
                         lw_error *error) {
    if (strcmp(path, "-") == 0) {
        return fwrite(bytes, 1, size, stdout) == size ? LW_OK : cli_fail_file(error, "write");
    }
    struct stat old;
    char target[PATH_MAX];
    if (stat(path, &old) != 0) {
        return replace_file(path, path, bytes, size, NULL, error);
    }
    if (!S_ISREG(old.st_mode)) {
        return lw_fail(error, LW_E_FILE, "cannot write it: it is not a plain file");
    }
    if (!overwrite) {
        return lw_fail(error, LW_E_FILE, "it already exists; add --force to replace it");
    }
    if (!realpath(path, target) || access(target, W_OK) != 0) {
        return cli_fail_file(error, "write");
    }
    return replace_file(path, target, bytes, size, &old, error);
}

/* The system calls that the program's file code makes, put as questions to the page, which answers
 * them in src/studio/folders. Each __wrap_NAME is linked in place of NAME. There are no links. */
#include "ask.h"
#include "base/memory.h"
#include "files/files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* As a system call: 0, or -1 with errno. */
static int ask(const char *question, const char *path, lw_span given, lw_buffer *answer) {
    int failure = web_ask(question, path, given, answer);
    errno = failure ? failure : errno;
    return failure ? -1 : 0;
}

static lw_span next_word(lw_span *rest) {
    lw_span word = {"", 0};
    web_next_word(rest, &word);
    return word;
}

/* The answer's words: whether it is a folder, its size, its time in milliseconds, and its path. */
static int look_up(const char *path, struct stat *facts, char real[PATH_MAX]) {
    lw_buffer answer = {0};
    if (ask("stat", path, (lw_span){0}, &answer) != 0) {
        return -1;
    }
    lw_span rest = {answer.text, answer.size};
    *facts = (struct stat){.st_mode = *next_word(&rest).at == '1' ? S_IFDIR : S_IFREG};
    facts->st_size = strtoll(next_word(&rest).at, NULL, 10);
    int64_t changed = strtoll(next_word(&rest).at, NULL, 10);
    facts->st_ctim = (struct timespec){changed / 1000, (long)(changed % 1000) * 1000000};
    snprintf(real, PATH_MAX, "%s", next_word(&rest).at);
    lw_buffer_release(&answer);
    return 0;
}

int __wrap_stat(const char *path, struct stat *facts) {
    char real[PATH_MAX];
    return look_up(path, facts, real);
}

int __wrap_lstat(const char *path, struct stat *facts) {
    return __wrap_stat(path, facts);
}

int __wrap_access(const char *path, int mode) {
    return __wrap_stat(path, &(struct stat){0});
}

char *__wrap_realpath(const char *path, char *real) {
    char found[PATH_MAX];
    if (look_up(path, &(struct stat){0}, found) != 0) {
        return NULL;
    }
    return real ? memcpy(real, found, strlen(found) + 1) : strdup(found);
}

/* Only for reading. */
FILE *__wrap_fopen(const char *path, const char *mode) {
    lw_buffer bytes = {0};
    if (ask("read", path, (lw_span){0}, &bytes) != 0) {
        return NULL;
    }
    FILE *file = fmemopen(NULL, bytes.size + 1, "w+");
    if (file) {
        fwrite(bytes.text, 1, bytes.size, file);
        rewind(file);
    }
    lw_buffer_release(&bytes);
    return file;
}

typedef int entry_order(const struct dirent **a, const struct dirent **b);

/* The answer has two words for each entry: whether it is a folder, and its name. */
int __wrap_scandir(const char *path, struct dirent ***entries,
                   int (*is_wanted)(const struct dirent *), entry_order *compare) {
    lw_buffer answer = {0};
    if (ask("list", path, (lw_span){0}, &answer) != 0) {
        return -1;
    }
    struct dirent **found = NULL;
    size_t count = 0, capacity = 0;
    bool fits = true;
    for (lw_span rest = {answer.text, answer.size}; fits && rest.size;) {
        bool is_folder = *next_word(&rest).at == '1';
        lw_span name = next_word(&rest);
        struct dirent *entry = calloc(1, sizeof *entry + name.size + 1);
        fits = entry && LW_RESERVE(found, capacity, count + 1);
        if (fits) {
            entry->d_type = is_folder ? DT_DIR : DT_REG;
            memcpy(entry->d_name, name.at, name.size);
        }
        if (fits && is_wanted(entry)) {
            found[count++] = entry;
        } else {
            free(entry);
        }
    }
    lw_buffer_release(&answer);
    if (!fits) {
        while (count) {
            free(found[--count]);
        }
        free(found);
        errno = ENOMEM;
        return -1;
    }
    if (count) {
        qsort(found, count, sizeof(struct dirent *), (int (*)(const void *, const void *))compare);
    }
    *entries = found;
    return (int)count;
}

int __wrap_mkdir(const char *path, mode_t mode) {
    return ask("mkdir", path, (lw_span){0}, NULL);
}

int __wrap_rename(const char *from, const char *to) {
    return ask("move", from, lw_span_of(to), NULL);
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* In place of files/atomic_write.c: the browser has its own means of writing all or nothing. */
lw_status cli_write_file(const char *path, const void *bytes, size_t size, bool overwrite,
                         lw_error *error) {
    if (ask(overwrite ? "replace" : "create", path, (lw_span){bytes, size}, NULL) == 0) {
        return LW_OK;
    }
    return errno == ESTALE ? lw_fail(error, LW_E_FILE, "it has changed since it was read")
                           : cli_fail_file(error, "write");
}

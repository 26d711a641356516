#include "files/read_history.h"

#include "base/hash.h"
#include "base/memory.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct reading {
    char *path; /* the real one */
    size_t size;
    uint64_t hash;
} reading;

/* The process's, since reads and writes are made far from the app. */
static struct {
    pthread_mutex_t lock;
    bool is_kept;
    reading *items;
    size_t count, capacity;
} history = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* In pieces, so that comparing a large file takes no more memory. */
enum { PIECE = 1 << 16 };

static uint64_t hash_on(uint64_t hash, const void *bytes, size_t size) {
    return lw_hash((uint64_t[]){hash, lw_hash(bytes, size)}, 2 * sizeof hash);
}

void cli_history_begin(void) {
    history.is_kept = true;
}

void cli_history_end(void) {
    for (size_t i = 0; i < history.count; i++) {
        free(history.items[i].path);
    }
    free(history.items);
    history.items = NULL;
    history.count = history.capacity = 0;
    history.is_kept = false;
}

bool cli_note_read(const char *path, const void *bytes, size_t size) {
    reading read = {.size = size};
    if (!history.is_kept || strcmp(path, "-") == 0 || !(read.path = realpath(path, NULL))) {
        return true;
    }
    for (size_t at = 0; at < size; at += PIECE) {
        read.hash = hash_on(read.hash, (const char *)bytes + at, LW_MIN(size - at, (size_t)PIECE));
    }
    pthread_mutex_lock(&history.lock);
    bool fits = LW_RESERVE(history.items, history.capacity, history.count + 1);
    if (fits) {
        history.items[history.count++] = read;
    } else {
        free(read.path);
    }
    pthread_mutex_unlock(&history.lock);
    return fits;
}

/* Where a path leads or, if the file is gone, where it would be. */
static void resolve(const char *path, char real[PATH_MAX]) {
    if (realpath(path, real)) {
        return;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    size_t size = realpath(folder, real) ? strlen(real) : 0;
    snprintf(real + size, PATH_MAX - size, "%s%s", size > 1 ? "/" : "", name);
}

static bool still_holds(const char *path, const reading *read) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    char piece[PIECE];
    reading now = {0};
    while (now.size <= read->size && !feof(file) && !ferror(file)) {
        size_t size = fread(piece, 1, sizeof piece, file);
        now.hash = size ? hash_on(now.hash, piece, size) : now.hash;
        now.size += size;
    }
    fclose(file);
    return now.size == read->size && now.hash == read->hash;
}

bool cli_has_changed(const char *path) {
    char real[PATH_MAX];
    resolve(path, real);
    pthread_mutex_lock(&history.lock);
    size_t first = 0;
    while (first < history.count && strcmp(history.items[first].path, real) != 0) {
        first++;
    }
    bool has_changed = first < history.count && !still_holds(path, &history.items[first]);
    pthread_mutex_unlock(&history.lock);
    return has_changed;
}

void cli_note_written(const char *path) {
    char real[PATH_MAX];
    resolve(path, real);
    pthread_mutex_lock(&history.lock);
    for (reading *read = history.items; read && read < history.items + history.count; read++) {
        if (strcmp(read->path, real) == 0) {
            *read->path = 0;
        }
    }
    pthread_mutex_unlock(&history.lock);
}

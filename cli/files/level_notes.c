#include "files/level_notes.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A note that was printed (line -1), a mapping's rule, or the mapping itself (line 0). */
typedef struct tally {
    char *path, *text;
    int line;
    size_t count;
} tally;

static struct {
    tally *items;
    size_t count, capacity;
} seen;

static tally *find(const char *path, const char *text, int line) {
    for (size_t i = 0; i < seen.count; i++) {
        tally *known = &seen.items[i];
        if (known->line == line && strcmp(known->path, path) == 0 &&
            strcmp(known->text, text) == 0) {
            return known;
        }
    }
    return NULL;
}

static void print(const char *path, int line, const char *text) {
    char whole[2048];
    char place[16];
    snprintf(place, sizeof place, ":%d", line);
    snprintf(whole, sizeof whole, "%.1000s%s: note: %s", path, line > 0 ? place : "", text);
    lw_make_printable(whole);
    fprintf(stderr, "%s%s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", whole);
}

static void finish(void) {
    fflush(stdout);
    for (size_t i = 0; i < seen.count; i++) {
        const tally *rule = &seen.items[i];
        const tally *mapping = rule->line > 0 ? find(rule->path, "", 0) : NULL;
        if (mapping && rule->count == mapping->count) {
            char text[200];
            snprintf(text, sizeof text, "the rule for '%.100s' matched nothing in what was read",
                     rule->text);
            print(rule->path, rule->line, text);
        }
    }
    for (size_t i = 0; i < seen.count; i++) {
        free(seen.items[i].path);
        free(seen.items[i].text);
    }
    free(seen.items);
}

/* Returns whether it is the first time. The stream's lock guards the list too. */
static bool count(const char *path, const char *text, int line) {
    flockfile(stderr);
    tally *known = find(path, text, line);
    tally added = {known ? NULL : strdup(path), known ? NULL : strdup(text), line, 1};
    if (known) {
        known->count++;
    } else if (added.path && added.text && LW_RESERVE(seen.items, seen.capacity, seen.count + 1)) {
        if (!seen.count) {
            atexit(finish);
        }
        seen.items[seen.count++] = added;
    } else {
        free(added.path);
        free(added.text);
    }
    funlockfile(stderr);
    return !known;
}

void cli_note(const char *path, const char *text) {
    if (count(path, text, -1)) {
        print(path, 0, text);
    }
}

void cli_note_unmatched_rule(const char *mapping, const char *name, int line) {
    count(mapping, name ? name : "", line);
}

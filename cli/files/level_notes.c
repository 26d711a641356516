#include "files/level_notes.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct note {
    char *path, *text;
    int line;
} note;

/* The lock of standard error guards it. */
static struct {
    note *items;
    size_t count, capacity;
    size_t reported; /* in JSON */
} said;

static void print(const char *path, int line, const char *text) {
    char whole[2048];
    char place[16];
    snprintf(place, sizeof place, ":%d", line);
    snprintf(whole, sizeof whole, "%.1000s%s: note: %s", path, line ? place : "", text);
    lw_make_printable(whole);
    fprintf(stderr, "%s%s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", whole);
}

void cli_note(const char *path, int line, const char *text) {
    flockfile(stderr);
    bool is_new = true;
    for (size_t i = 0; is_new && i < said.count; i++) {
        const note *known = &said.items[i];
        is_new =
            known->line != line || strcmp(known->path, path) != 0 || strcmp(known->text, text) != 0;
    }
    if (is_new) {
        print(path, line, text);
    }
    if (is_new && LW_RESERVE(said.items, said.capacity, said.count + 1)) {
        note added = {strdup(path), strdup(text), line};
        if (added.path && added.text) {
            said.items[said.count++] = added;
        } else {
            free(added.path);
            free(added.text);
        }
    }
    funlockfile(stderr);
}

char *cli_add_notes(char *object) {
    flockfile(stderr);
    if (said.reported < said.count && *object == '{') {
        size_t open = (size_t)(strrchr(object, '}') - object);
        lw_json json = {.needs_comma = open > 1};
        lw_buffer_add(&json.out, object, open);
        lw_json_array(&json, "notes");
        for (; said.reported < said.count; said.reported++) {
            const note *next = &said.items[said.reported];
            lw_json_object(&json, NULL);
            lw_json_string(&json, "file", next->path);
            lw_json_int_or_null(&json, "line", next->line ? next->line : -1);
            lw_json_string(&json, "message", next->text);
            lw_json_end_object(&json);
        }
        lw_json_end_array(&json);
        lw_json_end_object(&json);
        free(object);
        object = lw_buffer_take(&json.out);
    }
    funlockfile(stderr);
    return object;
}

void cli_notes_end(void) {
    while (said.count) {
        free(said.items[--said.count].path);
        free(said.items[said.count].text);
    }
    free(said.items);
    memset(&said, 0, sizeof said);
}

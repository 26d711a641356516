#include "files/unmatched_rules.h"

#include "files/level_files.h"
#include "files/level_source.h"
#include "files/rule_tally.h"

#include "base/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A note must not make a command slow, so only so much is read for its sake. A level also costs the
 * files that it refers to. */
enum { MOST_BYTES = 16 << 20, BYTES_FOR_A_LEVEL = 64 << 10 };

typedef struct search {
    const cli_app *app;
    const char *mapping;
    size_t spent;
} search;

static bool goes_on(const search *self) {
    return self->spent < MOST_BYTES && cli_has_unmatched_rule(self->mapping);
}

static void read_quietly(search *self, const char *path) {
    cli_source file;
    lw_draft *draft = NULL;
    if (cli_source_open(&file, self->app, path, true, NULL) == LW_OK &&
        cli_source_find_mapping(&file, NULL) == LW_OK &&
        strcmp(file.mapping_path, self->mapping) == 0) {
        file.source.files.note = NULL;
        lw_format_read(file.format, &file.source, &draft, NULL);
    }
    self->spent += file.bytes.size + BYTES_FOR_A_LEVEL;
    lw_draft_destroy(draft);
    cli_source_close(&file);
}

static void try_file(search *self, const char *path) {
    struct stat status;
    cli_paths levels = {0};
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size < MOST_BYTES &&
        (!self->app->fence || cli_is_inside(self->app->fence, path))) {
        cli_add_levels_in(self->app, path, false, &levels, NULL);
    }
    for (size_t i = 0; i < levels.count && goes_on(self); i++) {
        read_quietly(self, levels.items[i]);
    }
    cli_paths_release(&levels);
}

static void try_files_beside(const void *app, const char *mapping, const char *level) {
    search self = {app, mapping, 0};
    char path[PATH_MAX];
    int folder = (int)(lw_file_name(level) - level);
    snprintf(path, sizeof path, "%.*s", folder, level);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        snprintf(path, sizeof path, "%.*s%s", folder, level, entries[i]->d_name);
        if (lw_format_of(path) == lw_format_of(level) && goes_on(&self)) {
            try_file(&self, path);
        }
        free(entries[i]);
    }
    free((void *)entries);
}

void cli_note_unmatched_rules(const cli_app *app) {
    cli_settle_tally(try_files_beside, app);
}

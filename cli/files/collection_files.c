#include "files/collection_files.h"

#include "base/text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *cli_level_number_in(const char *path) {
    const char *mark = strrchr(path, '#');
    bool is_number = mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")];
    return is_number && access(path, F_OK) != 0 ? mark : NULL;
}

static void file_of(const char *path, char file[PATH_MAX]) {
    const char *mark = cli_level_number_in(path);
    snprintf(file, PATH_MAX, "%.*s", (int)(mark ? (size_t)(mark - path) : strlen(path)), path);
}

lw_status cli_collection_open(cli_collection *file, const lw_registry *registry, const char *path,
                              lw_error *error) {
    char name[PATH_MAX];
    file_of(path, name);
    const char *mark = cli_level_number_in(path);
    int64_t number = 0;
    if (mark && !lw_span_number(lw_span_of(mark + 1), 1, INT32_MAX, &number)) {
        return lw_fail(error, LW_E_BAD_VALUE, "levels are numbered from 1");
    }
    LW_TRY(cli_read_file(name, LW_MAX_PACK_TEXT, &file->bytes, error));
    file->level = (int)number - 1;
    file->collection = lw_collection_of(registry, name, file->bytes.text, file->bytes.size);
    return LW_OK;
}

lw_status cli_collection_read(const cli_collection *file, lw_draft **draft, lw_error *error) {
    int count = 0;
    lw_status status = lw_collection_read(&file->collection, file->level < 0 ? 0 : file->level,
                                          draft, &count, error);
    if (file->level >= 0 || count < 2) {
        return status;
    }
    lw_draft_destroy(*draft);
    *draft = NULL;
    return lw_fail(error, LW_E_MISSING, "it holds %d levels; name one, as with --level 1", count);
}

/* Opens a whole collection, or answers LW_NO. What cannot be read is left for its reader to report.
 */
static lw_status open_whole(cli_collection *file, const lw_registry *registry, const char *path) {
    bool is_one = strcmp(path, "-") != 0 && !cli_is_folder(path) &&
                  cli_collection_open(file, registry, path, NULL) == LW_OK &&
                  file->collection.format != LW_NO_COLLECTION;
    return is_one ? LW_OK : LW_NO;
}

bool cli_is_collection_file(const char *path) {
    cli_collection file = {0};
    bool is_one = cli_has_extension(path, ".xsb") || cli_has_extension(path, ".sok") ||
                  (cli_has_extension(path, ".txt") && open_whole(&file, NULL, path) == LW_OK);
    lw_buffer_release(&file.bytes);
    return is_one;
}

static int count_levels(const cli_collection *file) {
    lw_draft *none;
    int count = 0;
    lw_collection_read(&file->collection, -1, &none, &count, NULL);
    return count;
}

int cli_count_collection_levels(const lw_registry *registry, const char *path) {
    cli_collection file = {0};
    bool is_whole = !cli_level_number_in(path) && open_whole(&file, registry, path) == LW_OK;
    int count = is_whole ? count_levels(&file) : 0;
    lw_buffer_release(&file.bytes);
    return count;
}

lw_status cli_add_collection_levels(const lw_registry *registry, const char *path, cli_paths *paths,
                                    lw_error *error) {
    int count = cli_count_collection_levels(registry, path);
    for (int number = 1; count > 1 && number <= count; number++) {
        char level[PATH_MAX];
        snprintf(level, sizeof level, "%s#%d", path, number);
        if (!cli_paths_add(paths, level)) {
            return lw_fail_memory(error);
        }
    }
    return count > 1 ? LW_OK : LW_NO;
}

lw_status cli_read_collection_pack(const lw_registry *registry, const char *path, lw_pack **pack,
                                   lw_error *error) {
    cli_collection file = {0};
    lw_status status = cli_level_number_in(path) ? LW_NO : open_whole(&file, registry, path);
    status = status == LW_OK ? lw_collection_pack(&file.collection, pack, error) : status;
    lw_buffer_release(&file.bytes);
    return status;
}

lw_status cli_save_into_collection(const lw_registry *registry, const char *path,
                                   const lw_draft *draft, bool overwrite, lw_error *error) {
    char name[PATH_MAX];
    file_of(path, name);
    cli_collection file = {.collection = lw_collection_of(registry, name, "", 0), .level = -1};
    lw_status status = LW_OK;
    if (cli_level_number_in(path) || (overwrite && access(name, F_OK) == 0)) {
        status = cli_collection_open(&file, registry, path, error);
    }
    if (status == LW_OK && file.collection.format == LW_NO_COLLECTION) {
        status = file.level < 0 ? LW_NO : lw_fail(error, LW_E_BAD_VALUE, "it holds only one level");
    }
    char *text = NULL;
    if (status == LW_OK) {
        int level = file.level >= 0 ? file.level : count_levels(&file) == 1 ? 0 : LW_PACK_END;
        status = lw_collection_save(&file.collection, level, draft, &text, error);
    }
    status = status == LW_OK ? cli_write_file(name, text, strlen(text), overwrite, error) : status;
    lw_free(text);
    lw_buffer_release(&file.bytes);
    return status;
}

bool cli_names_collection(const char *path) {
    return cli_has_extension(path, ".txt") || cli_has_extension(path, ".xsb") ||
           cli_has_extension(path, ".sok");
}

bool cli_is_of_a_game(const lw_draft *draft) {
    return lw_registry_ruleset(lw_draft_registry(draft))->write;
}

lw_status cli_collection_begin(cli_collection *file, const lw_registry *registry, const char *path,
                               lw_error *error) {
    file->collection = lw_collection_of(registry, path, "", 0);
    if (strcmp(path, "-") == 0 || access(path, F_OK) != 0) {
        return LW_OK;
    }
    LW_TRY(cli_collection_open(file, registry, path, error));
    return file->collection.format != LW_NO_COLLECTION
               ? LW_OK
               : lw_fail(error, LW_E_FILE,
                         "it is neither a PuzzleScript game nor a Sokoban collection, so nothing "
                         "was added to it");
}

lw_status cli_collection_add(cli_collection *file, const lw_draft *draft, lw_error *error) {
    lw_collection *collection = &file->collection;
    char *text = NULL;
    if (collection->format == LW_NO_COLLECTION && cli_is_of_a_game(draft)) {
        collection->format = LW_PUZZLESCRIPT;
        text = lw_draft_write(draft);
    } else {
        collection->format = collection->format ? collection->format : LW_SOKOBAN;
        LW_TRY(lw_collection_save(collection, LW_PACK_END, draft, &text, error));
    }
    file->bytes.size = 0;
    lw_buffer_text(&file->bytes, text ? text : "");
    bool fine = text && !file->bytes.failed;
    lw_free(text);
    collection->text = file->bytes.text;
    collection->size = file->bytes.size;
    return fine ? LW_OK : lw_fail_memory(error);
}

#include "server/listing.h"

#include "base/hash.h"
#include "files/level_files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct studio_listed {
    uint64_t stamp;
    bool allowed;
    cli_paths levels;
} studio_listed;

void studio_listing_release(studio_listing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        cli_paths_release(&listing->files[i].levels);
    }
    free(listing->files);
}

static uint64_t stamp_of(const char *path) {
    struct stat file = {0};
    stat(path, &file);
    const uint64_t facts[] = {lw_hash(path, strlen(path)), file.st_ino, (uint64_t)file.st_size,
                              (uint64_t)file.st_ctim.tv_sec, (uint64_t)file.st_ctim.tv_nsec};
    return lw_hash(facts, sizeof facts);
}

static int by_stamp(const void *a, const void *b) {
    uint64_t first = ((const studio_listed *)a)->stamp;
    uint64_t second = ((const studio_listed *)b)->stamp;
    return (first > second) - (first < second);
}

/* Takes over what was known of an unchanged file, or else looks into it. */
static lw_status learn(const studio_folder *folder, studio_listing *known, const char *path,
                       studio_listed *file, lw_error *error) {
    file->stamp = stamp_of(path);
    studio_listed *old =
        known->count ? bsearch(file, known->files, known->count, sizeof *file, by_stamp) : NULL;
    if (old) {
        *file = *old;
        old->levels = (cli_paths){0};
        return LW_OK;
    }
    char *real = studio_locate(folder, path + strlen(folder->root), NULL);
    file->allowed = real != NULL;
    free(real);
    if (!file->allowed || studio_is_mapping(path)) {
        return LW_OK;
    }
    if (studio_is_collection(path) || studio_is_asset(path)) {
        return cli_paths_add(&file->levels, path) ? LW_OK : lw_fail_memory(error);
    }
    return cli_add_levels_in(folder->app, path, true, &file->levels, error);
}

/* A level that is read through a mapping may change when any mapping does. */
static void write_file(const studio_folder *folder, const studio_listed *file, uint64_t mappings,
                       lw_json *reply) {
    char stamp[17];
    snprintf(stamp, sizeof stamp, "%016" PRIx64, file->stamp + mappings);
    for (size_t i = 0; i < file->levels.count; i++) {
        lw_json_object(reply, NULL);
        lw_json_string(reply, "name", file->levels.items[i] + strlen(folder->root));
        lw_json_string(reply, "stamp", stamp);
        lw_json_end_object(reply);
    }
}

/* The files that gave no level: the mappings, or else those that might with the right one. */
static void write_others(const studio_folder *folder, const cli_paths *paths,
                         const studio_listing *listing, bool mappings, lw_json *reply) {
    lw_json_array(reply, mappings ? "mappings" : "unread");
    for (size_t i = 0; i < listing->count; i++) {
        const studio_listed *file = &listing->files[i];
        if (file->allowed && !file->levels.count &&
            studio_is_mapping(paths->items[i]) == mappings) {
            lw_json_string(reply, NULL, paths->items[i] + strlen(folder->root));
        }
    }
    lw_json_end_array(reply);
}

static bool lies_with_a_pack(const char *asset, const cli_paths *packs) {
    for (size_t i = 0; i < packs->count; i++) {
        const char *pack = packs->items[i];
        if (strncmp(asset, pack, (size_t)(strrchr(pack, '/') + 1 - pack)) == 0) {
            return true;
        }
    }
    return false;
}

/* A game's project has thousands of pictures and sounds that no pack could name. */
static lw_status drop_other_assets(cli_paths *paths, lw_error *error) {
    cli_paths packs = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < paths->count; i++) {
        fits =
            !cli_has_extension(paths->items[i], ".pack") || cli_paths_add(&packs, paths->items[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++) {
        if (studio_is_asset(paths->items[i]) && !lies_with_a_pack(paths->items[i], &packs)) {
            free(paths->items[i]);
        } else {
            paths->items[kept++] = paths->items[i];
        }
    }
    paths->count = kept;
    cli_paths_release(&packs);
    return fits ? LW_OK : lw_fail_memory(error);
}

static lw_status list_paths(const studio_folder *folder, const cli_paths *paths,
                            studio_listing *known, studio_listing *fresh, lw_error *error) {
    fresh->files = calloc(paths->count + 1, sizeof *fresh->files);
    if (!fresh->files) {
        return lw_fail_memory(error);
    }
    for (size_t i = 0; i < paths->count; i++) {
        fresh->mappings += studio_is_mapping(paths->items[i]) ? stamp_of(paths->items[i]) : 0;
    }
    studio_listing nothing = {0};
    for (size_t i = 0; i < paths->count; i++) {
        LW_TRY(learn(folder, fresh->mappings == known->mappings ? known : &nothing, paths->items[i],
                     &fresh->files[fresh->count++], error));
    }
    return LW_OK;
}

studio_answer studio_list(const studio_folder *folder, studio_listing *listing, lw_json *reply,
                          lw_error *error) {
    cli_paths paths = {0};
    studio_listing fresh = {0};
    lw_status status = cli_walk_folder(folder->root, studio_is_editable, &paths, error);
    status = status == LW_OK ? drop_other_assets(&paths, error) : status;
    if (status == LW_OK) {
        status = list_paths(folder, &paths, listing, &fresh, error);
    }
    if (status == LW_OK) {
        write_others(folder, &paths, &fresh, true, reply);
        write_others(folder, &paths, &fresh, false, reply);
    }
    cli_paths_release(&paths);
    studio_listing_release(listing);
    *listing = (studio_listing){0};
    if (status != LW_OK) {
        studio_listing_release(&fresh);
        return STUDIO_FAILED;
    }
    lw_json_string(reply, "folder", folder->root);
    lw_json_array(reply, "files");
    for (size_t i = 0; i < fresh.count; i++) {
        write_file(folder, &fresh.files[i], fresh.mappings, reply);
    }
    lw_json_end_array(reply);
    qsort(fresh.files, fresh.count, sizeof *fresh.files, by_stamp);
    *listing = fresh;
    return STUDIO_DONE;
}

#include "server/folder.h"

#include "base/base64.h"
#include "base/hash.h"
#include "base/text.h"
#include "files/collection_files.h"
#include "files/level_files.h"
#include "files/level_source.h"
#include "files/mapping_draft.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* In base64 it must still fit in a request. */
#define LARGEST_ASSET ((size_t)LW_MAX_TEXT / 4 * 3)

bool studio_is_collection(const char *path) {
    return cli_has_extension(path, ".txt") || cli_has_extension(path, ".xsb") ||
           cli_has_extension(path, ".sok");
}

bool studio_is_mapping(const char *path) {
    return cli_has_extension(path, ".mapping");
}

/* These are served letter for letter, so that a broken one can be opened and mended. */
static bool is_plain_text(const char *path) {
    return cli_has_extension(path, ".level") || cli_has_extension(path, ".pack") ||
           studio_is_collection(path) || studio_is_mapping(path);
}

bool studio_is_asset(const char *path) {
    return cli_has_extension(path, ".png") || cli_has_extension(path, ".svg") ||
           cli_has_extension(path, ".wav") || cli_has_extension(path, ".ogg") ||
           cli_has_extension(path, ".mp3");
}

/* This is asked of every file each second, so it reads none. A .ldtkl is found by its project. */
bool studio_is_editable(const char *path) {
    lw_format format = lw_format_of(path);
    return is_plain_text(path) || studio_is_asset(path) ||
           (format != LW_FORMAT_UNKNOWN && format != LW_FORMAT_LDTKL);
}

/* Refusing every part that starts with a dot refuses ".." and hidden files alike. */
static bool is_fair_name(const char *name) {
    lw_span text = lw_span_of(name);
    return studio_is_editable(name) && name[0] != '/' && name[0] != '.' && !strstr(name, "/.") &&
           !strstr(name, "//") && lw_span_as_text(&text, NULL) == LW_OK;
}

/* The end of "world.ldtk#Cave" that names a level inside the file; "" for any other name. */
static const char *inner_level(const char *name) {
    const char *mark = strrchr(name, '#');
    return mark && lw_format_of(name) == LW_FORMAT_UNKNOWN && cli_format_of(name) > LW_FORMAT_LEVEL
               ? mark
               : "";
}

/* A folder has many other .txt files, which are none of the studio's business. */
static bool is_other_text(const char *path) {
    return studio_is_collection(path) && !cli_is_collection_file(path);
}

char *studio_locate(const studio_folder *folder, const char *name, lw_error *error) {
    lw_buffer asked = {0};
    int size = (int)(strlen(name) - strlen(inner_level(name)));
    lw_buffer_format(&asked, "%s%.*s", folder->root, size, name);
    bool fair = !asked.failed && is_fair_name(asked.text + strlen(folder->root));
    char *path = fair ? cli_real_path_inside(folder->root, asked.text) : NULL;
    lw_buffer_release(&asked);

    struct stat file;
    if (path && is_fair_name(path + strlen(folder->root)) &&
        (stat(path, &file) != 0 || (S_ISREG(file.st_mode) && !is_other_text(path)))) {
        return path;
    }
    free(path);
    lw_fail(error, LW_E_FILE, "'%.200s' is not a level or a pack inside the studio's folder", name);
    return NULL;
}

lw_status studio_folder_open(studio_folder *folder, const cli_app *app, const char *path,
                             lw_error *error) {
    char *real = realpath(path, NULL);
    if (!real || !cli_is_folder(real)) {
        const char *reason = real ? "it is a file; give the folder that holds it" : strerror(errno);
        free(real);
        return lw_fail(error, LW_E_FILE, "cannot open this folder: %s", reason);
    }
    lw_buffer root = {0};
    lw_buffer_format(&root, "%s%s", real, strcmp(real, "/") == 0 ? "" : "/");
    free(real);
    *folder = (studio_folder){.app = app, .root = lw_buffer_take(&root)};
    return folder->root ? LW_OK : lw_fail_memory(error);
}

void studio_folder_close(studio_folder *folder) {
    free(folder->root);
}

static void version_of(const lw_buffer *bytes, char version[STUDIO_VERSION_SIZE]) {
    snprintf(version, STUDIO_VERSION_SIZE, "%016" PRIx64, lw_hash(bytes->text, bytes->size));
}

bool studio_is_absent(const char *path) {
    struct stat file;
    return stat(path, &file) != 0 && errno == ENOENT;
}

/* Under another mapping the same bytes are another level, so the mapping's count too. */
static lw_status read_version(const studio_folder *folder, const char *path,
                              char version[STUDIO_VERSION_SIZE], lw_error *error) {
    cli_source file;
    lw_status status = cli_source_open(&file, folder->app, path, true, error);
    if (status == LW_OK && file.format > LW_FORMAT_LEVEL &&
        cli_source_find_mapping(&file, NULL) == LW_OK && file.mapping) {
        status = cli_read_file(file.mapping_path, LW_MAX_FOREIGN_BYTES, &file.bytes, error);
    }
    version_of(&file.bytes, version);
    cli_source_close(&file);
    return status;
}

static lw_status read_asset(const char *path, lw_buffer *text, lw_error *error) {
    lw_buffer bytes = {0};
    lw_status status = cli_read_file(path, LARGEST_ASSET, &bytes, error);
    lw_buffer_text(text, "");
    if (status == LW_OK) {
        lw_base64_encode(bytes.text, bytes.size, text);
    }
    lw_buffer_release(&bytes);
    return text->failed ? lw_fail_memory(error) : status;
}

lw_status studio_read_text(const studio_folder *folder, const char *path, const char *level,
                           lw_buffer *text, lw_buffer *notes, lw_error *error) {
    if (studio_is_asset(path)) {
        return read_asset(path, text, error);
    }
    if (is_plain_text(path)) {
        LW_TRY(cli_read_file(path, LW_MAX_TEXT, text, error));
        return lw_span_as_text(&(lw_span){text->text, text->size}, error);
    }
    lw_draft *draft;
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s%s", path, level);
    LW_TRY(cli_read_noted_draft(folder->app, whole, notes, &draft, error));
    char *written = lw_draft_write(draft);
    lw_draft_destroy(draft);
    lw_buffer_text(text, written ? written : "");
    lw_status status = written && !text->failed ? LW_OK : lw_fail_memory(error);
    free(written);
    return status;
}

/* `lines` may be NULL. */
static void write_notes(char *lines, lw_json *reply) {
    if (lines) {
        lw_json_array(reply, "notes");
        for (const char *line; (line = strsep(&lines, "\n")) && *line;) {
            lw_json_string(reply, NULL, line);
        }
        lw_json_end_array(reply);
    }
}

studio_answer studio_read(const studio_folder *folder, const char *name, lw_json *reply,
                          lw_error *error) {
    char *path = studio_locate(folder, name, error);
    if (!path) {
        return STUDIO_FORBIDDEN;
    }
    char version[STUDIO_VERSION_SIZE];
    lw_buffer text = {0};
    lw_buffer notes = {0};
    studio_answer answer = STUDIO_DONE;
    /* The version comes first: if the file changes in between, the next save is refused. */
    if (read_version(folder, path, version, error) == LW_OK &&
        studio_read_text(folder, path, inner_level(name), &text, &notes, error) == LW_OK) {
        lw_json_string(reply, "version", version);
        lw_json_string(reply, "text", text.text ? text.text : "");
        write_notes(notes.text, reply);
    } else {
        answer = studio_is_absent(path) ? STUDIO_ABSENT : STUDIO_FAILED;
    }
    lw_buffer_release(&notes);
    lw_buffer_release(&text);
    free(path);
    return answer;
}

studio_answer studio_draft_mapping(const studio_folder *folder, const char *name, lw_json *reply,
                                   lw_error *error) {
    /* A folder is fair if its mapping would be. */
    bool is_folder = !*name || cli_has_extension(name, "/");
    lw_buffer asked = {0};
    lw_buffer_format(&asked, "%s%s", name, is_folder ? "loopwright.mapping" : "");
    char *path = studio_locate(folder, asked.failed ? "" : asked.text, error);
    lw_buffer_release(&asked);
    if (!path) {
        return STUDIO_FORBIDDEN;
    }
    if (is_folder) {
        strrchr(path, '/')[1] = '\0';
    }
    cli_paths samples = {0};
    char *text = NULL;
    lw_status status = cli_draft_mapping(folder->app, path, &samples, &text, error);
    if (status == LW_OK) {
        lw_json_string(reply, "text", text);
    }
    lw_free(text);
    cli_paths_release(&samples);
    free(path);
    return status == LW_OK ? STUDIO_DONE : STUDIO_FAILED;
}

lw_status studio_make_room(char *path, lw_error *error) {
    char *slash = strrchr(path, '/');
    *slash = '\0';
    lw_status status = slash == path ? LW_OK : cli_make_folder(path, error);
    *slash = '/';
    return status;
}

static lw_status write_asset(char *path, bool overwrite, lw_span text,
                             char version[STUDIO_VERSION_SIZE], lw_error *error) {
    lw_buffer bytes = {0};
    lw_buffer_text(&bytes, "");
    lw_status status = !lw_base64_decode(text, &bytes)
                           ? lw_fail(error, LW_E_SYNTAX, "a picture or a sound is sent in base64")
                       : bytes.failed ? lw_fail_memory(error)
                                      : studio_make_room(path, error);
    if (status == LW_OK) {
        version_of(&bytes, version);
        status = cli_write_file(path, bytes.text, bytes.size, overwrite, error);
    }
    lw_buffer_release(&bytes);
    return status;
}

static lw_status write_text(const studio_folder *folder, char *path, const char *level,
                            bool overwrite, const lw_buffer *text,
                            char version[STUDIO_VERSION_SIZE], lw_error *error) {
    lw_span checked = {text->text, text->size};
    if (studio_is_asset(path)) {
        return write_asset(path, overwrite, checked, version, error);
    }
    LW_TRY(lw_span_as_text(&checked, error));
    if (studio_is_collection(path) &&
        lw_collection_of(NULL, path, text->text, text->size).format == LW_NO_COLLECTION) {
        return lw_fail(error, LW_E_SYNTAX,
                       "it would no longer be a game, with sections such as OBJECTS and LEVELS");
    }
    LW_TRY(studio_make_room(path, error));
    if (is_plain_text(path)) {
        version_of(text, version);
        return cli_write_file(path, text->text, text->size, overwrite, error);
    }
    lw_draft *draft;
    LW_TRY(lw_draft_read(folder->app->registry, text->text, text->size, &draft, error));
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s%s", path, level);
    lw_status status = cli_write_draft(folder->app, whole, draft, overwrite, error);
    lw_draft_destroy(draft);
    return status == LW_OK ? read_version(folder, path, version, error) : status;
}

static studio_answer save(const studio_folder *folder, studio_last_save *last, char *path,
                          const char *level, const char *expected, const lw_buffer *text,
                          lw_error *error) {
    const uint64_t parts[] = {lw_hash(path, strlen(path)), lw_hash(level, strlen(level)),
                              lw_hash(expected, strlen(expected)), lw_hash(text->text, text->size)};
    studio_last_save now = {.request = lw_hash(parts, sizeof parts)};
    if (!studio_is_absent(path) && read_version(folder, path, now.version, error) != LW_OK) {
        return STUDIO_FAILED;
    }
    if (now.request == last->request && strcmp(now.version, last->version) == 0) {
        return STUDIO_DONE;
    }
    if (strcmp(now.version, expected) != 0) {
        lw_fail(error, LW_E_FILE, "the file has changed since the studio last read it");
        return STUDIO_CHANGED;
    }
    if (write_text(folder, path, level, *expected != '\0', text, now.version, error) != LW_OK) {
        return STUDIO_FAILED;
    }
    *last = now;
    return STUDIO_DONE;
}

studio_answer studio_write(const studio_folder *folder, studio_last_save *last, const char *name,
                           const char *version, const lw_buffer *text, lw_json *reply,
                           lw_error *error) {
    char *path = studio_locate(folder, name, error);
    studio_answer answer =
        path ? save(folder, last, path, inner_level(name), version, text, error) : STUDIO_FORBIDDEN;
    if (answer == STUDIO_DONE) {
        /* Other formats do not give back the very text that was saved. */
        lw_buffer reread = {0};
        bool differs = !is_plain_text(path) && studio_read_text(folder, path, inner_level(name),
                                                                &reread, NULL, NULL) == LW_OK;
        lw_json_string(reply, "version", last->version);
        lw_json_string(reply, "text", differs ? reread.text : text->text);
        lw_buffer_release(&reread);
    }
    free(path);
    return answer;
}

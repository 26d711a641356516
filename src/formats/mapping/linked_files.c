#include "formats/mapping/linked_files.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 1024 };

static lw_status too_large(lw_error *error) {
    return lw_fail(error, LW_E_TOO_LARGE,
                   "a level may have %u MB of text, and as much again in at most %d other files",
                   LW_MAX_FOREIGN_BYTES >> 20, LW_MAX_NEIGHBOURS);
}

lw_linked_files lw_linked_files_of(const lw_source *source, lw_error *error) {
    return (lw_linked_files){source, error, .arena = {.limit = LW_MAX_PARSED_BYTES}};
}

lw_status lw_linked_files_verdict(const lw_linked_files *files, lw_status status) {
    if (status == LW_OK || !files->arena.is_full) {
        return status;
    }
    return lw_fail(files->error, LW_E_TOO_LARGE,
                   "it has too many values: a level's files may take %u MB once parsed",
                   LW_MAX_PARSED_BYTES >> 20);
}

static lw_status load(lw_linked_files *files, lw_linked_file *file) {
    const lw_files *host = &files->source->files;
    char *bytes = NULL;
    size_t size = 0;
    lw_status status =
        host->read ? host->read(host->user, file->path, &bytes, &size, files->error) : LW_NO;
    if (status != LW_OK) {
        return status == LW_NO ? LW_OK : lw_blame_file(status, files->error, file->path);
    }
    files->bytes += size;
    lw_span text = {0};
    status = files->bytes > LW_MAX_FOREIGN_BYTES
                 ? too_large(files->error)
                 : lw_source_text(&(lw_source){.bytes = bytes, .size = size}, &text, files->error);
    if (status == LW_OK) {
        file->text = (lw_span){lw_arena_text(&files->arena, text.at, text.size), text.size};
        status = file->text.at ? LW_OK : lw_fail_memory(files->error);
    }
    free(bytes);
    return lw_blame_file(status, files->error, file->path);
}

lw_status lw_linked_file_open(lw_linked_files *files, const char *from, const char *path,
                              lw_linked_file **file) {
    bool is_whole = !from || *path == '/' || strchr(path, ':');
    int folder = is_whole ? 0 : (int)(lw_file_name(from) - from);
    char joined[LONGEST_PATH];
    snprintf(joined, sizeof joined, "%.*s%s", folder, is_whole ? "" : from, path);
    for (*file = files->first; *file; *file = (*file)->next) {
        if (strcmp((*file)->path, joined) == 0) {
            return LW_OK;
        }
    }
    if (++files->count > LW_MAX_NEIGHBOURS) {
        return too_large(files->error);
    }
    lw_linked_file *added = lw_arena_alloc(&files->arena, 1, sizeof *added);
    const char *name = lw_arena_text(&files->arena, joined, strlen(joined));
    if (!added || !name) {
        return lw_fail_memory(files->error);
    }
    *added = (lw_linked_file){.path = name, .next = files->first};
    LW_TRY(load(files, added));
    *file = files->first = added;
    return LW_OK;
}

lw_status lw_source_text(const lw_source *source, lw_span *text, lw_error *error) {
    *text = source->size ? (lw_span){source->bytes, source->size} : lw_span_of("");
    *text = lw_without_byte_order_mark(*text);
    if (text->size >= 2 && (!text->at[0] || !text->at[1] || (uint8_t)text->at[0] >= 0xfe)) {
        return lw_fail(error, LW_E_ENCODING, "this is not UTF-8 text; save the file as UTF-8");
    }
    return text->size > LW_MAX_FOREIGN_BYTES ? too_large(error) : LW_OK;
}

bool lw_source_starts(const lw_source *source, const char *start) {
    lw_span rest;
    lw_span line;
    (void)lw_source_text(source, &rest, NULL);
    while (lw_next_line(&rest, &line)) {
        line = lw_span_trim(line);
        if (line.size && *line.at != ';') {
            line.size = LW_MIN(line.size, strlen(start));
            return lw_span_equals(line, start);
        }
    }
    return false;
}

lw_status lw_locate_in(lw_status status, lw_error *error, lw_span text, const char *at) {
    size_t offset = (size_t)((uintptr_t)at - (uintptr_t)text.at);
    if (status != LW_INVALID || !error || error->line || !at || offset > text.size) {
        return status;
    }
    int line = 1;
    size_t start = 0;
    for (size_t i = 0; i < offset; i++) {
        bool starts_crlf = text.at[i] == '\r' && i + 1 < text.size && text.at[i + 1] == '\n';
        if ((text.at[i] == '\n' || text.at[i] == '\r') && !starts_crlf) {
            line++;
            start = i + 1;
        }
    }
    int column = 1 + lw_count_characters((lw_span){text.at + start, offset - start});
    return lw_locate(status, error, line, column);
}

void lw_source_note(const lw_source *source, const char *format, ...) {
    char text[800];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    lw_make_printable(text);
    if (source->files.note) {
        source->files.note(source->files.user, text);
    }
}

/* A pack as .pack text, and as JSON. */
#include "level/pack/pack.h"

#include "base/base64.h"
#include "base/json.h"
#include "base/memory.h"

#include <string.h>

enum { LEAST_SAME_LINES = 40, BYTES_A_LINE = 72 };

typedef struct writer {
    lw_buffer text;
    const char *line_end;
    const char *last_level; /* its text, or NULL */
} writer;

/* Writes each line of `text` after `prefix`. */
static void write_lines(writer *out, const char *prefix, const char *text) {
    lw_span rest = lw_span_of(text ? text : "");
    for (lw_span line; lw_next_line(&rest, &line);) {
        lw_buffer_text(&out->text, prefix);
        lw_buffer_add(&out->text, line.at, line.size);
        lw_buffer_text(&out->text, out->line_end);
    }
}

/* Each level of a PuzzleScript game begins with the whole game, which is worth saying only once. */
static void write_level_text(writer *out, const char *text) {
    lw_span rest = lw_span_of(text ? text : "");
    lw_span last = lw_span_of(out->last_level ? out->last_level : "");
    const char *differing = text;
    int same = 0;
    for (lw_span line, other; lw_next_line(&rest, &line) && lw_next_line(&last, &other) &&
                              line.size == other.size && !memcmp(line.at, other.at, line.size);) {
        differing = rest.at;
        same++;
    }
    if (same >= LEAST_SAME_LINES) {
        lw_buffer_format(&out->text, "same: %d%s", same, out->line_end);
    }
    write_lines(out, "|", same >= LEAST_SAME_LINES ? differing : text);
    out->last_level = text;
}

static void write_file_name(writer *out, const char *key, const char *file) {
    /* The reader takes one pair of quotes off. */
    const char *quote = file[0] == '"' ? "\"" : "";
    lw_buffer_format(&out->text, "%s: %s%s%s%s", key, quote, file, quote, out->line_end);
}

static void write_order(writer *out, const lw_pack *pack, const lw_stored_level *level) {
    write_lines(out, "optional: ", level->optional ? "yes" : NULL);
    for (int i = 0; i < level->need_count; i++) {
        write_file_name(out, "needs", lw_pack_level(pack, level->needs[i]).file);
    }
    if (level->enough != LW_EVERY_NEED) {
        lw_buffer_format(&out->text, "enough: %d%s", level->enough, out->line_end);
    }
}

static void write_chapter(writer *out, const lw_pack *pack, const lw_stored_chapter *chapter,
                          bool bundled) {
    lw_buffer_text(&out->text, out->line_end);
    write_lines(out, "", chapter->notes);
    write_lines(out, "", chapter->title ? NULL : "chapter:");
    write_lines(out, "chapter: ", chapter->title);
    write_lines(out, "text: ", chapter->text);
    for (size_t i = 0; i < chapter->count; i++) {
        const lw_stored_level *level = &chapter->levels[i];
        write_lines(out, "", level->notes);
        write_file_name(out, "level", level->file);
        write_level_text(out, bundled ? level->text : NULL);
        write_lines(out, "was: ", level->former_files);
        write_order(out, pack, level);
        write_lines(out, "foreword: ", level->foreword);
        write_lines(out, "afterword: ", level->afterword);
    }
}

static void write_theme(writer *out, const lw_pack *pack) {
    lw_buffer_text(&out->text, pack->theme_count ? out->line_end : "");
    for (size_t i = 0; i < pack->theme_count; i++) {
        lw_theme_line line = pack->theme[i].shown;
        const char *quote = line.names_file && strchr(line.value, '=') ? "\"" : "";
        write_lines(out, "", pack->theme[i].notes);
        lw_buffer_format(&out->text, "%s: %s%s%s%s%s%s%s%s", line.key, line.subject,
                         *line.subject ? " = " : "", quote, line.value, quote,
                         *line.options ? " " : "", line.options, out->line_end);
    }
}

static bool is_named(const lw_pack *pack, const char *file) {
    for (size_t i = 0; i < pack->theme_count; i++) {
        if (pack->theme[i].shown.names_file && strcmp(pack->theme[i].shown.value, file) == 0) {
            return true;
        }
    }
    return false;
}

static void write_asset(writer *out, lw_stored_asset asset) {
    lw_buffer_text(&out->text, out->line_end);
    write_file_name(out, "asset", asset.file);
    for (size_t at = 0; !at || at < asset.bytes.size; at += BYTES_A_LINE) {
        lw_buffer_text(&out->text, "|");
        lw_base64_encode(asset.bytes.at + at, LW_MIN(asset.bytes.size - at, BYTES_A_LINE),
                         &out->text);
        lw_buffer_text(&out->text, out->line_end);
    }
}

char *lw_pack_write(const lw_pack *pack, bool bundled) {
    writer out = {.line_end = pack->has_crlf ? "\r\n" : "\n"};
    lw_buffer_text(&out.text, pack->has_byte_order_mark ? "\xEF\xBB\xBF" : "");
    write_lines(&out, "", pack->notes);
    lw_buffer_format(&out.text, "pack: %d%s", LW_PACK_VERSION, out.line_end);
    write_lines(&out, "title: ", pack->values[LW_TITLE]);
    write_lines(&out, "id: ", pack->values[LW_ID]);
    write_lines(&out, "author: ", pack->values[LW_AUTHOR]);
    write_lines(&out, "intro: ", pack->values[LW_INTRO]);
    write_theme(&out, pack);
    for (size_t i = 0; i < pack->count; i++) {
        write_chapter(&out, pack, &pack->chapters[i], bundled);
    }
    lw_buffer_text(&out.text, pack->values[LW_ENDING] ? out.line_end : "");
    write_lines(&out, "ending: ", pack->values[LW_ENDING]);
    for (size_t i = 0; bundled && i < pack->asset_count; i++) {
        if (is_named(pack, pack->assets[i].file)) {
            write_asset(&out, pack->assets[i]);
        }
    }
    write_lines(&out, "", pack->last_notes);
    return lw_buffer_take(&out.text);
}

static void chapter_json(lw_json *json, const lw_pack *pack, lw_chapter chapter) {
    lw_json_object(json, NULL);
    lw_json_string(json, "title", chapter.title);
    lw_json_string(json, "text", chapter.text);
    lw_json_array(json, "levels");
    for (int i = 0; i < chapter.count; i++) {
        lw_pack_entry entry = lw_pack_level(pack, chapter.first + i);
        lw_json_object(json, NULL);
        lw_json_string(json, "file", entry.file);
        lw_json_string(json, "text", entry.text);
        lw_json_string(json, "foreword", entry.foreword);
        lw_json_string(json, "afterword", entry.afterword);
        lw_json_bool(json, "optional", entry.optional);
        lw_json_array(json, "needs");
        for (int need = 0; need < entry.needs.count; need++) {
            lw_json_int(json, NULL, entry.needs.levels[need]);
        }
        lw_json_end_array(json);
        lw_json_int_or_null(json, "enough", entry.needs.enough);
        char opens[100];
        lw_pack_describe_needs(pack, chapter.first + i, opens, sizeof opens);
        lw_json_string(json, "opens", opens);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

void lw_json_pack(lw_json *json, const char *key, const lw_pack *pack) {
    lw_pack_info info = lw_pack_about(pack);
    lw_json_object(json, key);
    lw_json_string(json, "title", info.title);
    lw_json_string(json, "id", info.id);
    lw_json_string(json, "author", info.author);
    lw_json_string(json, "intro", info.intro);
    lw_json_string(json, "ending", info.ending);
    lw_json_array(json, "chapters");
    for (int i = 0; i < info.chapter_count; i++) {
        chapter_json(json, pack, lw_pack_chapter(pack, i));
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

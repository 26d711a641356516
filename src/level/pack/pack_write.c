/* A pack as .pack text, and as JSON. */
#include "level/pack/pack.h"

#include "base/json.h"

/* Writes each line of `text` after `prefix`. */
static void write_lines(lw_buffer *out, const char *prefix, const char *text) {
    lw_span rest = lw_span_of(text ? text : "");
    for (lw_span line; lw_next_line(&rest, &line);) {
        lw_buffer_text(out, prefix);
        lw_buffer_add(out, line.at, line.size);
        lw_buffer_text(out, "\n");
    }
}

static void write_chapter(lw_buffer *out, const lw_stored_chapter *chapter, bool bundled) {
    lw_buffer_text(out, "\n");
    write_lines(out, "", chapter->notes);
    lw_buffer_text(out, chapter->title ? "" : "chapter:\n");
    write_lines(out, "chapter: ", chapter->title);
    write_lines(out, "text: ", chapter->text);
    for (size_t i = 0; i < chapter->count; i++) {
        const lw_stored_level *level = &chapter->levels[i];
        write_lines(out, "", level->notes);
        /* The reader takes one pair of quotes off. */
        const char *quote = level->file[0] == '"' ? "\"" : "";
        lw_buffer_format(out, "level: %s%s%s\n", quote, level->file, quote);
        write_lines(out, "|", bundled ? level->text : NULL);
    }
}

char *lw_pack_write(const lw_pack *pack, bool bundled) {
    lw_buffer out = {0};
    write_lines(&out, "", pack->notes);
    lw_buffer_format(&out, "pack: %d\n", LW_PACK_VERSION);
    write_lines(&out, "title: ", pack->values[LW_TITLE]);
    write_lines(&out, "author: ", pack->values[LW_AUTHOR]);
    write_lines(&out, "intro: ", pack->values[LW_INTRO]);
    for (size_t i = 0; i < pack->count; i++) {
        write_chapter(&out, &pack->chapters[i], bundled);
    }
    lw_buffer_text(&out, pack->values[LW_ENDING] ? "\n" : "");
    write_lines(&out, "ending: ", pack->values[LW_ENDING]);
    write_lines(&out, "", pack->last_notes);
    return lw_buffer_take(&out);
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
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

char *lw_pack_json(const lw_pack *pack) {
    lw_pack_info info = lw_pack_about(pack);
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_string(&json, "title", info.title);
    lw_json_string(&json, "author", info.author);
    lw_json_string(&json, "intro", info.intro);
    lw_json_string(&json, "ending", info.ending);
    lw_json_array(&json, "chapters");
    for (int i = 0; i < info.chapter_count; i++) {
        chapter_json(&json, pack, lw_pack_chapter(pack, i));
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}

/* Changing a pack. Whatever goes in is tidied, so that it is written and read back unchanged. */
#include "level/pack/pack.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_FILE_NAME = 1000 };

typedef enum text_form { ONE_LINE, PARAGRAPHS, LEVEL_TEXT } text_form;

/* Replaces `*field` with a tidied copy of `value`, or with NULL when nothing is left of it. */
static lw_status store(char **field, const char *value, text_form form, lw_error *error) {
    lw_span rest = lw_span_of(value ? value : "");
    LW_TRY(lw_span_as_text(&rest, error));
    lw_buffer tidy = {0};
    for (lw_span line; lw_next_line(&rest, &line);) {
        line = form == LEVEL_TEXT ? lw_span_trim_end(line) : lw_span_trim(line);
        if (form != LEVEL_TEXT && line.size && tidy.size) {
            lw_buffer_text(&tidy, form == ONE_LINE ? " " : "\n");
        }
        lw_buffer_add(&tidy, line.at, line.size);
        lw_buffer_text(&tidy, form == LEVEL_TEXT ? "\n" : "");
    }
    if (tidy.failed) {
        lw_buffer_release(&tidy);
        return lw_fail_memory(error);
    }
    free(*field);
    *field = tidy.size ? lw_buffer_take(&tidy) : NULL;
    lw_buffer_release(&tidy);
    return LW_OK;
}

/* Moves one item of an array to another place, shifting those between. */
static void move_item(void *items, size_t item_size, size_t from, size_t to) {
    union {
        lw_stored_level level;
        lw_stored_chapter chapter;
    } moved;
    char *bytes = items;
    memcpy(&moved, bytes + from * item_size, item_size);
    if (from < to) {
        memmove(bytes + from * item_size, bytes + (from + 1) * item_size, (to - from) * item_size);
    } else {
        memmove(bytes + (to + 1) * item_size, bytes + to * item_size, (from - to) * item_size);
    }
    memcpy(bytes + to * item_size, &moved, item_size);
}

static lw_status check_index(const char *what, int index, size_t count, lw_error *error) {
    if (index < 0 || (size_t)index >= count) {
        return lw_fail(error, LW_E_ARGUMENT, "the pack has no %s %d", what, index);
    }
    return LW_OK;
}

static void release_level(lw_stored_level *level) {
    free(level->file);
    free(level->text);
    free(level->notes);
    free(level->former_files);
    free(level->needs);
    free(level->foreword);
    free(level->afterword);
}

static lw_status set_title(lw_pack *pack, const char *value, lw_error *error) {
    char *title = NULL, *old = pack->values[LW_TITLE];
    LW_TRY(store(&title, value, ONE_LINE, error));
    pack->values[LW_TITLE] = title;
    if (!pack->values[LW_ID] && old && (!title || strcmp(old, title) != 0)) {
        pack->values[LW_ID] = old;
    } else {
        free(old);
    }
    return LW_OK;
}

lw_status lw_pack_set(lw_pack *pack, const char *key, const char *value, lw_error *error) {
    lw_pack_key which = lw_pack_key_named(lw_span_of(key));
    if (which == LW_PACK_KEYS) {
        return lw_fail(error, LW_E_UNKNOWN_NAME,
                       "a pack has no '%s'; it has a title, id, author, intro and ending", key);
    }
    if (which == LW_TITLE) {
        return set_title(pack, value, error);
    }
    return store(&pack->values[which], value, lw_pack_key_is_story(which) ? PARAGRAPHS : ONE_LINE,
                 error);
}

/* ---- Chapters ---- */

lw_status lw_pack_add_chapter(lw_pack *pack, int at, const char *title, lw_error *error) {
    LW_TRY(check_index("chapter", at, pack->count + 1, error));
    if (pack->count == LW_MAX_CHAPTERS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a pack has at most %d chapters", LW_MAX_CHAPTERS);
    }
    if (!LW_RESERVE(pack->chapters, pack->capacity, pack->count + 1)) {
        return lw_fail_memory(error);
    }
    lw_stored_chapter chapter = {0};
    LW_TRY(store(&chapter.title, title, ONE_LINE, error));
    pack->chapters[pack->count] = chapter;
    move_item(pack->chapters, sizeof chapter, pack->count++, (size_t)at);
    return LW_OK;
}

lw_status lw_pack_set_chapter(lw_pack *pack, int chapter, const char *key, const char *value,
                              lw_error *error) {
    LW_TRY(check_index("chapter", chapter, pack->count, error));
    if (lw_span_is(lw_span_of(key), "title")) {
        return store(&pack->chapters[chapter].title, value, ONE_LINE, error);
    }
    if (lw_span_is(lw_span_of(key), "text")) {
        return store(&pack->chapters[chapter].text, value, PARAGRAPHS, error);
    }
    return lw_fail(error, LW_E_UNKNOWN_NAME, "a chapter has no '%s'; it has a title and a text",
                   key);
}

lw_status lw_pack_move_chapter(lw_pack *pack, int chapter, int to, lw_error *error) {
    LW_TRY(check_index("chapter", chapter, pack->count, error));
    LW_TRY(check_index("chapter", to, pack->count, error));
    lw_chapter moved = lw_pack_chapter(pack, chapter);
    move_item(pack->chapters, sizeof *pack->chapters, (size_t)chapter, (size_t)to);
    lw_pack_renumber_needs(pack, moved.first, moved.count, lw_pack_chapter(pack, to).first);
    return LW_OK;
}

lw_status lw_pack_remove_chapter(lw_pack *pack, int chapter, lw_error *error) {
    LW_TRY(lw_pack_move_chapter(pack, chapter, (int)pack->count - 1, error));
    lw_stored_chapter *last = &pack->chapters[--pack->count];
    for (size_t i = 0; i < last->count; i++) {
        release_level(&last->levels[i]);
    }
    pack->level_count -= (int)last->count;
    lw_pack_renumber_needs(pack, pack->level_count, (int)last->count, pack->level_count);
    free(last->levels);
    free(last->title);
    free(last->text);
    free(last->notes);
    return LW_OK;
}

/* ---- Levels ---- */

lw_status lw_pack_tidy_file_name(char *file, lw_error *error) {
    for (char *mark = strchr(file, '\\'); mark; mark = strchr(mark, '\\')) {
        *mark = '/';
    }
    while (strncmp(file, "./", 2) == 0) {
        memmove(file, file + 2, strlen(file + 2) + 1);
    }
    bool inside = !strchr(file, ':');
    lw_span rest = lw_span_of(file);
    for (bool more = true; more && inside;) {
        lw_span name = rest;
        more = lw_span_split(rest, '/', &name, &rest);
        inside = name.size && lw_span_trim(name).size == name.size && !lw_span_equals(name, ".") &&
                 !lw_span_equals(name, "..");
    }
    if (!inside) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "'%.200s' is not a file in the pack's folder or below it", file);
    }
    return LW_OK;
}

static lw_status make_level(const lw_pack *pack, const char *file, const char *text,
                            lw_stored_level *level, lw_error *error) {
    LW_TRY(store(&level->file, file, ONE_LINE, error));
    if (!level->file) {
        return lw_fail(error, LW_E_MISSING, "a level needs a file name, such as 'first.level'");
    }
    if (strlen(level->file) > LONGEST_FILE_NAME) {
        return lw_fail(error, LW_E_TOO_LARGE, "a file name has at most %d bytes",
                       LONGEST_FILE_NAME);
    }
    LW_TRY(lw_pack_tidy_file_name(level->file, error));
    if (lw_pack_find(pack, level->file) >= 0) {
        return lw_fail(error, LW_E_DUPLICATE, "'%.200s' is in the pack already", level->file);
    }
    level->file_hash = lw_hash(level->file, strlen(level->file));
    return store(&level->text, text, LEVEL_TEXT, error);
}

/* Resolves LW_PACK_END and makes room. `leaving` is the chapter that the level comes from. */
static lw_status prepare_place(lw_pack *pack, int *chapter, int *place, int leaving,
                               lw_error *error) {
    *chapter = *chapter == LW_PACK_END ? (int)pack->count - 1 : *chapter;
    LW_TRY(check_index("chapter", *chapter, pack->count, error));
    lw_stored_chapter *target = &pack->chapters[*chapter];
    size_t others = target->count - (*chapter == leaving);
    *place = *place == LW_PACK_END ? (int)others : *place;
    LW_TRY(check_index("place", *place, others + 1, error));
    return LW_RESERVE(target->levels, target->capacity, others + 1) ? LW_OK : lw_fail_memory(error);
}

/* `from` is the number that it had, or that of the pack's end. */
static void insert_level(lw_pack *pack, int chapter, int place, lw_stored_level level, int from) {
    lw_stored_chapter *target = &pack->chapters[chapter];
    target->levels[target->count] = level;
    move_item(target->levels, sizeof level, target->count++, (size_t)place);
    pack->level_count++;
    int to = lw_pack_chapter(pack, chapter).first + place;
    if (to != from) {
        lw_pack_renumber_needs(pack, from, 1, to);
    }
}

static lw_stored_level take_level(lw_pack *pack, int level) {
    int chapter = 0;
    const lw_stored_level *stored = lw_pack_stored_level(pack, level, &chapter);
    lw_stored_chapter *source = &pack->chapters[chapter];
    move_item(source->levels, sizeof *stored, (size_t)(stored - source->levels), --source->count);
    pack->level_count--;
    return source->levels[source->count];
}

lw_status lw_pack_add_level(lw_pack *pack, int chapter, int place, const char *file,
                            const char *text, lw_error *error) {
    if (pack->level_count == LW_MAX_PACK_LEVELS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a pack has at most %d levels", LW_MAX_PACK_LEVELS);
    }
    bool needs_chapter = chapter == LW_PACK_END && !pack->count;
    if (needs_chapter) {
        LW_TRY(lw_pack_add_chapter(pack, 0, NULL, error));
    }
    lw_stored_level level = {.enough = LW_EVERY_NEED};
    lw_status status = make_level(pack, file, text, &level, error);
    if (status == LW_OK) {
        status = prepare_place(pack, &chapter, &place, -1, error);
    }
    if (status == LW_OK) {
        insert_level(pack, chapter, place, level, pack->level_count);
        return LW_OK;
    }
    release_level(&level);
    if (needs_chapter) {
        lw_pack_remove_chapter(pack, 0, NULL);
    }
    return status;
}

lw_status lw_pack_set_level_text(lw_pack *pack, int level, const char *text, lw_error *error) {
    LW_TRY(check_index("level", level, (size_t)pack->level_count, error));
    return store(&lw_pack_stored_level(pack, level, NULL)->text, text, LEVEL_TEXT, error);
}

lw_status lw_pack_set_level_story(lw_pack *pack, int level, const char *key, const char *value,
                                  lw_error *error) {
    LW_TRY(check_index("level", level, (size_t)pack->level_count, error));
    lw_stored_level *stored = lw_pack_stored_level(pack, level, NULL);
    bool is_before = lw_span_is(lw_span_of(key), "foreword");
    if (!is_before && !lw_span_is(lw_span_of(key), "afterword")) {
        return lw_fail(error, LW_E_UNKNOWN_NAME,
                       "a level has no '%s'; it has a foreword and an afterword", key);
    }
    return store(is_before ? &stored->foreword : &stored->afterword, value, PARAGRAPHS, error);
}

lw_status lw_pack_add_former_file(lw_stored_level *level, const char *file, lw_error *error) {
    lw_buffer files = {0};
    lw_buffer_format(&files, "%s\n%s", level->former_files ? level->former_files : "", file);
    lw_status status = files.failed ? lw_fail_memory(error)
                                    : store(&level->former_files, files.text, PARAGRAPHS, error);
    lw_buffer_release(&files);
    return status;
}

lw_status lw_pack_rename_level(lw_pack *pack, int level, const char *file, lw_error *error) {
    LW_TRY(check_index("level", level, (size_t)pack->level_count, error));
    lw_stored_level *stored = lw_pack_stored_level(pack, level, NULL), renamed = {0};
    if (strcmp(stored->file, file) == 0) {
        return LW_OK;
    }
    lw_status status = make_level(pack, file, NULL, &renamed, error);
    if (status == LW_OK) {
        status = lw_pack_add_former_file(stored, stored->file, error);
    }
    if (status != LW_OK) {
        release_level(&renamed);
        return status;
    }
    free(stored->file);
    stored->file = renamed.file;
    stored->file_hash = renamed.file_hash;
    return LW_OK;
}

lw_status lw_pack_move_level(lw_pack *pack, int level, int chapter, int place, lw_error *error) {
    LW_TRY(check_index("level", level, (size_t)pack->level_count, error));
    LW_TRY(prepare_place(pack, &chapter, &place, lw_pack_level(pack, level).chapter, error));
    insert_level(pack, chapter, place, take_level(pack, level), level);
    return LW_OK;
}

lw_status lw_pack_remove_level(lw_pack *pack, int level, lw_error *error) {
    LW_TRY(check_index("level", level, (size_t)pack->level_count, error));
    lw_stored_level taken = take_level(pack, level);
    release_level(&taken);
    lw_pack_renumber_needs(pack, level, 1, pack->level_count);
    return LW_OK;
}

lw_status lw_pack_add_draft(lw_pack *pack, const lw_draft *draft, lw_error *error) {
    char file[32];
    snprintf(file, sizeof file, "level-%d.level", lw_pack_about(pack).level_count + 1);
    char *text = lw_draft_write(draft);
    lw_status status = text ? lw_pack_add_level(pack, LW_PACK_END, LW_PACK_END, file, text, error)
                            : lw_fail_memory(error);
    free(text);
    return status;
}

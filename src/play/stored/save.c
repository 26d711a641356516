/* A save's records, and its text. */
#include "base/buffer.h"
#include "play/stored/notes.h"
#include "play/stored/save_data.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const medal_names[] = {"shortest", "cheapest"};

static size_t place_of(const lw_save *save, const char *file) {
    size_t low = 0, high = save->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(save->entries[middle].file, file) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_at(const lw_save *save, size_t place, const char *file) {
    return place < save->count && strcmp(save->entries[place].file, file) == 0;
}

lw_record lw_save_record(const lw_save *save, const char *file) {
    size_t place = place_of(save, file);
    return is_at(save, place, file) ? save->entries[place].record : (lw_record){0};
}

lw_status lw_save_open_record(lw_save *save, lw_span name, lw_record **record, lw_error *error) {
    const char *file;
    LW_TRY(lw_notes_keep(&save->texts, name, &file, error));
    size_t place = place_of(save, file);
    if (!is_at(save, place, file)) {
        if (save->count == LW_MAX_PACK_LEVELS) {
            return lw_fail(error, LW_E_TOO_LARGE, "saved progress holds at most %d levels",
                           LW_MAX_PACK_LEVELS);
        }
        if (!LW_RESERVE(save->entries, save->capacity, save->count + 1)) {
            return lw_fail_memory(error);
        }
        lw_save_entry *at = &save->entries[place];
        memmove(at + 1, at, (save->count++ - place) * sizeof *at);
        *at = (lw_save_entry){.file = file};
    }
    *record = &save->entries[place].record;
    return LW_OK;
}

static lw_status read_best(lw_save *save, lw_span value, lw_best *best, lw_error *error) {
    LW_TRY(lw_notes_number(&value, &best->score, error));
    return lw_notes_keep(&save->texts, value, &best->commands, error);
}

static lw_status read_medals(lw_span value, unsigned *medals, lw_error *error) {
    for (lw_span word; lw_next_word(&value, &word);) {
        bool shortest = lw_span_is(word, medal_names[0]);
        if (!shortest && !lw_span_is(word, medal_names[1])) {
            return lw_fail(error, LW_E_UNKNOWN_NAME, "there is no medal '%.*s'", LW_SHOWN(word));
        }
        *medals |= shortest ? LW_MEDAL_SHORTEST : LW_MEDAL_CHEAPEST;
    }
    return LW_OK;
}

static lw_status read_par(lw_span value, lw_record *record, lw_error *error) {
    int64_t level;
    LW_TRY(lw_notes_number(&value, &level, error));
    record->par_level = (uint64_t)level;
    LW_TRY(lw_notes_number(&value, &record->par.length, error));
    record->par.cost = -1;
    return lw_span_trim(value).size ? lw_notes_number(&value, &record->par.cost, error) : LW_OK;
}

static lw_status read_outdated(lw_save *save, lw_span value, lw_record *record, lw_error *error) {
    for (int i = 0; i < LW_MAX_OUTDATED; i++) {
        if (!record->outdated[i]) {
            return lw_notes_keep(&save->texts, value, &record->outdated[i], error);
        }
    }
    return lw_fail(error, LW_E_TOO_LARGE, "a level has at most %d outdated wins", LW_MAX_OUTDATED);
}

static lw_status keep_draft(lw_save *save, lw_span commands, lw_record *record, lw_error *error) {
    if (!lw_span_trim(commands).size) {
        record->draft = NULL;
        return LW_OK;
    }
    return lw_notes_keep(&save->texts, commands, &record->draft, error);
}

lw_status lw_save_draft(lw_save *save, const char *file, const char *commands, lw_error *error) {
    lw_record *record;
    LW_TRY(lw_save_open_record(save, lw_span_of(file), &record, error));
    return keep_draft(save, lw_span_of(commands), record, error);
}

static lw_status read_line(void *user, lw_span key, lw_span value, lw_error *error) {
    lw_save *save = user;
    lw_record *record = save->reading;
    if (lw_span_is(key, "game")) {
        return lw_span_equals(value, save->game)
                   ? LW_OK
                   : lw_fail(error, LW_E_BAD_VALUE, "this progress is from another game, '%.*s'",
                             LW_SHOWN(value));
    }
    if (lw_span_is(key, "level")) {
        return lw_save_open_record(save, value, &save->reading, error);
    }
    if (!record) {
        return lw_fail(error, LW_E_MISSING, "expected 'level:' before '%.*s'", LW_SHOWN(key));
    }
    if (lw_span_is(key, "shortest")) {
        return read_best(save, value, &record->shortest, error);
    }
    if (lw_span_is(key, "cheapest")) {
        return read_best(save, value, &record->cheapest, error);
    }
    if (lw_span_is(key, "medals")) {
        return read_medals(value, &record->medals, error);
    }
    if (lw_span_is(key, "par")) {
        return read_par(value, record, error);
    }
    if (lw_span_is(key, "outdated")) {
        return read_outdated(save, value, record, error);
    }
    if (lw_span_is(key, "draft")) {
        return keep_draft(save, value, record, error);
    }
    return lw_fail(error, LW_E_UNKNOWN_NAME, "saved progress has no key '%.*s'", LW_SHOWN(key));
}

lw_status lw_save_read(const char *game, const char *text, size_t size, lw_save **save,
                       lw_error *error) {
    static const lw_notes_format format = {"progress", "saved progress", LW_SAVE_VERSION,
                                           read_line};
    *save = calloc(1, sizeof **save);
    if (!*save) {
        return lw_fail_memory(error);
    }
    lw_status status = lw_notes_keep(&(*save)->texts, lw_span_of(game), &(*save)->game, error);
    if (status == LW_OK) {
        status = lw_notes_read(&format, (lw_span){text, size}, *save, error);
    }
    if (status != LW_OK) {
        lw_save_destroy(*save);
        *save = NULL;
    }
    return status;
}

void lw_save_destroy(lw_save *save) {
    if (save) {
        lw_arena_release(&save->texts);
        free(save->entries);
        free(save);
    }
}

static void write_best(lw_buffer *out, const char *key, lw_best best) {
    if (best.commands) {
        lw_buffer_format(out, "%s: %" PRId64 " %s\n", key, best.score, best.commands);
    }
}

static void write_medals(lw_buffer *out, const lw_record *record) {
    if (record->medals) {
        lw_buffer_text(out, "medals:");
        for (size_t medal = 0; medal < LW_COUNT_OF(medal_names); medal++) {
            if (record->medals >> medal & 1) {
                lw_buffer_format(out, " %s", medal_names[medal]);
            }
        }
        lw_buffer_text(out, "\n");
    }
    if (record->par_level) {
        lw_buffer_format(out, "par: %" PRIu64 " %" PRId64, record->par_level, record->par.length);
        if (record->par.cost >= 0) {
            lw_buffer_format(out, " %" PRId64, record->par.cost);
        }
        lw_buffer_text(out, "\n");
    }
}

char *lw_save_write(const lw_save *save) {
    lw_buffer out = {0};
    lw_buffer_format(&out, "progress: %d\ngame: %s\n", LW_SAVE_VERSION, save->game);
    for (size_t i = 0; i < save->count; i++) {
        const lw_record *record = &save->entries[i].record;
        lw_buffer_format(&out, "\nlevel: %s\n", save->entries[i].file);
        write_best(&out, "shortest", record->shortest);
        write_best(&out, "cheapest", record->cheapest);
        write_medals(&out, record);
        for (int win = 0; win < LW_MAX_OUTDATED && record->outdated[win]; win++) {
            lw_buffer_format(&out, "outdated: %s\n", record->outdated[win]);
        }
        if (record->draft) {
            lw_buffer_format(&out, "draft: %s\n", record->draft);
        }
    }
    return lw_buffer_take(&out);
}

#include "base/buffer.h"
#include "loopwright/playtest.h"
#include "play/stored/notes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SECONDS = 1 << 24 };

struct lw_log {
    lw_arena texts;
    lw_log_info info;
    lw_visit *visits;
    size_t count, capacity;
    size_t deed_capacity; /* of the last visit, the only one that grows */
    const char *file;     /* while reading: the level whose text is in `level` */
    lw_buffer level;
};

static const char *const deed_keys[] = {
    [LW_DEED_TRY] = "try", [LW_DEED_HINT] = "hint", [LW_DEED_LEAVE] = "leave"};

/* Makes the visit to `file` and `level` the last, adding it if it is new. */
static lw_status turn_to_level(lw_log *log, lw_error *error) {
    if (log->level.failed || !LW_RESERVE(log->visits, log->capacity, log->count + 1)) {
        return lw_fail_memory(error);
    }
    if (!log->level.size) {
        return lw_fail(error, LW_E_MISSING, "the text of '%.60s' is missing", log->file);
    }
    size_t at = 0;
    while (at < log->count && (strcmp(log->visits[at].file, log->file) != 0 ||
                               strcmp(log->visits[at].level, log->level.text) != 0)) {
        at++;
    }
    if (at == LW_MAX_PACK_LEVELS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a log holds at most %d levels", LW_MAX_PACK_LEVELS);
    }
    if (at == log->count) {
        const char *level = lw_arena_text(&log->texts, log->level.text, log->level.size);
        if (!level) {
            return lw_fail_memory(error);
        }
        log->visits[log->count++] = (lw_visit){.file = log->file, .level = level};
    }
    lw_visit visit = log->visits[at];
    memmove(&log->visits[at], &log->visits[at + 1], (log->count - at - 1) * sizeof visit);
    log->visits[log->count - 1] = visit;
    log->deed_capacity = visit.deed_count;
    log->file = NULL;
    return LW_OK;
}

static lw_status begin_level(lw_log *log, lw_span file, lw_error *error) {
    lw_buffer_release(&log->level);
    return lw_notes_keep(&log->texts, file, &log->file, error);
}

static void add_level_line(lw_log *log, lw_span line) {
    lw_buffer_add(&log->level, line.at, line.size);
    lw_buffer_text(&log->level, "\n");
}

static lw_status add_deed(lw_log *log, lw_deed deed, lw_span commands, lw_error *error) {
    if (log->file) {
        LW_TRY(turn_to_level(log, error));
    }
    if (!log->count) {
        return lw_fail(error, LW_E_MISSING, "expected 'level:' before '%s:'", deed_keys[deed.type]);
    }
    lw_visit *visit = &log->visits[log->count - 1];
    deed.seconds = LW_MAX(LW_MIN(deed.seconds, MOST_SECONDS), 0);
    LW_TRY(lw_notes_keep(&log->texts, commands, &deed.commands, error));
    if (!LW_RESERVE(visit->deeds, log->deed_capacity, visit->deed_count + 1)) {
        return lw_fail_memory(error);
    }
    visit->deeds[visit->deed_count++] = deed;
    log->info.deed_count++;
    return LW_OK;
}

static lw_status read_line(void *user, lw_span key, lw_span value, lw_error *error) {
    lw_log *log = user;
    if (lw_span_is(key, "tester")) {
        return lw_notes_keep(&log->texts, value, &log->info.tester, error);
    }
    if (lw_span_is(key, "game")) {
        return lw_notes_keep(&log->texts, value, &log->info.game, error);
    }
    if (lw_span_is(key, "level")) {
        return begin_level(log, value, error);
    }
    if (lw_span_is(key, "|") && log->file) {
        add_level_line(log, value);
        return LW_OK;
    }
    for (size_t type = 0; type < LW_COUNT_OF(deed_keys); type++) {
        if (lw_span_is(key, deed_keys[type])) {
            lw_deed deed = {.type = (lw_deed_type)type};
            LW_TRY(lw_notes_number(&value, &deed.seconds, error));
            return add_deed(log, deed, value, error);
        }
    }
    return lw_fail(error, LW_E_UNKNOWN_NAME, "expected level, try, hint or leave, not '%.*s'",
                   LW_SHOWN(key));
}

lw_status lw_log_read(const char *text, size_t size, lw_log **log, lw_error *error) {
    static const lw_notes_format format = {"playtest", "a playtest log", LW_LOG_VERSION, read_line};
    *log = lw_duplicate(&(lw_log){.info = {.tester = "", .game = ""}}, sizeof **log);
    lw_status status =
        *log ? lw_notes_read(&format, (lw_span){text, size}, *log, error) : lw_fail_memory(error);
    if (status != LW_OK) {
        lw_log_destroy(*log);
        *log = NULL;
    }
    return status;
}

void lw_log_destroy(lw_log *log) {
    if (log) {
        for (size_t i = 0; i < log->count; i++) {
            free(log->visits[i].deeds);
        }
        free(log->visits);
        lw_buffer_release(&log->level);
        lw_arena_release(&log->texts);
        free(log);
    }
}

lw_status lw_log_add(lw_log *log, const char *file, const char *level, lw_deed deed,
                     lw_error *error) {
    if ((size_t)deed.type >= LW_COUNT_OF(deed_keys)) {
        return lw_fail(error, LW_E_ARGUMENT, "a deed's type must be an lw_deed_type");
    }
    lw_span rest = lw_span_of(level), line;
    LW_TRY(lw_span_as_text(&rest, error));
    LW_TRY(begin_level(log, lw_span_of(file), error));
    while (lw_next_line(&rest, &line)) {
        add_level_line(log, line);
    }
    return add_deed(log, deed, lw_span_of(deed.commands ? deed.commands : ""), error);
}

char *lw_log_write(const lw_log *log) {
    lw_buffer out = {0};
    lw_buffer_format(&out, "playtest: %d\n", LW_LOG_VERSION);
    if (*log->info.tester) {
        lw_buffer_format(&out, "tester: %s\n", log->info.tester);
    }
    if (*log->info.game) {
        lw_buffer_format(&out, "game: %s\n", log->info.game);
    }
    for (size_t i = 0; i < log->count; i++) {
        const lw_visit *visit = &log->visits[i];
        lw_buffer_format(&out, "\nlevel: %s\n", visit->file);
        for (lw_span rest = lw_span_of(visit->level), line; lw_next_line(&rest, &line);) {
            lw_buffer_format(&out, "|%.*s\n", (int)line.size, line.at);
        }
        for (size_t d = 0; d < visit->deed_count; d++) {
            lw_deed deed = visit->deeds[d];
            lw_buffer_format(&out, "%s: %" PRId64 "%s%s\n", deed_keys[deed.type], deed.seconds,
                             *deed.commands ? " " : "", deed.commands);
        }
    }
    return lw_buffer_take(&out);
}

const lw_visit *lw_log_visits(const lw_log *log, size_t *count) {
    *count = log->count;
    return log->visits;
}

lw_log_info lw_log_about(const lw_log *log) {
    return log->info;
}

lw_status lw_log_sign(lw_log *log, const char *tester, const char *game, lw_error *error) {
    if (!*log->info.tester) {
        LW_TRY(lw_notes_keep(&log->texts, lw_span_of(tester), &log->info.tester, error));
    }
    return lw_notes_keep(&log->texts, lw_span_of(game), &log->info.game, error);
}

bool lw_log_is_superseded(lw_log *const *logs, size_t count, size_t index) {
    lw_log_info own = logs[index]->info;
    for (size_t i = 0; i < count && *own.tester; i++) {
        lw_log_info other = logs[i]->info;
        bool later =
            other.deed_count > own.deed_count || (other.deed_count == own.deed_count && i < index);
        if (later && strcmp(other.tester, own.tester) == 0) {
            return true;
        }
    }
    return false;
}

bool lw_log_is_of(const lw_log *log, const lw_pack *pack) {
    size_t same = 0;
    for (size_t i = 0; i < log->count; i++) {
        const char *text = lw_pack_level(pack, lw_pack_trace(pack, log->visits[i].file)).text;
        same += text && strcmp(text, log->visits[i].level) == 0;
    }
    return 2 * same > log->count;
}

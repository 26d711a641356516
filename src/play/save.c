#include "loopwright/save.h"

#include "base/buffer.h"
#include "loopwright/play.h"
#include "play/notes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct entry {
    const char *file;
    lw_record record;
} entry;

struct lw_save {
    lw_arena texts;
    const char *game;
    entry *entries; /* sorted by file */
    size_t count, capacity;
    lw_record *reading;
};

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

static lw_status open_record(lw_save *save, lw_span name, lw_record **record, lw_error *error) {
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
        entry *at = &save->entries[place];
        memmove(at + 1, at, (save->count++ - place) * sizeof *at);
        *at = (entry){.file = file};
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
        return open_record(save, value, &save->reading, error);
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
    if (lw_span_is(key, "draft")) {
        return lw_notes_keep(&save->texts, value, &record->draft, error);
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

char *lw_save_write(const lw_save *save) {
    lw_buffer out = {0};
    lw_buffer_format(&out, "progress: %d\ngame: %s\n", LW_SAVE_VERSION, save->game);
    for (size_t i = 0; i < save->count; i++) {
        lw_record record = save->entries[i].record;
        lw_buffer_format(&out, "\nlevel: %s\n", save->entries[i].file);
        write_best(&out, "shortest", record.shortest);
        write_best(&out, "cheapest", record.cheapest);
        if (record.medals) {
            lw_buffer_text(&out, "medals:");
            for (size_t medal = 0; medal < LW_COUNT_OF(medal_names); medal++) {
                if (record.medals >> medal & 1) {
                    lw_buffer_format(&out, " %s", medal_names[medal]);
                }
            }
            lw_buffer_text(&out, "\n");
        }
        if (record.draft) {
            lw_buffer_format(&out, "draft: %s\n", record.draft);
        }
    }
    return lw_buffer_take(&out);
}

static lw_status keep_better(lw_save *save, lw_best *best, lw_best offer, lw_error *error) {
    if (offer.commands && (!best->commands || offer.score < best->score)) {
        LW_TRY(lw_notes_keep(&save->texts, lw_span_of(offer.commands), &best->commands, error));
        best->score = offer.score;
    }
    return LW_OK;
}

static lw_status improve(lw_save *save, lw_record *record, lw_record offer, lw_error *error) {
    LW_TRY(keep_better(save, &record->shortest, offer.shortest, error));
    LW_TRY(keep_better(save, &record->cheapest, offer.cheapest, error));
    record->medals |= offer.medals;
    if (offer.draft && !record->draft) {
        return lw_notes_keep(&save->texts, lw_span_of(offer.draft), &record->draft, error);
    }
    return LW_OK;
}

/* What the commands would earn on their own. LW_NO if they do not win. */
static lw_status judge(const lw_level *level, const char *text, lw_par par, lw_job *job,
                       lw_record *earned, lw_error *error) {
    lw_commands commands;
    LW_TRY(lw_commands_read(level, text, &commands, error));
    lw_run run = {0};
    lw_context *context = lw_context_create(level, job);
    lw_status status =
        context ? lw_run_commands(context, commands.items, commands.count, NULL, &run, error)
                : lw_fail_memory(error);
    bool loop = lw_level_about(level)->mode == LW_MODE_LOOP;
    int64_t length = loop ? (int64_t)commands.count : run.tally.ticks;
    *earned = (lw_record){.shortest = {text, length},
                          .cheapest = {loop ? text : NULL, run.tally.spent},
                          .medals = lw_medals_for(par, length, run.tally.spent)};
    lw_run_release(&run);
    lw_context_destroy(context);
    lw_commands_release(&commands);
    return status;
}

lw_status lw_save_win(lw_save *save, const char *file, const lw_level *level, const char *commands,
                      lw_par par, lw_job *job, lw_error *error) {
    lw_record earned, *record;
    LW_TRY(judge(level, commands, par, job, &earned, error));
    /* The level may have changed since the kept solutions won it. */
    lw_record kept = lw_save_record(save, file),
              fresh = {.medals = kept.medals, .draft = kept.draft};
    const char *const old[] = {kept.shortest.commands, kept.cheapest.commands};
    for (size_t i = 0; i < LW_COUNT_OF(old); i++) {
        lw_record again;
        lw_error fault;
        lw_status status = old[i] ? judge(level, old[i], par, job, &again, &fault) : LW_NO;
        if (status == LW_STOPPED) {
            return lw_fail(error, fault.code, "%s", fault.message);
        }
        if (status == LW_OK) {
            LW_TRY(improve(save, &fresh, again, error));
        }
    }
    LW_TRY(improve(save, &fresh, earned, error));
    LW_TRY(open_record(save, lw_span_of(file), &record, error));
    *record = fresh;
    return LW_OK;
}

lw_status lw_save_draft(lw_save *save, const char *file, const char *commands, lw_error *error) {
    lw_record *record;
    LW_TRY(open_record(save, lw_span_of(file), &record, error));
    return lw_notes_keep(&save->texts, lw_span_of(commands), &record->draft, error);
}

/* Takes the offer's solutions out of it, keeping those that win the level as it is now. */
static lw_status replay_offer(lw_save *save, const char *file, const lw_level *level,
                              lw_record *offer, lw_job *job, lw_error *error) {
    const char *const offered[] = {offer->shortest.commands, offer->cheapest.commands};
    offer->shortest = offer->cheapest = (lw_best){0};
    for (size_t i = 0; i < LW_COUNT_OF(offered); i++) {
        lw_error fault;
        if (offered[i] && lw_save_win(save, file, level, offered[i], (lw_par){-1, -1}, job,
                                      &fault) == LW_STOPPED) {
            return lw_fail(error, fault.code, "%s", fault.message);
        }
    }
    return LW_OK;
}

lw_status lw_save_merge(lw_save *save, const lw_save *other, const lw_pack *pack,
                        const lw_registry *registry, lw_job *job, lw_error *error) {
    for (size_t i = 0; i < other->count; i++) {
        const char *file = other->entries[i].file;
        lw_record offer = other->entries[i].record, *record;
        int index =
            pack && lw_save_record(save, file).shortest.commands ? lw_pack_find(pack, file) : -1;
        lw_level *level = NULL;
        if (index >= 0 && lw_pack_load(pack, index, registry, &level, NULL) == LW_STOPPED) {
            return lw_fail_memory(error);
        }
        lw_status status = level ? replay_offer(save, file, level, &offer, job, error) : LW_OK;
        lw_level_destroy(level);
        LW_TRY(status);
        LW_TRY(open_record(save, lw_span_of(file), &record, error));
        LW_TRY(improve(save, record, offer, error));
    }
    return LW_OK;
}

static bool is_solved(const lw_save *save, const lw_pack *pack, int level) {
    return lw_save_record(save, lw_pack_level(pack, level).file).shortest.commands != NULL;
}

int lw_save_reach(const lw_save *save, const lw_pack *pack) {
    int count = lw_pack_about(pack).level_count, reach = 0;
    for (int unsolved = 0; reach < count && unsolved < LW_OPEN_LEVELS; reach++) {
        unsolved += !is_solved(save, pack, reach);
    }
    return reach;
}

int lw_save_next(const lw_save *save, const lw_pack *pack, int level) {
    int reach = lw_save_reach(save, pack), first = level < reach ? LW_MAX(level + 1, 0) : 0;
    for (int step = 0; step < reach; step++) {
        if (!is_solved(save, pack, (first + step) % reach)) {
            return (first + step) % reach;
        }
    }
    return -1;
}

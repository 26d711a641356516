/* What a save's wins are worth. Only commands are believed: all else comes from replaying them. */
#include "base/hash.h"
#include "loopwright/play.h"
#include "play/stored/notes.h"
#include "play/stored/save_data.h"

#include <stdlib.h>
#include <string.h>

enum { WINS_IN_A_RECORD = 2 + LW_MAX_OUTDATED };

static const char *win_of(const lw_record *record, int index) {
    return index == 0   ? record->shortest.commands
           : index == 1 ? record->cheapest.commands
                        : record->outdated[index - 2];
}

static lw_status keep_better(lw_save *save, lw_best *best, lw_best offer, lw_error *error) {
    if (offer.commands && (!best->commands || offer.score < best->score)) {
        LW_TRY(lw_notes_keep(&save->texts, lw_span_of(offer.commands), &best->commands, error));
        best->score = offer.score;
    }
    return LW_OK;
}

static lw_status keep_outdated(lw_save *save, lw_record *record, const char *commands,
                               lw_error *error) {
    for (int i = 0; i < LW_MAX_OUTDATED; i++) {
        if (!record->outdated[i]) {
            return lw_notes_keep(&save->texts, lw_span_of(commands), &record->outdated[i], error);
        }
        if (strcmp(record->outdated[i], commands) == 0) {
            break;
        }
    }
    return LW_OK;
}

/* Betters the record with the commands. LW_NO or LW_INVALID if they do not win. */
static lw_status replay(lw_save *save, lw_record *record, const lw_level *level, const char *text,
                        lw_job *job, lw_error *error) {
    lw_commands commands;
    LW_TRY(lw_commands_read(level, text, &commands, error));
    lw_run run = {0};
    lw_context *context = lw_context_create(level, job);
    lw_status status =
        context ? lw_run_commands(context, commands.items, commands.count, NULL, &run, error)
                : lw_fail_memory(error);
    bool loop = lw_level_about(level)->mode == LW_MODE_LOOP;
    lw_best shortest = {text, loop ? (int64_t)commands.count : run.tally.ticks};
    lw_best cheapest = {loop ? text : NULL, run.tally.spent};
    lw_run_release(&run);
    lw_context_destroy(context);
    lw_commands_release(&commands);
    LW_TRY(status);
    LW_TRY(keep_better(save, &record->shortest, shortest, error));
    return keep_better(save, &record->cheapest, cheapest, error);
}

static lw_status replay_all(lw_save *save, lw_record *judged, const lw_record *record,
                            const lw_level *level, lw_job *job, lw_error *error) {
    for (int i = 0; i < WINS_IN_A_RECORD; i++) {
        const char *commands = win_of(record, i);
        lw_error fault;
        lw_status status = commands ? replay(save, judged, level, commands, job, &fault) : LW_OK;
        if (status == LW_STOPPED) {
            return lw_fail(error, fault.code, "%s", fault.message);
        }
        if (status != LW_OK) {
            LW_TRY(keep_outdated(save, judged, commands, error));
        }
    }
    return LW_OK;
}

/* Never 0, and small enough for a save's text. */
static lw_status hash_level(const lw_level *level, uint64_t *hash, lw_error *error) {
    char *text = lw_draft_write_plain(lw_level_draft(level));
    if (!text) {
        return lw_fail_memory(error);
    }
    *hash = lw_hash(text, strlen(text)) >> 16 | 1;
    lw_free(text);
    return LW_OK;
}

/* What the wins of two records earn on the level. */
static lw_status judge(lw_save *save, lw_record *kept, const lw_record *offer,
                       const lw_level *level, lw_job *job, lw_error *error) {
    lw_record judged = {.draft = kept->draft};
    uint64_t hash = 0;
    LW_TRY(hash_level(level, &hash, error));
    LW_TRY(replay_all(save, &judged, kept, level, job, error));
    LW_TRY(replay_all(save, &judged, offer, level, job, error));
    const lw_record *marked = offer->par_level == hash ? offer : kept;
    if (marked->par_level == hash && judged.shortest.commands) {
        judged.par = marked->par;
        judged.par_level = hash;
        judged.medals = lw_medals_for(judged.par, judged.shortest.score, judged.cheapest.score) &
                        lw_medals_of(level);
    }
    *kept = judged;
    return LW_OK;
}

lw_status lw_save_win(lw_save *save, const char *file, const lw_level *level, const char *commands,
                      lw_par par, lw_job *job, lw_error *error) {
    lw_record offer = {.par = par}, *record;
    LW_TRY(replay(save, &offer, level, commands, job, error));
    if (par.length >= 0) {
        LW_TRY(hash_level(level, &offer.par_level, error));
    }
    LW_TRY(lw_save_open_record(save, lw_span_of(file), &record, error));
    return judge(save, record, &offer, level, job, error);
}

/* With no level to replay them on, scores are all there is to go by. */
static lw_status take_on_trust(lw_save *save, lw_record *record, const lw_record *offer,
                               lw_error *error) {
    LW_TRY(keep_better(save, &record->shortest, offer->shortest, error));
    LW_TRY(keep_better(save, &record->cheapest, offer->cheapest, error));
    for (int i = 0; i < LW_MAX_OUTDATED && offer->outdated[i]; i++) {
        LW_TRY(keep_outdated(save, record, offer->outdated[i], error));
    }
    record->medals |= offer->medals;
    if (!record->par_level) {
        record->par = offer->par;
        record->par_level = offer->par_level;
    }
    return LW_OK;
}

/* Adds an offer to the record of the level that is, or was, called `file`. */
static lw_status take(lw_save *save, const char *file, const lw_record *offer, const lw_pack *pack,
                      const lw_registry *registry, lw_job *job, lw_error *error) {
    int index = pack ? lw_pack_trace(pack, file) : -1;
    lw_record *record;
    file = index < 0 ? file : lw_pack_level(pack, index).file;
    LW_TRY(lw_save_open_record(save, lw_span_of(file), &record, error));
    if (offer->draft && !record->draft) {
        LW_TRY(lw_save_draft(save, file, offer->draft, error));
    }
    lw_level *level = NULL;
    if (index >= 0 && (lw_was_ever_solved(record) || lw_was_ever_solved(offer)) &&
        lw_pack_load(pack, index, registry, &level, NULL) == LW_STOPPED) {
        return lw_fail_memory(error);
    }
    lw_status status = level ? judge(save, record, offer, level, job, error)
                             : take_on_trust(save, record, offer, error);
    lw_level_destroy(level);
    return status;
}

lw_status lw_save_merge(lw_save *save, const lw_save *other, const lw_pack *pack,
                        const lw_registry *registry, lw_job *job, lw_error *error) {
    for (size_t i = 0; i < other->count; i++) {
        const lw_save_entry *entry = &other->entries[i];
        LW_TRY(take(save, entry->file, &entry->record, pack, registry, job, error));
    }
    return LW_OK;
}

lw_status lw_save_review(lw_save *save, const lw_pack *pack, const lw_registry *registry,
                         lw_job *job, lw_error *error) {
    lw_save unreviewed = *save;
    save->entries = NULL;
    save->count = save->capacity = 0;
    lw_status status = lw_save_merge(save, &unreviewed, pack, registry, job, error);
    free(status == LW_OK ? unreviewed.entries : save->entries);
    if (status != LW_OK) {
        save->entries = unreviewed.entries;
        save->count = unreviewed.count;
        save->capacity = unreviewed.capacity;
    }
    return status;
}

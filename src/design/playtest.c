#include "loopwright/playtest.h"

#include "base/json.h"
#include "base/memory.h"
#include "design/ways/ways.h"
#include "play/difference.h"

#include <stdlib.h>
#include <string.h>

typedef struct trial {
    lw_level_trial shown;
    const char *text;
    lw_level *level;
    int64_t *seconds; /* to each solver's first win, in order */
    size_t seconds_capacity, stand_capacity, way_capacity;
} trial;

struct lw_playtest {
    const lw_registry *registry;
    const lw_pack *current;
    lw_arena texts;
    trial *trials;
    size_t count, capacity;
    int testers;
};

/* One tester on one level. */
typedef struct effort {
    bool came, solved;
    int64_t seconds;
    lw_cell stand;
    bool *found; /* for each of the level's ways */
    size_t found_count, found_capacity;
} effort;

lw_playtest *lw_playtest_create(const lw_registry *registry, const lw_pack *current) {
    return lw_duplicate(&(lw_playtest){.registry = registry, .current = current},
                        sizeof(lw_playtest));
}

void lw_playtest_destroy(lw_playtest *playtest) {
    if (!playtest) {
        return;
    }
    for (size_t i = 0; i < playtest->count; i++) {
        trial *at = &playtest->trials[i];
        for (size_t way = 0; way < at->shown.way_count; way++) {
            free(at->shown.ways[way].commands);
            free(at->shown.ways[way].cells);
        }
        free(at->shown.ways);
        free(at->shown.last_stands);
        free(at->seconds);
        lw_level_destroy(at->level);
    }
    lw_arena_release(&playtest->texts);
    free(playtest->trials);
    free(playtest);
}

static lw_status number_version(lw_playtest *playtest, trial *added, lw_error *error) {
    const trial *before = NULL;
    for (trial *at = playtest->trials; at < added; at++) {
        if (strcmp(at->shown.file, added->shown.file) == 0) {
            at->shown.versions++;
            before = at;
        }
    }
    added->shown.version = added->shown.versions = before ? before->shown.versions : 1;
    if (!before) {
        return LW_OK;
    }
    char *change = lw_difference_text(lw_level_draft(before->level), lw_level_draft(added->level));
    const char *kept = change ? lw_arena_text(&playtest->texts, change, strlen(change)) : NULL;
    free(change);
    added->shown.change = kept ? kept : "";
    return kept ? LW_OK : lw_fail_memory(error);
}

static lw_status find_trial(lw_playtest *playtest, const lw_visit *visit, size_t *index,
                            lw_error *error) {
    const lw_pack *pack = playtest->current;
    const char *text = pack ? lw_pack_level(pack, lw_pack_trace(pack, visit->file)).text : NULL;
    text = text ? text : visit->level;
    for (*index = 0; *index < playtest->count; ++*index) {
        const trial *known = &playtest->trials[*index];
        if (strcmp(known->shown.file, visit->file) == 0 && strcmp(known->text, text) == 0) {
            return LW_OK;
        }
    }
    trial added = {.shown = {.median_seconds = -1, .change = ""}};
    added.shown.file = lw_arena_text(&playtest->texts, visit->file, strlen(visit->file));
    added.text = lw_arena_text(&playtest->texts, text, strlen(text));
    if (!added.shown.file || !added.text ||
        !LW_RESERVE(playtest->trials, playtest->capacity, playtest->count + 1)) {
        return lw_fail_memory(error);
    }
    lw_error fault;
    if (lw_level_read(playtest->registry, text, strlen(text), &added.level, &fault) != LW_OK) {
        return lw_fail(error, fault.code, "the level '%.60s' does not load: %s", visit->file,
                       fault.message);
    }
    added.shown.level = added.level;
    playtest->trials[playtest->count++] = added;
    return number_version(playtest, &playtest->trials[*index], error);
}

static lw_status is_intended(const lw_level *level, uint64_t key, lw_job *job, bool *intended,
                             lw_error *error) {
    for (int i = 0; i < lw_level_about(level)->solution_count && !*intended; i++) {
        lw_way way = {0};
        lw_status status =
            lw_way_play(level, lw_level_about(level)->solutions[i], job, &way, error);
        *intended = status == LW_OK && way.key == key;
        lw_way_release(&way);
        if (status > LW_NO) {
            return status;
        }
    }
    return LW_OK;
}

static lw_status note_win(trial *at, effort *tester, lw_way *way, lw_job *job, lw_error *error) {
    lw_level_trial *shown = &at->shown;
    size_t index = 0;
    while (index < shown->way_count && shown->ways[index].key != way->key) {
        index++;
    }
    if (!LW_RESERVE(shown->ways, at->way_capacity, index + 1) ||
        !LW_RESERVE(tester->found, tester->found_capacity, index + 1)) {
        return lw_fail_memory(error);
    }
    if (index == shown->way_count) {
        lw_found_way found = {
            .cells = way->run.route, .cell_count = way->run.route_length, .key = way->key};
        LW_TRY(is_intended(at->level, way->key, job, &found.intended, error));
        found.commands = lw_commands_write(at->level, way->commands.items, way->commands.count);
        if (!found.commands) {
            return lw_fail_memory(error);
        }
        way->run.route = NULL;
        shown->ways[shown->way_count++] = found;
    }
    while (tester->found_count <= index) {
        tester->found[tester->found_count++] = false;
    }
    shown->ways[index].testers += !tester->found[index];
    tester->found[index] = tester->solved = true;
    return LW_OK;
}

/* Commands that the level does not take, as when it has changed since, count as a lost try. */
static lw_status replay(trial *at, effort *tester, const char *text, lw_job *job, lw_error *error) {
    lw_commands commands;
    lw_status status = lw_commands_read(at->level, text, &commands, NULL);
    if (status != LW_OK) {
        return status == LW_INVALID ? LW_OK : lw_fail_memory(error);
    }
    lw_way way = {0};
    status = lw_way_play(at->level, commands, job, &way, error);
    if (status == LW_OK) {
        status = note_win(at, tester, &way, job, error);
    } else if (status == LW_NO) {
        tester->stand = way.run.route_length ? way.run.route[way.run.route_length - 1] : LW_NOWHERE;
        status = LW_OK;
    }
    lw_way_release(&way);
    lw_commands_release(&commands);
    return status;
}

static lw_status replay_visit(trial *at, effort *tester, const lw_visit *visit, lw_job *job,
                              lw_error *error) {
    tester->stand = tester->came ? tester->stand : LW_NOWHERE;
    tester->came = true;
    for (size_t i = 0; i < visit->deed_count; i++) {
        lw_deed deed = visit->deeds[i];
        if (!tester->solved) {
            tester->seconds += deed.seconds;
            at->shown.tries += deed.type == LW_DEED_TRY;
            at->shown.hints += deed.type == LW_DEED_HINT;
        }
        if (deed.type == LW_DEED_TRY) {
            LW_TRY(replay(at, tester, deed.commands, job, error));
        }
    }
    return LW_OK;
}

static lw_status count_effort(trial *at, const effort *tester, bool last, lw_error *error) {
    lw_level_trial *shown = &at->shown;
    if (!LW_RESERVE(at->seconds, at->seconds_capacity, (size_t)shown->solved + 1) ||
        !LW_RESERVE(shown->last_stands, at->stand_capacity, shown->last_stand_count + 1)) {
        return lw_fail_memory(error);
    }
    shown->testers++;
    if (tester->solved) {
        int place = shown->solved++;
        for (; place > 0 && at->seconds[place - 1] > tester->seconds; place--) {
            at->seconds[place] = at->seconds[place - 1];
        }
        at->seconds[place] = tester->seconds;
        shown->median_seconds =
            (at->seconds[(shown->solved - 1) / 2] + at->seconds[shown->solved / 2]) / 2;
        return LW_OK;
    }
    shown->quit += last;
    if (!lw_same_cell(tester->stand, LW_NOWHERE)) {
        shown->last_stands[shown->last_stand_count++] = tester->stand;
    }
    return LW_OK;
}

static lw_status add_log(lw_playtest *playtest, const lw_log *log, effort *efforts, lw_job *job,
                         lw_error *error) {
    size_t count, index = 0;
    const lw_visit *visits = lw_log_visits(log, &count);
    for (size_t i = 0; i < count; i++) {
        LW_TRY(find_trial(playtest, &visits[i], &index, error));
        LW_TRY(replay_visit(&playtest->trials[index], &efforts[index], &visits[i], job, error));
    }
    for (size_t i = 0; i < playtest->count; i++) {
        if (efforts[i].came) {
            LW_TRY(count_effort(&playtest->trials[i], &efforts[i], i == index, error));
        }
    }
    playtest->testers++;
    return LW_OK;
}

lw_status lw_playtest_add(lw_playtest *playtest, const lw_log *log, lw_job *job, lw_error *error) {
    size_t visits;
    lw_log_visits(log, &visits);
    size_t most = playtest->count + visits + 1;
    effort *efforts = calloc(most, sizeof *efforts);
    if (!efforts) {
        return lw_fail_memory(error);
    }
    lw_status status = add_log(playtest, log, efforts, job, error);
    for (size_t i = 0; i < most; i++) {
        free(efforts[i].found);
    }
    free(efforts);
    return status;
}

const lw_level_trial *lw_playtest_level(const lw_playtest *playtest, size_t index) {
    return index < playtest->count ? &playtest->trials[index].shown : NULL;
}

static void write_trial(lw_json *json, const trial *at) {
    const lw_level_trial *shown = &at->shown;
    const lw_level_info *info = lw_level_about(at->level);
    lw_json_object(json, NULL);
    lw_json_string(json, "file", shown->file);
    lw_json_string(json, "name", info->name);
    lw_json_string(json, "level", at->text);
    lw_json_int(json, "version", shown->version);
    lw_json_int(json, "versions", shown->versions);
    lw_json_string(json, "change", shown->change);
    lw_json_int(json, "testers", shown->testers);
    lw_json_int(json, "solved", shown->solved);
    lw_json_real(json, "solve_rate", (double)shown->solved / LW_MAX(shown->testers, 1));
    lw_json_int(json, "gave_up", shown->testers - shown->solved);
    lw_json_int(json, "quit", shown->quit);
    lw_json_int(json, "tries", shown->tries);
    lw_json_int(json, "hints", shown->hints);
    lw_json_int_or_null(json, "median_seconds", shown->median_seconds);
    lw_json_cells(json, "gave_up_at", shown->last_stands, shown->last_stand_count);
    lw_json_bool(json, "states_solution", info->solution_count > 0);
    lw_json_array(json, "ways");
    for (size_t i = 0; i < shown->way_count; i++) {
        const lw_found_way *way = &shown->ways[i];
        lw_json_object(json, NULL);
        lw_json_string(json, "commands", way->commands);
        lw_json_cells(json, "cells", way->cells, way->cell_count);
        lw_json_bool(json, "intended", way->intended);
        lw_json_int(json, "testers", way->testers);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

char *lw_playtest_json(const lw_playtest *playtest) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_int(&json, "testers", playtest->testers);
    lw_json_array(&json, "levels");
    for (size_t i = 0; i < playtest->count; i++) {
        write_trial(&json, &playtest->trials[i]);
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}

#include "work/task.h"

#include "classes/game.h"
#include "loopwright/hint.h"
#include "loopwright/service.h"
#include "own_rules/ruleset.h"
#include "work/threads.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_named(const gd_task *task, const char *name) {
    return strcmp(task->name, name) == 0;
}

/* The task plays the game again for itself, so that the player may go on meanwhile. */
static lw_status take_game(gd_task *task, const gd_game *game, lw_error *error) {
    if (!is_named(task, "hint") && !is_named(task, "path")) {
        return lw_fail(error, LW_E_ARGUMENT, "this task needs a LoopwrightLevel, not a game");
    }
    lw_game_view view = game->game ? lw_game_now(game->game) : (lw_game_view){0};
    if (!game->game || (is_named(task, "path") && view.outcome != LW_UNFINISHED)) {
        return lw_fail(error, LW_E_ARGUMENT, "the game has not started, or has ended");
    }
    bool walks = lw_level_about(view.level)->mode == LW_MODE_WALK;
    size_t count = walks ? (size_t)view.tally.ticks : view.command_count;
    task->loaded = gd_loaded_share(game->loaded);
    task->has_game = true;
    task->ticks = view.tally.ticks;
    task->played = (lw_commands){lw_duplicate(view.commands, LW_MAX(count, 1)), count};
    return task->played.items ? LW_OK : lw_fail_memory(error);
}

static lw_status take_subject(gd_task *task, gd_value subject, lw_error *error) {
    const gd_game *game = gd_instance_of(subject, &gd_game_class);
    if (game) {
        return take_game(task, game, error);
    }
    if (gd_instance_of(subject, &gd_rules_class)) {
        gd_keep(&task->rules, subject);
        return is_named(task, "solve") || is_named(task, "path")
                   ? LW_OK
                   : lw_fail(error, LW_E_ARGUMENT,
                             "this task needs a LoopwrightLevel; set the script as its `rules`");
    }
    if (!gd_instance_of(subject, &gd_level_class)) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "a LoopwrightLevel or a LoopwrightRules is needed, not %.60s",
                       gd_to_chars(subject));
    }
    return gd_level_borrow(subject, &task->loaded, error);
}

lw_status gd_task_open(gd_task *task, gd_value subject, lw_job_options options) {
    gd_host *host = &task->host;
    host->job = host->jobs[0] = gd_job_create(options);
    host->jobs[1] = gd_job_create(options);
    task->status = host->jobs[0] && host->jobs[1] ? take_subject(task, subject, &task->error)
                                                  : lw_fail_memory(&task->error);
    return task->status;
}

void gd_task_add_option(gd_task *task, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (task->option_count < GD_MOST_OPTIONS) {
        vsnprintf(task->options[task->option_count++], sizeof *task->options, format, arguments);
    }
    va_end(arguments);
}

/* ---- Running ---- */

typedef struct session {
    gd_task *task;
    gd_lease lease;
    gd_model_rules alone; /* rules with no level */
    lw_model model;       /* theirs */
    gd_machine *machine;  /* of either, or NULL */
} session;

static lw_status give_hint(const session *self, lw_json *json, lw_error *error) {
    static const char *const types[] = {
        [LW_HINT_NONE] = "none", [LW_HINT_PUT] = "put", [LW_HINT_CUT] = "cut"};
    const lw_level *level = self->lease.level;
    lw_hint hint;
    lw_status status = lw_hint_find(level, self->task->played, self->task->host.job, &hint, error);
    lw_json_object(json, NULL);
    if (status == LW_OK) {
        lw_json_string(json, "type", types[hint.type]);
        lw_json_uint(json, "place", hint.place);
        lw_json_string(json, "command",
                       hint.command < 0 ? "" : lw_level_about(level)->palette[hint.command].name);
        lw_json_string(json, "text", hint.text);
    }
    lw_json_end_object(json);
    return status;
}

static lw_status play_again(const gd_task *task, lw_game *game, lw_error *error) {
    if (lw_level_about(lw_game_now(game).level)->mode == LW_MODE_LOOP) {
        LW_TRY(lw_game_restart(game, task->played.items, task->played.count, error));
        return lw_game_seek(game, task->ticks, error);
    }
    for (size_t i = 0; i < task->played.count; i++) {
        LW_TRY(lw_game_play(game, task->played.items[i], error));
    }
    return LW_OK;
}

static lw_status serve(const session *self, lw_json *json, gd_audit *found, lw_error *error) {
    const gd_task *task = self->task;
    const lw_level *level = self->lease.level;
    const char *options[GD_MOST_OPTIONS + 1] = {0};
    for (int i = 0; i < task->option_count; i++) {
        options[i] = task->options[i];
    }
    lw_game *game = task->has_game ? lw_game_create(level, task->host.job) : NULL;
    lw_request request = {task->name, options, .level = level, .model = level ? NULL : &self->model,
                          .game = game};
    lw_status status = game             ? play_again(task, game, error)
                       : task->has_game ? lw_job_fail(task->host.job, error)
                                        : LW_OK;
    if (status == LW_OK) {
        lw_report report;
        status = lw_serve(&request, task->host.job, &report, error);
        lw_json_report(json, NULL, &report);
        lw_report_release(&report);
    }
    if (game && self->machine) {
        found->origin = *(const uint32_t *)lw_game_now(game).state;
    }
    found->repeats = !is_named(task, "path") && !lw_request_text(&request, "walk") &&
                     (!level || lw_level_about(level)->mode == LW_MODE_LOOP);
    lw_game_destroy(game);
    return status;
}

/* The answer is made here, since a large one would hold up the main thread. */
static lw_status search(void *user, gd_audit *found, lw_error *error) {
    const session *self = user;
    size_t mark = gd_pool_mark();
    gd_report built;
    lw_json *json = gd_report_begin(&built);
    found->origin = self->machine ? self->machine->start : 0;
    lw_status status = is_named(self->task, "hint") ? give_hint(self, json, error)
                                                    : serve(self, json, found, error);
    gd_keep(&self->task->answer, gd_report_end(&built));
    found->answer = self->task->answer;
    gd_pool_drain(mark);
    return status;
}

static lw_status open_rules_alone(void *user, lw_error *error) {
    session *self = user;
    LW_TRY(gd_machine_recall(self->task->rules, &self->alone.machine, error));
    LW_TRY(gd_machine_begin(self->alone.machine, error));
    self->model = gd_model_of(&self->alone);
    return LW_OK;
}

static lw_status start_elsewhere(void *user, lw_error *error) {
    const session *self = user;
    gd_value from = self->task->from;
    if (self->machine && !self->task->has_game) {
        return gd_machine_start_from(self->machine, from, error);
    }
    from = gd_construct(GD_TYPE(VECTOR2I), &from, 1);
    gd_task_add_option(self->task, "from=%d,%d", gd_to_cell(from).x, gd_to_cell(from).y);
    return gd_type_of(from) == GD_TYPE(VECTOR2I)
               ? LW_OK
               : lw_fail(error, LW_E_ARGUMENT, "under these rules, `from` is a Vector2i");
}

static lw_status run(session *self, lw_error *error) {
    gd_task *task = self->task;
    LW_TRY(task->loaded ? gd_lease_open(&self->lease, task->loaded, error)
                        : gd_call_on_main(open_rules_alone, self, error));
    const lw_level *level = self->lease.level;
    const gd_model_rules *rules = level ? gd_model_rules_of(level) : &self->alone;
    self->machine = rules ? rules->machine : NULL;
    if (task->add_limits) {
        LW_TRY(task->add_limits(task, level && lw_level_about(level)->mode == LW_MODE_WALK, error));
    }
    if (gd_type_of(task->from) != GD_TYPE(NIL)) {
        LW_TRY(gd_call_on_main(start_elsewhere, self, error));
    }
    return gd_host_search(self->machine, search, self, error);
}

static lw_status leave_with_rules(void *machine, lw_error *error) {
    gd_machine_leave_with_rules(machine);
    return LW_OK;
}

void gd_task_run(gd_task *task) {
    session self = {.task = task};
    gd_host *outer = gd_host_set(&task->host);
    task->status = run(&self, &task->error);
    gd_lease_close(&self.lease);
    if (self.alone.machine && gd_host_end(self.alone.machine)) {
        gd_call_on_main(leave_with_rules, self.alone.machine, NULL);
    } else if (self.alone.machine) {
        gd_host_destroy(self.alone.machine);
    }
    gd_host_set(outer);
    /* Figures from rules that are at fault mean nothing. */
    if (task->status == LW_INVALID) {
        gd_keep(&task->answer, GD_NIL);
    }
}

void gd_task_cancel(const gd_task *task) {
    for (size_t i = 0; i < LW_COUNT_OF(task->host.jobs) && task->host.jobs[i]; i++) {
        lw_job_cancel(task->host.jobs[i]);
    }
}

gd_value gd_task_close(gd_task *task) {
    gd_task closing = *task;
    *task = (gd_task){0};
    lw_job_destroy(closing.host.jobs[0]);
    lw_job_destroy(closing.host.jobs[1]);
    gd_loaded_release(closing.loaded);
    free(closing.played.items);
    gd_keep(&closing.rules, GD_NIL);
    gd_keep(&closing.from, GD_NIL);
    return gd_answer(closing.status, gd_pooled(closing.answer), &closing.error);
}

#include "work/task.h"

#include "design/ways/subject.h"
#include "loopwright/path.h"
#include "loopwright/solve.h"
#include "model/model.h"
#include "own_rules/script.h"
#include "walk/path_json.h"

#include <string.h>

enum { DEFAULT_LOOP = 4 };

static bool needs_level(gd_question question) {
    return question >= GD_CHECK && question <= GD_EASE;
}

static lw_status take_subject(gd_task *task, gd_value subject) {
    if (gd_instance_of(subject, &gd_rules_class)) {
        gd_keep(&task->host.rules, subject);
        return needs_level(task->question)
                   ? lw_fail(&task->error, LW_E_ARGUMENT,
                             "this task needs a LoopwrightLevel; set the script as its `rules`")
                   : LW_OK;
    }
    if (!gd_instance_of(subject, &gd_level_class)) {
        return lw_fail(&task->error, LW_E_ARGUMENT,
                       "a LoopwrightLevel or a LoopwrightRules is needed, not %.60s",
                       gd_to_chars(subject));
    }
    LW_TRY(gd_level_borrow(subject, &task->loaded, &task->error));
    if (gd_vocabulary_is_own(task->loaded->vocabulary)) {
        task->host.vocabulary = task->loaded->vocabulary;
    }
    return LW_OK;
}

lw_status gd_task_open(gd_task *task, gd_value subject, const lw_job_options *options) {
    task->host.job = lw_job_create(options);
    task->status = task->host.job ? take_subject(task, subject) : lw_fail_memory(&task->error);
    return task->status;
}

/* ---- Questions about any model ---- */

static lw_status solve_loops(gd_task *task, const lw_model *model, int max_loop) {
    bool whole = task->question == GD_SOLVE;
    lw_solve_options options = {.max_loop = task->max_loop ? task->max_loop : max_loop,
                                .count = true,
                                .best = whole,
                                .max_routes = whole && model->cell ? task->max_routes : 0};
    lw_solution solution;
    lw_status status = lw_solve(model, &options, task->host.job, &solution, &task->error);
    task->report = status == LW_INVALID ? NULL : lw_solution_json(model, &solution);
    lw_solution_release(&solution);
    return status;
}

static lw_status solve_walk(gd_task *task, const lw_model *model) {
    lw_path path = {0};
    lw_stories stories = {0};
    lw_status status = lw_path_find(model, NULL, task->host.job, &path, &task->error);
    bool has_stories = status == LW_OK && task->question == GD_SOLVE && task->max_routes;
    if (has_stories) {
        status =
            lw_path_stories(model, NULL, task->max_routes, task->host.job, &stories, &task->error);
    }
    task->report = lw_walk_json(model, &path, has_stories && !status ? &stories : NULL, NULL);
    lw_path_release(&path);
    lw_stories_release(&stories);
    return status;
}

static lw_status reach(gd_task *task, const lw_model *limited) {
    lw_model model = *limited;
    model.has_budget = model.has_tick_limit = false;
    void *context;
    if (!model.cell) {
        return lw_fail(&task->error, LW_E_RULES, "a path to a cell needs rules with _cell(state)");
    }
    if (!lw_model_open(&model, task->host.job, &context)) {
        return lw_fail_memory(&task->error);
    }
    lw_cell start = model.cell(context, model.start);
    lw_model_close(&model, context);
    lw_path found = {0}, stay = {.commands = (uint8_t[]){0}, .cells = &start};
    bool is_there = lw_same_cell(start, task->host.target);
    lw_status status =
        is_there ? LW_OK : lw_path_find(&model, NULL, task->host.job, &found, &task->error);
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_path(&json, "commands", &model, is_there ? &stay : &found);
    lw_json_end_object(&json);
    task->report = lw_buffer_take(&json.out);
    lw_path_release(&found);
    return status;
}

static lw_status ask_model(gd_task *task, const lw_model *model, const lw_level_info *info) {
    bool walks = info && info->mode == LW_MODE_WALK;
    if (task->question == GD_REACH) {
        return reach(task, model);
    }
    if (task->question == GD_WALK || (walks && task->question == GD_SOLVE)) {
        return solve_walk(task, model);
    }
    if (walks) {
        return lw_fail(&task->error, LW_E_ARGUMENT, "a level in walk mode has no loops to count");
    }
    return solve_loops(task, model, info ? info->max_loop : DEFAULT_LOOP);
}

static lw_status ask_rules(gd_task *task, const lw_rules_source *rules) {
    const lw_model *model;
    LW_TRY(rules->build(rules->user, NULL, &model, &task->error));
    lw_status status = ask_model(task, model, NULL);
    rules->release(rules->user, model);
    return status;
}

/* ---- Questions about a level ---- */

static lw_status check(gd_task *task, const lw_level *level, const lw_rules_source *rules) {
    lw_check_report report;
    lw_status status = lw_check(level, rules, task->host.job, &report, &task->error);
    task->report = lw_check_json(&report);
    lw_check_release(&report);
    return status;
}

static lw_status analyze(gd_task *task, const lw_level *level, const lw_rules_source *rules) {
    lw_analysis analysis;
    lw_status status = lw_analyze(level, rules, task->question == GD_ANALYZE ? LW_ANALYZE_ALL : 0,
                                  task->host.job, &analysis, &task->error);
    task->report = lw_analysis_json(&analysis);
    lw_analysis_release(&analysis);
    return status;
}

/* An edited level should not gain a line that its designer never wrote. */
static void take_back_palette(const gd_loaded *loaded, lw_suggestions *found) {
    for (size_t i = 0; loaded->has_lent_palette && i < found->count; i++) {
        lw_draft *draft = (lw_draft *)lw_level_draft(found->items[i].level);
        const char *palette = lw_draft_get(draft, "commands", 0);
        if (palette && strcmp(palette, loaded->vocabulary->palette) == 0) {
            lw_draft_set(draft, "commands", NULL, NULL);
        }
    }
}

static lw_status suggest(gd_task *task, const lw_level *level, const lw_rules_source *rules) {
    static const lw_aim aims[] = {
        [GD_TIGHTEN] = LW_TIGHTER, [GD_HARDEN] = LW_HARDER, [GD_EASE] = LW_EASIER};
    lw_suggestions found;
    lw_status status = lw_suggest(level, rules, &(lw_suggest_options){.aim = aims[task->question]},
                                  task->host.job, &found, &task->error);
    take_back_palette(task->loaded, &found);
    task->report = lw_suggestions_json(&found);
    lw_suggestions_release(&found);
    return status;
}

static lw_status ask_level(gd_task *task, const lw_level *level, const lw_rules_source *rules) {
    if (task->question == GD_CHECK) {
        return check(task, level, rules);
    }
    if (needs_level(task->question)) {
        return (task->question < GD_TIGHTEN ? analyze : suggest)(task, level, rules);
    }
    lw_subject subject;
    LW_TRY(lw_subject_open(level, rules, &subject, &task->error));
    lw_status status = ask_model(task, subject.model, subject.info);
    lw_subject_close(&subject);
    return status;
}

void gd_task_run(gd_task *task) {
    gd_host *host = &task->host;
    lw_rules_source source = gd_host_source(host);
    task->status = task->loaded
                       ? ask_level(task, task->loaded->level, host->vocabulary ? &source : NULL)
                       : ask_rules(task, &source);
    if (host->status != LW_OK) {
        task->status = host->status;
        task->error = host->failure;
    }
    /* Figures from rules that are at fault mean nothing. */
    if (task->status == LW_INVALID) {
        lw_free(task->report);
        return;
    }
    /* Read here, since a large report would hold up the main thread. */
    size_t mark = gd_pool_mark();
    gd_keep(&task->answer, gd_report(task->report));
    gd_pool_drain(mark);
}

gd_value gd_task_close(gd_task *task) {
    gd_task closing = *task;
    *task = (gd_task){0};
    lw_job_destroy(closing.host.job);
    gd_loaded_release(closing.loaded);
    gd_keep(&closing.host.rules, GD_NIL);
    return gd_answer(closing.status, gd_pooled(closing.answer), &closing.error);
}

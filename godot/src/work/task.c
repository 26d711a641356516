#include "work/task.h"

#include "own_rules/script.h"
#include "work/threads.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static lw_status take_subject(gd_task *task, gd_value subject) {
    if (task->game) {
        return LW_OK;
    }
    if (gd_instance_of(subject, &gd_rules_class)) {
        gd_keep(&task->host.rules, subject);
        return strcmp(task->name, "solve") != 0 && strcmp(task->name, "path") != 0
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

lw_status gd_task_open(gd_task *task, gd_value subject, lw_job_options options) {
    task->host.job = gd_job_create(options);
    task->status = task->host.job ? take_subject(task, subject) : lw_fail_memory(&task->error);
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

/* An edited level should not gain a line that its designer never wrote. */
static void take_back_palette(const gd_vocabulary *vocabulary, gd_value suggestions) {
    for (int64_t i = 0; i < gd_size(suggestions); i++) {
        gd_value suggestion = gd_at(suggestions, i);
        const char *text = gd_to_chars(gd_get(suggestion, gd_text("level")));
        lw_draft *draft;
        if (lw_draft_read(vocabulary->registry, text, strlen(text), &draft, NULL) != LW_OK) {
            continue;
        }
        const char *palette = lw_draft_get(draft, "commands", 0);
        if (palette && strcmp(palette, vocabulary->palette) == 0) {
            lw_draft_set(draft, "commands", NULL, NULL);
            gd_put(suggestion, "level", gd_text(gd_pooled_chars(lw_draft_write(draft))));
        }
        lw_draft_destroy(draft);
    }
}

/* Made here, since a large report would hold up the main thread. */
static void keep_answer(gd_task *task, const lw_report *report) {
    size_t mark = gd_pool_mark();
    gd_report built;
    lw_json_report(gd_report_begin(&built), NULL, report);
    gd_keep(&task->answer, gd_report_end(&built));
    if (strcmp(task->name, "suggest") == 0 && task->loaded->has_lent_palette) {
        take_back_palette(task->loaded->vocabulary, gd_get(task->answer, gd_text("suggestions")));
    }
    gd_pool_drain(mark);
}

void gd_task_run(gd_task *task) {
    gd_host *host = &task->host;
    const char *options[GD_MOST_OPTIONS + 1] = {0};
    for (int i = 0; i < task->option_count; i++) {
        options[i] = task->options[i];
    }
    lw_rules_source source = gd_host_source(host);
    bool has_script = host->vocabulary || (!task->loaded && !task->game);
    lw_request request = {task->name, options, .level = task->loaded ? task->loaded->level : NULL,
                          .rules = has_script ? &source : NULL, .game = task->game};
    lw_report report;
    task->status = lw_serve(&request, host->job, &report, &task->error);
    keep_answer(task, &report);
    lw_report_release(&report);
    if (host->status != LW_OK) {
        task->status = host->status;
        task->error = host->failure;
    }
    /* Figures from rules that are at fault mean nothing. */
    if (task->status == LW_INVALID) {
        gd_keep(&task->answer, GD_NIL);
    }
}

gd_value gd_task_close(gd_task *task) {
    gd_task closing = *task;
    *task = (gd_task){0};
    lw_job_destroy(closing.host.job);
    gd_loaded_release(closing.loaded);
    gd_keep(&closing.host.rules, GD_NIL);
    return gd_answer(closing.status, gd_pooled(closing.answer), &closing.error);
}

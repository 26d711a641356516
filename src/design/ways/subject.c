#include "design/ways/subject.h"

#include "base/text.h"
#include "design/ways/view.h"

#include <stdlib.h>

typedef struct lw_hosted {
    const lw_model *built;
    lw_view view;
} lw_hosted;

lw_subject lw_subject_of(const lw_level *level) {
    return (lw_subject){
        .level = level, .info = lw_level_about(level), .model = lw_level_model(level)};
}

static lw_status find_command(const lw_model *model, const char *name, uint8_t *index,
                              lw_error *error) {
    for (int command = 0; command < model->palette_size; command++) {
        if (lw_span_is(lw_span_of(model->commands[command].name), name)) {
            *index = (uint8_t)command;
            return LW_OK;
        }
    }
    return lw_fail(error, LW_E_RULES,
                   "the rules have no command '%s'; list theirs in the level's 'commands'", name);
}

/* Lays the level's palette and limits over a host's model. */
static lw_status fit_to_level(lw_hosted *hosted, const lw_level_info *info, lw_error *error) {
    LW_TRY(lw_model_validate(hosted->built, error));
    if (!hosted->built->cell) {
        return lw_fail(error, LW_E_RULES,
                       "the design tools need rules that tell the player's cell");
    }
    uint8_t palette[LW_MAX_PALETTE];
    for (int i = 0; i < info->palette_size; i++) {
        LW_TRY(find_command(hosted->built, info->palette[i].kind->name, &palette[i], error));
    }
    lw_view *view = &hosted->view;
    lw_view_begin(view, hosted->built, palette, info->palette_size);
    for (int i = 0; i < info->palette_size; i++) {
        view->commands[i].cost = info->palette[i].cost;
    }
    if (info->budget != LW_UNLIMITED) {
        view->model.has_budget = true;
        view->model.budget = info->budget;
    }
    if (info->ticks != LW_UNLIMITED) {
        view->model.has_tick_limit = true;
        view->model.ticks = info->ticks;
    }
    return LW_OK;
}

static lw_status host(lw_subject *subject, lw_error *error) {
    const lw_rules_source *rules = subject->rules;
    if (!rules->build) {
        return lw_fail(error, LW_E_ARGUMENT, "a rules source needs 'build'");
    }
    lw_hosted *hosted = subject->hosted = calloc(1, sizeof *hosted);
    if (!hosted) {
        return lw_fail_memory(error);
    }
    lw_error cause = {.code = LW_E_RULES, .message = "the rules could not be built"};
    const lw_model *built = NULL;
    lw_status status = rules->build(rules->user, lw_level_draft(subject->level), &built, &cause);
    if (status != LW_OK) {
        if (error) {
            *error = cause;
        }
        return status;
    }
    hosted->built = built;
    LW_TRY(fit_to_level(hosted, subject->info, error));
    hosted->view.model.thread_safe &= rules->thread_safe;
    subject->model = &hosted->view.model;
    return LW_OK;
}

static lw_status adopt_rules(lw_subject *subject, const lw_rules_source *rules, lw_error *error) {
    subject->rules = rules;
    lw_status status = rules ? host(subject, error) : LW_OK;
    if (status != LW_OK) {
        lw_subject_close(subject);
    }
    return status;
}

lw_status lw_subject_open(const lw_level *level, const lw_rules_source *rules, lw_subject *subject,
                          lw_error *error) {
    *subject = lw_subject_of(level);
    lw_status status = adopt_rules(subject, rules, error);
    return status == LW_NO ? lw_fail(error, LW_E_RULES, "the rules do not allow this map") : status;
}

lw_status lw_subject_load(const lw_draft *draft, const lw_rules_source *rules, lw_subject *subject,
                          lw_error *error) {
    *subject = (lw_subject){0};
    lw_level *level = NULL;
    lw_status status = lw_level_create(draft, &level, error);
    if (status != LW_OK) {
        return status == LW_INVALID ? LW_NO : status;
    }
    *subject = lw_subject_of(level);
    subject->owned = level;
    return adopt_rules(subject, rules, error);
}

void lw_subject_close(lw_subject *subject) {
    if (subject->hosted && subject->hosted->built && subject->rules->release) {
        subject->rules->release(subject->rules->user, subject->hosted->built);
    }
    free(subject->hosted);
    lw_level_destroy(subject->owned);
    *subject = (lw_subject){0};
}

int lw_subject_threads(const lw_subject *subject, const lw_job *job) {
    return subject->rules && !subject->rules->thread_safe ? 1 : job->options.threads;
}

#include "design/ways/subject.h"

lw_subject lw_subject_of(const lw_level *level) {
    return (lw_subject){
        .level = level, .info = lw_level_about(level), .model = lw_level_model(level)};
}

static lw_status own(const lw_draft *draft, lw_subject *subject, lw_error *error) {
    lw_level *level;
    LW_TRY(lw_level_create(draft, &level, error));
    *subject = lw_subject_of(level);
    subject->owned = level;
    return LW_OK;
}

lw_status lw_subject_open(const lw_level *level, const lw_rules_source *rules, lw_subject *subject,
                          lw_error *error) {
    *subject = lw_subject_of(level);
    if (!rules) {
        return LW_OK;
    }
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    if (!draft) {
        return lw_fail_memory(error);
    }
    lw_draft_set_rules(draft, rules);
    lw_status status = own(draft, subject, error);
    lw_draft_destroy(draft);
    return status;
}

lw_status lw_subject_load(const lw_draft *draft, lw_subject *subject, lw_error *error) {
    *subject = (lw_subject){0};
    lw_error cause;
    lw_status status = own(draft, subject, &cause);
    if (status == LW_INVALID && cause.code != LW_E_RULES) {
        return LW_NO;
    }
    if (status != LW_OK && error) {
        *error = cause;
    }
    return status;
}

void lw_subject_close(lw_subject *subject) {
    lw_level_destroy(subject->owned);
    *subject = (lw_subject){0};
}

int lw_subject_threads(const lw_subject *subject, const lw_job *job) {
    return subject->info->thread_safe ? job->options.threads : 1;
}

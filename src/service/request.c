/* What a request is about. */
#include "service/request.h"

lw_status lw_request_need_level(const lw_request *request, lw_error *error) {
    return request->level ? LW_OK
                          : lw_fail(error, LW_E_ARGUMENT, "%s needs a level", request->name);
}

lw_status lw_report_open_model(lw_report *report, lw_error *error) {
    const lw_rules_source *rules = report->request.rules;
    if (rules && !report->request.level) {
        const lw_model *model;
        LW_TRY(rules->build(rules->user, NULL, &model, error));
        report->model = model;
        return LW_OK;
    }
    LW_TRY(lw_request_need_level(&report->request, error));
    if (rules) {
        lw_draft *draft = lw_draft_copy(lw_level_draft(report->request.level));
        if (!draft) {
            return lw_fail_memory(error);
        }
        lw_draft_set_rules(draft, rules);
        LW_TRY(lw_level_adopt(draft, &report->ruled_level, error));
        report->request.level = report->ruled_level;
    }
    report->model = lw_level_model(report->request.level);
    return LW_OK;
}

void lw_report_close_model(lw_report *report) {
    const lw_rules_source *rules = report->request.rules;
    if (rules && !report->request.level && report->model) {
        rules->release(rules->user, report->model);
    }
    lw_level_destroy(report->ruled_level);
}

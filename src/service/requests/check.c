#include "service/request.h"

static const lw_request_option options[] = {{0}};

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    LW_TRY(lw_request_need_level(request, error));
    lw_status status = lw_check(request->level, NULL, job, &report->check, error);
    report->has_findings = report->check.fault_count > 0 || *report->check.unfinished;
    return status;
}

const char *lw_check_result(lw_status status) {
    static const char *const results[] = {"passed", "failed", "invalid", "stopped"};
    return results[status];
}

static void write_report(lw_json *json, const lw_report *report) {
    static const char *const types[] = {"unwinnable", "solution_fails", "too_many_routes",
                                        "bypassed", "shortcut"};
    const lw_check_report *check = &report->check;
    lw_json_string(json, "result", lw_check_result(report->status));
    if (*check->unfinished) {
        lw_json_string(json, "unfinished", check->unfinished);
    }
    lw_json_array(json, "faults");
    for (size_t i = 0; i < check->fault_count; i++) {
        const lw_fault *fault = &check->faults[i];
        lw_json_object(json, NULL);
        lw_json_string(json, "type", types[fault->type]);
        lw_json_string(json, "message", fault->message);
        lw_json_way(json, "example", check->level, &fault->example);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

static void release(lw_report *report) {
    lw_check_release(&report->check);
}

const lw_request_type lw_check_request = {"check", options, serve, write_report, release};

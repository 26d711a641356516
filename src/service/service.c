#include "service/request.h"

#include <string.h>

#define ADDRESS(name) &lw_##name##_request,
static const lw_request_type *const types[] = {LW_REQUESTS(ADDRESS)};

static const lw_request_type *type_named(const char *name) {
    for (size_t i = 0; name && i < LW_COUNT_OF(types); i++) {
        if (lw_span_equals(lw_span_of(name), types[i]->name)) {
            return types[i];
        }
    }
    return NULL;
}

const lw_request_option *lw_request_options(const char *name) {
    const lw_request_type *type = type_named(name);
    return type ? type->options : NULL;
}

lw_status lw_request_validate(const lw_request *request, lw_error *error) {
    const lw_request_type *type = type_named(request->name);
    return type ? lw_options_validate(request, type->options, error)
                : lw_fail(error, LW_E_ARGUMENT, "there is no request '%.60s'",
                          request->name ? request->name : "");
}

lw_status lw_serve(const lw_request *request, lw_job *job, lw_report *report, lw_error *error) {
    memset(report, 0, sizeof *report);
    report->request = *request;
    report->status = lw_request_validate(request, error);
    if (report->status == LW_OK) {
        report->status = type_named(request->name)->serve(report, job, error);
    }
    if (report->status != LW_STOPPED) {
        report->has_findings = report->status != LW_INVALID;
    }
    return report->status;
}

void lw_report_release(lw_report *report) {
    const lw_request_type *type = type_named(report->request.name);
    if (type && type->release) {
        type->release(report);
    }
    memset(report, 0, sizeof *report);
}

void lw_json_report(lw_json *json, const char *key, const lw_report *report) {
    const lw_request_type *type = type_named(report->request.name);
    lw_json_object(json, key);
    if (type && report->status != LW_INVALID) {
        type->write(json, report);
    }
    lw_json_end_object(json);
}

char *lw_report_json(const lw_report *report) {
    lw_json json = {0};
    lw_json_report(&json, NULL, report);
    return lw_buffer_take(&json.out);
}

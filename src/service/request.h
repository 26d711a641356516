/* What a request is made of. To add one, write requests/NAME.c and list it below. */
#ifndef LW_SERVICE_REQUEST_H
#define LW_SERVICE_REQUEST_H

#include "base/job.h"
#include "base/json.h"
#include "base/memory.h"
#include "service/options.h"
#include "service/values.h"

typedef struct lw_request_type {
    const char *name;
    const lw_request_option *options;
    /* Fills in its member of the report, which starts zeroed and holds a valid request. After
     * LW_STOPPED it sets `has_findings` if there is anything to show. */
    lw_status (*serve)(lw_report *report, lw_job *job, lw_error *error);
    /* The members of the report's object. */
    void (*write)(lw_json *json, const lw_report *report);
    void (*release)(lw_report *report); /* may be NULL */
} lw_request_type;

#define LW_REQUESTS(X)                                                                             \
    X(solve) X(run) X(path) X(check) X(analyze) X(rules) X(suggest) X(generate) X(kinds)

#define LW_DECLARE_REQUEST(name) extern const lw_request_type lw_##name##_request;
LW_REQUESTS(LW_DECLARE_REQUEST)

/* LW_INVALID for a request with no level. */
lw_status lw_request_need_level(const lw_request *request, lw_error *error);

/* Sets the report's model: its level's, or the request's own. */
lw_status lw_report_find_model(lw_report *report, lw_error *error);

#endif

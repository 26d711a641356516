/* Carries a request to the service. Its arguments are a level's text, or none, and the options. */
#include "calls.h"

#include <stdlib.h>

/* A request that is stopped still has a report, so that is an answer too. */
static lw_status serve(web_call *call, const lw_request *request) {
    lw_report report;
    lw_status status = lw_serve(request, call->job, &report, call->error);
    lw_json_object(call->json, NULL);
    lw_json_int(call->json, "status", status);
    lw_json_report(call->json, "report", &report);
    lw_json_string(call->json, "stopped", status == LW_STOPPED ? call->error->message : NULL);
    lw_json_end_object(call->json);
    lw_report_release(&report);
    return status == LW_INVALID ? status : LW_OK;
}

lw_status web_request(web_call *call, const char *name) {
    lw_level *level = NULL;
    LW_TRY(web_span(call, 0).size ? web_level(call, 0, &level) : LW_OK);
    const char **options = calloc((size_t)call->arg_count + 1, sizeof *options);
    for (int i = 1; options && i < call->arg_count; i++) {
        options[i - 1] = web_text(call, i);
    }
    lw_request request = {name, options, .level = level, .registry = call->registry};
    lw_status status = options ? serve(call, &request) : lw_fail_memory(call->error);
    free(options);
    lw_level_destroy(level);
    return status;
}

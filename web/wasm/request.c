/* Carries a request to the service. Its arguments are a level's text, or none, and the options;
 * for rules, the text is a pack's. */
#include "ask.h"
#include "calls.h"

#include <stdlib.h>
#include <string.h>

static void write_answer(lw_json *json, lw_status status, const lw_report *report,
                         const char *stopped) {
    lw_json_object(json, NULL);
    lw_json_int(json, "status", status);
    lw_json_report(json, "report", report);
    lw_json_string(json, "stopped", stopped);
    lw_json_end_object(json);
}

static bool tell_early(void *user, const lw_report *report) {
    lw_json json = {0};
    write_answer(&json, LW_STOPPED, report, NULL);
    return web_tell("early", &json);
}

/* A request that is stopped still has a report, so that is an answer too. */
static lw_status serve(web_call *call, lw_request *request) {
    lw_report report;
    request->on_report = tell_early;
    lw_status status = lw_serve(request, call->job, &report, call->error);
    write_answer(call->json, status, &report, status == LW_STOPPED ? call->error->message : NULL);
    lw_report_release(&report);
    return status == LW_INVALID ? status : LW_OK;
}

lw_status web_request(web_call *call, const char *name) {
    lw_level *level = NULL;
    lw_pack *pack = NULL;
    if (web_span(call, 0).size) {
        LW_TRY(strcmp(name, "rules") == 0 ? web_pack(call, 0, &pack) : web_level(call, 0, &level));
    }
    const char **options = calloc((size_t)call->arg_count + 1, sizeof *options);
    for (int i = 1; options && i < call->arg_count; i++) {
        options[i - 1] = web_text(call, i);
    }
    lw_request request = {name, options, .level = level, .registry = call->registry, .pack = pack};
    lw_status status = options ? serve(call, &request) : lw_fail_memory(call->error);
    free(options);
    lw_level_destroy(level);
    lw_pack_destroy(pack);
    return status;
}

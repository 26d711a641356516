#include "call.h"

#include "ask.h"

#include <stdlib.h>

static bool tell_page(void *user, const lw_progress *progress) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_string(&json, "stage", progress->stage);
    lw_json_real(&json, "fraction", progress->fraction);
    lw_json_array(&json, "by_length");
    for (int length = 0; length < progress->lengths; length++) {
        lw_json_uint(&json, NULL, progress->by_length[length]);
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return web_tell("progress", &json);
}

/* Phones end a page long before it has the native default. */
#define JOB_MEMORY ((size_t)512 << 20)

lw_job_options web_job_options(void) {
    return (lw_job_options){.threads = 1, .memory_bytes = JOB_MEMORY, .on_progress = tell_page};
}

lw_span web_span(const web_call *call, int index) {
    return index < call->arg_count ? call->args[index] : lw_span_of("");
}

const char *web_text(const web_call *call, int index) {
    return web_span(call, index).at;
}

int64_t web_int(const web_call *call, int index) {
    return strtoll(web_text(call, index), NULL, 10);
}

lw_status web_level(const web_call *call, int index, lw_level **level) {
    lw_span text = web_span(call, index);
    return lw_level_read(call->registry, text.at, text.size, level, call->error);
}

lw_status web_pack(const web_call *call, int index, lw_pack **pack) {
    lw_span text = web_span(call, index);
    return lw_pack_read(text.at, text.size, pack, call->error);
}

lw_status web_commands(const web_call *call, int index, const lw_level *level,
                       lw_commands *commands) {
    *commands = (lw_commands){0};
    const char *text = web_text(call, index);
    return *text ? lw_commands_read(level, text, commands, call->error) : LW_OK;
}

lw_status web_search_status(const web_call *call, lw_status status) {
    bool is_limit = status == LW_INVALID &&
                    (call->error->code == LW_E_TOO_LARGE || call->error->code == LW_E_UNSUPPORTED);
    return is_limit ? LW_STOPPED : status;
}

void web_json_handle(lw_json *json, const char *key, const void *object) {
    lw_json_uint(json, key, (uintptr_t)object);
}

void *web_handle(const web_call *call, int index) {
    return (void *)(uintptr_t)web_int(call, index); /* NOLINT(performance-no-int-to-ptr) */
}

lw_status web_answer(web_call *call, char *json) {
    lw_json_raw(call->json, NULL, json);
    lw_free(json);
    return LW_OK;
}

lw_status web_answer_text(web_call *call, char *text) {
    lw_json_string(call->json, NULL, text);
    call->json->out.failed |= !text;
    lw_free(text);
    return LW_OK;
}

/* The module's entry points. `request` is the call's name and then its arguments, each as a 32-bit
 * size, the bytes and a NUL. The answer, for free(), is {"value": ...} or {"error": ...}; NULL when
 * out of memory. `seconds` is the time limit, 0 for none. */
#include "base/memory.h"
#include "calls.h"

#include <stdlib.h>
#include <string.h>

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(name)))
#else
#define EXPORTED(name)
#endif

#define ROW(name) {#name, web_##name},
static const struct {
    const char *name;
    lw_status (*run)(web_call *call);
} calls[] = {WEB_CALLS(ROW)};

static lw_status dispatch(web_call *call, const char *name) {
    for (size_t i = 0; i < LW_COUNT_OF(calls); i++) {
        if (strcmp(calls[i].name, name) == 0) {
            return calls[i].run(call);
        }
    }
#ifdef WEB_GAME_ONLY
    return lw_fail(call->error, LW_E_UNKNOWN_NAME, "there is no call '%s'", name);
#else
    return web_request(call, name);
#endif
}

static lw_status unpack_and_dispatch(web_call *call, const char *request, size_t size) {
    lw_span *words = NULL;
    size_t count = 0, capacity = 0;
    for (size_t at = 0; at < size; count++) {
        if (!LW_RESERVE(words, capacity, count + 1)) {
            free(words);
            return lw_fail_memory(call->error);
        }
        uint32_t length;
        memcpy(&length, request + at, sizeof length);
        words[count] = (lw_span){request + at + sizeof length, length};
        at += sizeof length + length + 1;
    }
    call->args = words + 1;
    call->arg_count = (int)count - 1;
    lw_status status = dispatch(call, words[0].at);
    free(words);
    return status;
}

EXPORTED("open") lw_registry *web_open(void) {
    return lw_registry_create();
}

EXPORTED("run")
char *web_run(const lw_registry *registry, const char *request, size_t size, double seconds) {
    lw_job_options options = web_job_options();
    options.timeout_seconds = seconds;
    lw_json value = {0}, answer = {0};
    lw_error error = {0};
    web_call call = {registry, lw_job_create(&options), .json = &value, .error = &error};
    lw_status status =
        call.job ? unpack_and_dispatch(&call, request, size) : lw_fail_memory(&error);
    lw_json_object(&answer, NULL);
    lw_json_int(&answer, "status", status);
    if (status == LW_INVALID || status == LW_STOPPED) {
        lw_json_error(&answer, "error", &error);
    } else if (value.out.failed || value.out.size) {
        lw_json_raw(&answer, "value", value.out.failed ? NULL : value.out.text);
    }
    lw_json_end_object(&answer);
    lw_buffer_release(&value.out);
    lw_job_destroy(call.job);
    return lw_buffer_take(&answer.out);
}

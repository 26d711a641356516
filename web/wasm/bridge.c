/* The module's entry points. `request` is a list of words, which is freed: the call's name and then
 * its arguments. The answer, for free(), is {"value": ...} or {"error": ...}; NULL when out of
 * memory. `seconds` is the time limit, 0 for none. `peers` workers make the same call. */
#include "ask.h"
#include "base/memory.h"
#include "calls.h"
#include "studio/peers.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(name)))

__attribute__((import_module("page"), import_name("now"))) double page_milliseconds(void);

/* In place of libc's, whose 64-bit integers are slow to pass. Searches look at the clock often. */
int __wrap_clock_gettime(clockid_t clock, struct timespec *time) {
    int64_t microseconds = (int64_t)(page_milliseconds() * 1000);
    *time = (struct timespec){microseconds / 1000000, (long)(microseconds % 1000000) * 1000};
    return 0;
}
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

static lw_status unpack_and_dispatch(web_call *call, lw_span request) {
    lw_span *words = NULL;
    size_t count = 0, capacity = 0;
    for (lw_span word; web_next_word(&request, &word); count++) {
        if (!LW_RESERVE(words, capacity, count + 1)) {
            free(words);
            return lw_fail_memory(call->error);
        }
        words[count] = word;
    }
    call->args = words + 1;
    call->arg_count = (int)count - 1;
    lw_status status = dispatch(call, count ? words[0].at : "");
    free(words);
    return status;
}

EXPORTED("open") lw_registry *web_open(void) {
    return lw_registry_create();
}

EXPORTED("run")
char *web_run(const lw_registry *registry, char *request, size_t size, double seconds, int peers,
              int place) {
    lw_job_options options = web_job_options();
    options.timeout_seconds = seconds;
#ifndef WEB_GAME_ONLY
    web_peers others;
    options.peers = web_peers_open(&others, peers, place);
#endif
    lw_json value = {0}, answer = {0};
    lw_error error = {0};
    web_call call = {registry, lw_job_create(&options), .json = &value, .error = &error};
    lw_status status =
        call.job ? unpack_and_dispatch(&call, (lw_span){request, size}) : lw_fail_memory(&error);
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
    free(request);
#ifndef WEB_GAME_ONLY
    lw_buffer_release(&others.heard);
#endif
    return lw_buffer_take(&answer.out);
}

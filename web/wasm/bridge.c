#include "base/memory.h"
#include "calls.h"

#include <stdlib.h>
#include <string.h>

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(name)))

__attribute__((import_module("page"), import_name("progress"))) void
page_progress(const char *stage, double fraction);

static bool tell_page(void *user, const lw_progress *progress) {
    (void)user;
    page_progress(progress->stage, progress->fraction);
    return true;
}
#define ON_PROGRESS tell_page
#else
#define EXPORTED(name)
#define ON_PROGRESS NULL
#endif

/* Phones end a page long before it has the native default. */
#define JOB_MEMORY ((size_t)512 << 20)

#define ROW(name) {#name, web_##name},
static const struct {
    const char *name;
    lw_status (*run)(web_call *call);
} calls[] = {WEB_CALLS(ROW)};

lw_job_options web_job_options(void) {
    return (lw_job_options){.threads = 1,
                            .memory_bytes = JOB_MEMORY,
                            .vector = LW_VECTOR_PORTABLE,
                            .on_progress = ON_PROGRESS};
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

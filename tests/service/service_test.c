#include "base/json.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "support/support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char LOOSE[] = "loop: 2\nroutes: 1\nsolution: right down\nmap:\n@.\n.e\n";
static const char WALK[] = "mode: walk\nmap:\n@.#.\n.X#.\n";

static const struct {
    const char *name, *level, *options[3];
    lw_status status;
} cases[] = {
    {"solve", LOOSE, {"max-loop=3"}, LW_OK}, {"solve", LOOSE, {"count", "shard=1/2"}, LW_OK},
    {"solve", WALK, {"explore"}, LW_OK},     {"run", LOOSE, {"commands=right down"}, LW_OK},
    {"path", WALK, {"to=1,0"}, LW_OK},       {"check", LOOSE, {""}, LW_NO},
    {"analyze", LOOSE, {"quick"}, LW_OK},    {"kinds", LOOSE, {0}, LW_OK},
};

static lw_status serve_and_write(void *request) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    lw_report report = {0};
    lw_status status = job ? lw_serve(request, job, &report, NULL) : LW_STOPPED;
    char *json = lw_report_json(&report);
    status = !json ? LW_STOPPED : status == LW_NO ? LW_OK : status;
    lw_free(json);
    lw_report_release(&report);
    lw_job_destroy(job);
    return status;
}

/* Hands each value to a writer of text. */
typedef struct relay {
    lw_json text;
    bool is_object[16];
    int depth;
} relay;

static void pass_on(void *user, const lw_value *value) {
    relay *self = user;
    lw_json *json = &self->text;
    switch (value->type) {
    case LW_VALUE_NULL:
        lw_json_null(json, value->key);
        break;
    case LW_VALUE_BOOL:
        lw_json_bool(json, value->key, value->integer);
        break;
    case LW_VALUE_INTEGER:
        lw_json_int(json, value->key, value->integer);
        break;
    case LW_VALUE_REAL:
        lw_json_real(json, value->key, value->real);
        break;
    case LW_VALUE_STRING:
        lw_json_string(json, value->key, value->string);
        break;
    case LW_VALUE_CELL:
        lw_json_cell(json, value->key, value->cell);
        break;
    case LW_VALUE_END:
        (self->is_object[--self->depth] ? lw_json_end_object : lw_json_end_array)(json);
        break;
    default:
        self->is_object[self->depth++] = value->type == LW_VALUE_OBJECT;
        (value->type == LW_VALUE_OBJECT ? lw_json_object : lw_json_array)(json, value->key);
    }
}

static void values_are_the_text_and_allocations_may_fail(void **unused) {
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_level *level = test_level(cases[i].level);
        lw_request request = {cases[i].name, cases[i].options, .level = level,
                              .registry = lw_draft_registry(lw_level_draft(level))};
        lw_job *job = lw_job_create(NULL);
        lw_report report;
        assert_int_equal(lw_serve(&request, job, &report, NULL), cases[i].status);
        relay values = {0};
        lw_json *json = lw_json_create(pass_on, &values);
        lw_json_report(json, NULL, &report);
        char *none = lw_json_finish(json);
        char *text = lw_report_json(&report);
        assert_string_equal(none, "");
        assert_string_equal(values.text.out.text, text);
        lw_free(none);
        lw_free(text);
        lw_buffer_release(&values.text.out);
        lw_report_release(&report);
        lw_job_destroy(job);
        test_each_allocation_failing(serve_and_write, &request);
        lw_level_destroy(level);
    }
}

static void bad_requests_are_refused(void **unused) {
    static const struct {
        const char *name, *options[3], *message;
    } bad[] = {
        {"solv", {0}, "no request 'solv'"},
        {"solve", {"cuont"}, "did you mean 'count'"},
        {"solve", {"count=3"}, "takes no value"},
        {"solve", {"max-loop=21"}, "from 1 to 20"},
        {"solve", {"explore"}, "walk mode"},
        {"solve", {"shard=1/2"}, "add --count"},
        {"solve", {"all"}, "a caller that takes each win"},
        {"suggest", {"harder", "easier"}, "choose one"},
        {"generate", {0}, "needs a registry"},
    };
    lw_level *level = test_level(LOOSE);
    lw_job *job = lw_job_create(NULL);
    for (size_t i = 0; i < LW_COUNT_OF(bad); i++) {
        lw_report report;
        lw_error error;
        lw_request request = {bad[i].name, bad[i].options, .level = level};
        assert_int_equal(lw_serve(&request, job, &report, &error), LW_INVALID);
        assert_int_equal(error.code, LW_E_ARGUMENT);
        assert_non_null(strstr(error.message, bad[i].message));
        char *json = lw_report_json(&report);
        assert_string_equal(json, "{}");
        lw_free(json);
        lw_report_release(&report);
    }
    lw_job_destroy(job);
    lw_level_destroy(level);
}

/* A pool that in turn starts a thread, runs the task at once, and turns it down. */
typedef struct pool {
    int started, finished;
    struct helper {
        pthread_t thread;
        void (*run)(void *task);
        void *task;
    } helpers[8];
} pool;

static void *run_helper(void *user) {
    const struct helper *self = user;
    self->run(self->task);
    return NULL;
}

static void *start(void *user, void (*run)(void *task), void *task) {
    pool *self = user;
    int number = self->started++;
    struct helper *helper = &self->helpers[number];
    *helper = (struct helper){.run = run, .task = task};
    if (number % 3 == 1) {
        run(task);
    }
    return number % 3 || pthread_create(&helper->thread, NULL, run_helper, helper) ? NULL : helper;
}

static void finish(void *user, void *handle) {
    ((pool *)user)->finished++;
    pthread_join(((struct helper *)handle)->thread, NULL);
}

static void note_thread(void *user, size_t index, int thread) {
    ((int *)user)[index] += 1 + thread * 100;
}

static void a_hosts_pool_shares_the_work(void **unused) {
    pool host = {0};
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 7, .pool = {start, finish, &host}});
    int done[5000] = {0};
    assert_true(lw_parallel_for(job, job->options.threads, LW_COUNT_OF(done), note_thread, done));
    for (size_t i = 0; i < LW_COUNT_OF(done); i++) {
        assert_int_equal(done[i] % 100, 1);
        assert_in_range(done[i] / 100, 0, 4);
    }
    assert_int_equal(host.started, 6);
    assert_int_equal(host.finished, 2);
    lw_job_destroy(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_the_text_and_allocations_may_fail),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(a_hosts_pool_shares_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

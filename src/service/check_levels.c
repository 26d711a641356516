#include "base/parallel.h"
#include "service/request.h"

#include <stdlib.h>

/* Walks that need more wait until the rest are done, so that a hard one does not take their time.
 */
#define FIRST_MEMORY_FOR_A_WALK ((size_t)32 << 20)

typedef struct checking {
    const lw_request *request;
    const lw_level_list *list;
    lw_checked_level *items;
    lw_job *job;
    int threads_each;
    size_t memory_for_a_walk; /* 0: all that there is */
    atomic_size_t finished;
} checking;

static void forget(lw_checked_level *item) {
    lw_report_release(&item->report);
    lw_level_destroy(item->level);
    item->level = NULL;
}

static void check_one(void *user, size_t index, int thread) {
    checking *self = user;
    lw_checked_level *item = &self->items[index];
    double began = lw_now();
    lw_status status = self->list->read(self->list->user, item->file, &item->level, &item->error);
    if (status == LW_OK) {
        bool walks = lw_level_about(item->level)->mode == LW_MODE_WALK;
        lw_job part;
        lw_job_begin_part(&part, self->job, self->threads_each,
                          walks ? self->memory_for_a_walk : 0);
        lw_request request = *self->request;
        request.level = item->level;
        status = lw_serve(&request, &part, &item->report, &item->error);
    }
    if (!item->report.has_findings) {
        forget(item);
    }
    item->report.status = status;
    item->was_reached = true;
    item->seconds = lw_now() - began;
    double finished = (double)atomic_fetch_add(&self->finished, 1) + 1;
    lw_job_report(self->job, "checking", LW_MIN(1, finished / (double)self->list->count));
}

/* Levels that ran out of memory side by side may well fit one at a time. */
static void retry_alone(checking *self) {
    self->threads_each = 0;
    self->memory_for_a_walk = 0;
    for (size_t i = 0; i < self->list->count; i++) {
        lw_checked_level *item = &self->items[i];
        bool wants_memory = item->report.status == LW_STOPPED && item->error.code == LW_E_MEMORY;
        if (wants_memory && lw_job_should_stop(self->job)) {
            lw_job_fail(self->job, &item->error);
        } else if (wants_memory) {
            forget(item);
            check_one(self, i, 0);
        }
    }
}

lw_status lw_check_levels(const lw_request *request, const lw_level_list *list, lw_job *job,
                          lw_checked_levels *checked, lw_error *error) {
    *checked = (lw_checked_levels){0};
    LW_TRY(lw_request_validate(request, error));
    if (!lw_span_equals(lw_span_of(request->name), lw_check_request.name)) {
        return lw_fail(error, LW_E_ARGUMENT, "only check is served for many levels at once");
    }
    checked->items = calloc(list->count + 1, sizeof *checked->items);
    if (!checked->items) {
        return lw_fail_memory(error);
    }
    for (; checked->count < list->count; checked->count++) {
        checked->items[checked->count].file = list->files[checked->count];
    }
    bool is_shared = list->count > 1;
    int threads = is_shared ? job->options.threads : 1;
    checking self = {request, list, checked->items, job, .threads_each = threads > 1 ? 1 : 0};
    if (list->count > 1) {
        self.memory_for_a_walk = LW_MIN(FIRST_MEMORY_FOR_A_WALK, job->options.memory_bytes);
    }
    lw_parallel_for(job, threads, list->count, check_one, &self);
    if (list->count > 1) {
        retry_alone(&self);
    }
    size_t *counts = checked->by_status;
    for (lw_checked_level *item = checked->items; item < checked->items + list->count; item++) {
        if (!item->was_reached) {
            item->report.status = lw_job_fail(job, &item->error);
        }
        counts[item->report.status]++;
    }
    return counts[LW_INVALID]   ? LW_INVALID
           : counts[LW_NO]      ? LW_NO
           : counts[LW_STOPPED] ? LW_STOPPED
                                : LW_OK;
}

void lw_checked_levels_release(lw_checked_levels *checked) {
    for (size_t i = 0; i < checked->count; i++) {
        forget(&checked->items[i]);
    }
    free(checked->items);
    *checked = (lw_checked_levels){0};
}

char *lw_checked_levels_json(const lw_checked_levels *checked) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    for (lw_status status = LW_OK; status <= LW_STOPPED; status++) {
        lw_json_uint(&json, lw_check_result(status), checked->by_status[status]);
    }
    lw_json_array(&json, "levels");
    for (size_t i = 0; i < checked->count; i++) {
        const lw_checked_level *item = &checked->items[i];
        lw_json_object(&json, NULL);
        lw_json_string(&json, "file", item->file);
        lw_json_object(&json, "check");
        lw_check_request.write(&json, &item->report);
        lw_json_end_object(&json);
        if (item->report.status > LW_NO) {
            lw_json_error(&json, "error", &item->error);
        }
        lw_json_end_object(&json);
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}

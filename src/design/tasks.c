#include "design/tasks.h"

#include "base/parallel.h"
#include "base/peers.h"

#include <stdlib.h>

typedef struct crew {
    const lw_tasks *tasks;
    lw_job *job;
    size_t first, stride, count; /* the tasks that it runs */
    atomic_size_t finished;
    atomic_bool failed; /* whoever sets it writes the rest */
    lw_status status;
    lw_error error;
} crew;

static void run_task(void *user, size_t index, int thread) {
    (void)thread;
    crew *self = user;
    const lw_tasks *tasks = self->tasks;
    if (atomic_load(&self->failed)) {
        return;
    }
    lw_job part;
    lw_job_begin_part(&part, self->job, 1, tasks->memory_each);
    lw_error error = {0};
    lw_status status = tasks->run(tasks->user, self->first + index * self->stride, &part, &error);
    bool gave_up = status == LW_STOPPED && tasks->may_give_up && lw_job_was_outgrown(&part);
    if (status > LW_NO && !gave_up && !atomic_exchange(&self->failed, true)) {
        self->status = status;
        self->error = error;
    }
    double done = (double)(atomic_fetch_add(&self->finished, 1) + 1) / (double)self->count;
    lw_job_report(self->job, tasks->stage, tasks->from + done * (tasks->to - tasks->from));
}

static size_t tasks_in(const lw_tasks *tasks, lw_share share) {
    return (tasks->count + (size_t)(share.of - 1 - share.number)) / (size_t)share.of;
}

static lw_status run_share(const lw_tasks *tasks, lw_share share, lw_job *job, lw_error *error) {
    crew self = {.tasks = tasks,
                 .job = job,
                 .first = (size_t)share.number,
                 .stride = (size_t)share.of,
                 .count = tasks_in(tasks, share)};
    bool finished = lw_parallel_for(job, tasks->threads, self.count, run_task, &self);
    if (self.status != LW_OK) {
        if (error) {
            *error = self.error;
        }
        return self.status;
    }
    return finished ? LW_OK : lw_job_fail(job, error);
}

typedef struct shared_tasks {
    const lw_tasks *tasks;
    void *outcome; /* room for one, aligned */
} shared_tasks;

static lw_status run_and_save(void *user, lw_share share, lw_job *job, lw_buffer *result,
                              lw_error *error) {
    const shared_tasks *self = user;
    const lw_tasks *tasks = self->tasks;
    LW_TRY(run_share(tasks, share, job, error));
    for (size_t i = (size_t)share.number; i < tasks->count; i += (size_t)share.of) {
        tasks->save_outcome(tasks->user, i, self->outcome);
        lw_buffer_add(result, self->outcome, tasks->outcome_size);
    }
    return LW_OK;
}

static bool load(void *user, lw_share share, lw_bytes_view result) {
    const shared_tasks *self = user;
    const lw_tasks *tasks = self->tasks;
    for (size_t i = (size_t)share.number; i < tasks->count; i += (size_t)share.of) {
        lw_take_bytes(&result, self->outcome, tasks->outcome_size);
        tasks->load_outcome(tasks->user, i, self->outcome);
    }
    return true;
}

lw_status lw_run_tasks(const lw_tasks *tasks, lw_job *job, lw_error *error) {
    lw_job_report(job, tasks->stage, tasks->from);
    if (!tasks->outcome_size || !lw_has_peers(job)) {
        return run_share(tasks, (lw_share){0, 1}, job, error);
    }
    shared_tasks self = {tasks, calloc(1, tasks->outcome_size)};
    lw_shared_work work = {tasks->count, run_and_save, load, &self};
    lw_status status = self.outcome ? lw_divide_work(&work, job, error) : lw_fail_memory(error);
    free(self.outcome);
    return status;
}

#include "design/tasks.h"

#include "base/parallel.h"

typedef struct crew {
    const lw_tasks *tasks;
    lw_job *job;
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
    lw_status status = tasks->run(tasks->user, index, &part, &error);
    bool gave_up = status == LW_STOPPED && tasks->may_give_up && lw_job_was_outgrown(&part);
    if (status > LW_NO && !gave_up && !atomic_exchange(&self->failed, true)) {
        self->status = status;
        self->error = error;
    }
    double done = (double)(atomic_fetch_add(&self->finished, 1) + 1) / (double)tasks->count;
    lw_job_report(self->job, tasks->stage, tasks->from + done * (tasks->to - tasks->from));
}

lw_status lw_run_tasks(const lw_tasks *tasks, lw_job *job, lw_error *error) {
    crew self = {.tasks = tasks, .job = job};
    lw_job_report(job, tasks->stage, tasks->from);
    bool finished = lw_parallel_for(job, tasks->threads, tasks->count, run_task, &self);
    if (self.status != LW_OK) {
        if (error) {
            *error = self.error;
        }
        return self.status;
    }
    return finished ? LW_OK : lw_job_fail(job, error);
}

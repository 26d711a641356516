#include "base/parallel.h"

#include "base/memory.h"
#include "base/threads.h"

typedef struct queue {
    lw_job *job;
    size_t count;
    atomic_size_t next;
    void (*work)(void *user, size_t index, int thread);
    void *user;
} queue;

static void drain(void *user, int thread) {
    queue *tasks = user;
    for (;;) {
        size_t index = atomic_fetch_add(&tasks->next, 1);
        if (index >= tasks->count || lw_job_should_stop(tasks->job)) {
            return;
        }
        tasks->work(tasks->user, index, thread);
    }
}

bool lw_parallel_for(lw_job *job, int threads, size_t count,
                     void (*work)(void *user, size_t index, int thread), void *user) {
    queue tasks = {.job = job, .count = count, .work = work, .user = user};
    lw_on_threads(&job->options.pool, (int)LW_MIN((size_t)threads, count), drain, &tasks);
    return lw_job_stop_code(job) == LW_E_NONE;
}

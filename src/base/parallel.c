#include "base/parallel.h"

#include "base/memory.h"

#ifdef _OPENMP
#include <omp.h>
#endif

typedef struct queue {
    lw_job *job;
    size_t count;
    atomic_size_t next;
    void (*work)(void *user, size_t index, int thread);
    void *user;
} queue;

static void drain(queue *tasks, int thread) {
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
    if (threads > 1 && count > 1) {
#ifdef _OPENMP
#pragma omp parallel num_threads((int)LW_MIN((size_t)threads, count))
        drain(&tasks, omp_get_thread_num());
#endif
    }
    drain(&tasks, 0);
    return lw_job_stop_code(job) == LW_E_NONE;
}

int lw_usable_threads(int wanted) {
#ifdef _OPENMP
    int threads = wanted > 0 ? wanted : omp_get_max_threads();
    return LW_MIN(threads, LW_MAX_THREADS);
#else
    (void)wanted;
    return 1;
#endif
}

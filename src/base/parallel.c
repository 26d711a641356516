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
    atomic_int helpers; /* of a host's pool, that have begun */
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

static void help(void *task) {
    queue *tasks = task;
    drain(tasks, atomic_fetch_add(&tasks->helpers, 1) + 1);
}

static void share_with_pool(queue *tasks, int threads, const lw_thread_pool *pool) {
    void *handles[LW_MAX_THREADS];
    for (int i = 1; i < threads; i++) {
        handles[i] = pool->start(pool->user, help, tasks);
    }
    drain(tasks, 0);
    for (int i = 1; i < threads; i++) {
        if (handles[i]) {
            pool->finish(pool->user, handles[i]);
        }
    }
}

bool lw_parallel_for(lw_job *job, int threads, size_t count,
                     void (*work)(void *user, size_t index, int thread), void *user) {
    queue tasks = {.job = job, .count = count, .work = work, .user = user};
    threads = (int)LW_MIN((size_t)threads, count);
    if (job->options.pool.start) {
        share_with_pool(&tasks, threads, &job->options.pool);
    } else if (threads > 1) {
#ifdef _OPENMP
#pragma omp parallel num_threads(threads)
        drain(&tasks, omp_get_thread_num());
#endif
    }
    drain(&tasks, 0);
    return lw_job_stop_code(job) == LW_E_NONE;
}

int lw_usable_threads(const lw_job_options *options) {
#ifdef _OPENMP
    int threads = options->threads > 0 ? options->threads : omp_get_max_threads();
#else
    int threads = options->pool.start ? LW_MAX(options->threads, 1) : 1;
#endif
    return LW_MIN(threads, LW_MAX_THREADS);
}

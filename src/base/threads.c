#include "base/threads.h"

#include "base/memory.h"

#include <stdatomic.h>

#ifdef _OPENMP
#include <omp.h>
#endif

int lw_usable_threads(const lw_job_options *options) {
#ifdef _OPENMP
    int threads = options->threads > 0 ? options->threads : omp_get_max_threads();
#else
    int threads = options->pool.start ? LW_MAX(options->threads, 1) : 1;
#endif
    return LW_MIN(threads, LW_MAX_THREADS);
}

typedef struct crew {
    void (*run)(void *user, int thread);
    void *user;
    atomic_int helpers; /* that have begun */
} crew;

static void help(void *task) {
    crew *team = task;
    team->run(team->user, atomic_fetch_add(&team->helpers, 1) + 1);
}

void lw_on_threads(const lw_thread_pool *pool, int threads, void (*run)(void *user, int thread),
                   void *user) {
#ifdef _OPENMP
    if (!pool->start && threads > 1) {
#pragma omp parallel num_threads(threads)
        run(user, omp_get_thread_num());
        return;
    }
#endif
    crew team = {.run = run, .user = user};
    void *handles[LW_MAX_THREADS];
    int helpers = pool->start ? LW_MIN(threads, LW_MAX_THREADS) - 1 : 0;
    for (int i = 0; i < helpers; i++) {
        handles[i] = pool->start(pool->user, help, &team);
    }
    run(user, 0);
    for (int i = 0; i < helpers; i++) {
        if (handles[i]) {
            pool->finish(pool->user, handles[i]);
        }
    }
}

/* The library's parallel-for on POSIX threads. The linker takes it in place of the one on OpenMP,
 * whose runtime a player's machine may lack. */
#include "work/threads.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { STACK_BYTES = 8 << 20 };

static int core_count = 1;

typedef struct crew {
    lw_job *job;
    size_t count;
    void (*work)(void *user, size_t index, int thread);
    void *user;
    atomic_size_t next_index;
    atomic_int next_thread;
} crew;

void gd_threads_set_cores(int cores) {
    core_count = LW_MAX(cores, 1);
}

int lw_usable_threads(int wanted) {
    return LW_MIN(wanted > 0 ? wanted : core_count, LW_MAX_THREADS);
}

bool gd_thread_start(pthread_t *thread, void *(*run)(void *user), void *user) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool has_started = pthread_create(thread, &attributes, run, user) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static void take_shares(crew *team, int thread) {
    for (size_t index; (index = atomic_fetch_add(&team->next_index, 1)) < team->count &&
                       !lw_job_should_stop(team->job);) {
        team->work(team->user, index, thread);
    }
}

static void *help(void *user) {
    crew *team = user;
    take_shares(team, atomic_fetch_add(&team->next_thread, 1));
    return NULL;
}

bool lw_parallel_for(lw_job *job, int threads, size_t count,
                     void (*work)(void *user, size_t index, int thread), void *user) {
    crew team = {job, count, work, user, .next_thread = 1};
    pthread_t helpers[LW_MAX_THREADS];
    size_t started = 0;
    while (started + 1 < LW_MIN((size_t)threads, count) &&
           gd_thread_start(&helpers[started], help, &team)) {
        started++;
    }
    take_shares(&team, 0);
    while (started) {
        pthread_join(helpers[--started], NULL);
    }
    return lw_job_stop_code(job) == LW_E_NONE;
}

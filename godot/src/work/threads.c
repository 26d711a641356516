/* The jobs' thread pool, on POSIX threads: a player's machine may lack OpenMP's runtime. */
#include "work/threads.h"

#include <stdlib.h>

enum { STACK_BYTES = 8 << 20 };

static int core_count = 1;

typedef struct helper {
    pthread_t thread;
    void (*run)(void *task);
    void *task;
} helper;

void gd_threads_set_cores(int cores) {
    core_count = cores;
}

bool gd_thread_start(pthread_t *thread, void *(*run)(void *user), void *user) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool has_started = pthread_create(thread, &attributes, run, user) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static void *help(void *user) {
    const helper *self = user;
    self->run(self->task);
    return NULL;
}

static void *start(void *user, void (*run)(void *task), void *task) {
    helper *self = malloc(sizeof *self);
    if (self) {
        *self = (helper){.run = run, .task = task};
    }
    if (self && !gd_thread_start(&self->thread, help, self)) {
        free(self);
        return NULL;
    }
    return self;
}

static void finish(void *user, void *handle) {
    pthread_join(((helper *)handle)->thread, NULL);
    free(handle);
}

lw_job *gd_job_create(lw_job_options options) {
    options.threads = options.threads ? options.threads : core_count;
    options.pool = (lw_thread_pool){.start = start, .finish = finish};
    return lw_job_create(&options);
}

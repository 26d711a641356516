#ifndef GD_WORK_THREADS_H
#define GD_WORK_THREADS_H

#include "loopwright/base.h"

#include <pthread.h>

/* A job that runs on these threads. NULL when out of memory. */
lw_job *gd_job_create(lw_job_options options);

/* With the stack that a main thread has on Linux; macOS would give a sixteenth of that. */
bool gd_thread_start(pthread_t *thread, void *(*run)(void *user), void *user);

/* Once, when the library is loaded. */
void gd_threads_set_cores(int cores);

#endif

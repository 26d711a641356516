/* The one place that knows about threads: a host's pool, or else OpenMP's. */
#ifndef LW_BASE_THREADS_H
#define LW_BASE_THREADS_H

#include "loopwright/base.h"

/* How many threads a job with these options can have in this build. */
int lw_usable_threads(const lw_job_options *options);

/* Calls `run` as thread 0 on the caller's thread, and on at most `threads` - 1 others, each with a
 * number of its own. Returns when all have. */
void lw_on_threads(const lw_thread_pool *pool, int threads, void (*run)(void *user, int thread),
                   void *user);

#endif

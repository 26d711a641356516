/* The one parallel loop. */
#ifndef LW_BASE_PARALLEL_H
#define LW_BASE_PARALLEL_H

#include "base/job.h"

/* Calls `work` for each index below `count`, handing them out in order to at most `threads`
 * threads, numbered from 0. The caller's thread is number 0. Hands out no more once the job has
 * stopped; returns false if it has. */
bool lw_parallel_for(lw_job *job, int threads, size_t count,
                     void (*work)(void *user, size_t index, int thread), void *user);

#endif

#ifndef LW_BASE_LARGE_MEMORY_H
#define LW_BASE_LARGE_MEMORY_H

#include "base/job.h"

#define LW_LARGE_PAGE ((size_t)2 << 20)

/* Zeroed memory that will all be used, in large pages where the system has them and the job has
 * run long enough to gain by them. `*handle` is for lw_job_free. NULL when the job has stopped. */
void *lw_job_alloc_large(lw_job *job, size_t size, void **handle);

/* As lw_job_alloc. It takes nothing extra to begin at a large page, so its ends have small ones. */
void *lw_job_alloc_mostly_large(lw_job *job, size_t size);

#endif

/* How searches keep to a job's limits. */
#ifndef LW_BASE_JOB_H
#define LW_BASE_JOB_H

#include "base/error.h"

#include <stdatomic.h>

struct lw_job {
    lw_job_options options; /* with the defaults resolved, and `vector` never LW_VECTOR_BEST */
    lw_job *parent;
    double began;
    atomic_int stop_code;
    atomic_size_t memory, peak_memory;
    atomic_flag reporting; /* guards the rest */
    double last_report, fraction;
    char stage[64];
};

/* A part of a job with its own thread count and memory limit (0: the parent's). It stops when its
 * parent does, but can stop alone, and the stages that it reports are not shown. No clean-up. */
void lw_job_begin_part(lw_job *part, lw_job *parent, int threads, size_t memory_bytes);

/* Whether to give up now. Reads the clock (about 25 ns) and keeps the progress callback fed: call
 * it from every thread at least every 10 ms. */
bool lw_job_should_stop(lw_job *job);

/* The first reason is kept, and that may be the parent's. */
void lw_job_stop(lw_job *job, lw_code code);

/* Says why the job stopped. With no reason on record, an allocation must have failed. */
lw_status lw_job_fail(const lw_job *job, lw_error *error);

/* Sets what the progress callback is told next. A NULL `stage` keeps the last one. */
void lw_job_report(lw_job *job, const char *stage, double fraction);

/* Zeroed memory, aligned as by malloc, that counts against the job. A failure stops the job. */
void *lw_job_alloc(lw_job *job, size_t count, size_t item_size);
/* As lw_reserve, for memory from lw_job_alloc or NULL. What it adds is not zeroed. */
bool lw_job_reserve(lw_job *job, void *items, size_t *capacity, size_t needed, size_t item_size);
#define LW_JOB_RESERVE(job, array, capacity, needed)                                               \
    lw_job_reserve((job), &(array), &(capacity), (needed), sizeof *(array))
void lw_job_free(lw_job *job, void *memory);

/* Bytes that can still be allocated, for choosing a method that fits. */
size_t lw_job_memory_left(const lw_job *job);

/* Seconds on a clock that only goes forward. */
double lw_now(void);

#endif

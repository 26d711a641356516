/* How searches keep to a job's limits. */
#ifndef LW_BASE_JOB_H
#define LW_BASE_JOB_H

#include "base/clock.h"
#include "base/error.h"

#include <stdatomic.h>

struct lw_job {
    lw_job_options options; /* with the defaults resolved, and `vector` never LW_VECTOR_BEST */
    lw_job *parent;
    double began;
    atomic_int stop_code;
    atomic_size_t memory, peak_memory;
    atomic_bool was_denied_memory; /* by the system, within the limit */
    atomic_flag reporting;         /* guards the rest */
    double last_report, fraction;
    char stage[64];
    const uint64_t *by_length;
    int lengths;
};

/* lw_job_create_part with no clean-up. The stages that a part reports are not shown. */
void lw_job_begin_part(lw_job *part, lw_job *parent, int threads, size_t memory_bytes);

/* Whether a part has stopped for using up its own memory, and its parent can go on. */
bool lw_job_was_outgrown(const lw_job *part);

/* Sets what the progress callback is told next. A NULL `stage` keeps the last one. */
void lw_job_report(lw_job *job, const char *stage, double fraction);

/* Likewise, unless more lengths have been told of. The counts must last until NULL takes them back.
 */
void lw_job_report_counts(lw_job *job, const uint64_t *by_length, int lengths);

/* Bytes that can still be allocated, for choosing a method that fits. */
size_t lw_job_memory_left(const lw_job *job);

#endif

#include "base/job.h"

#include "base/memory.h"
#include "base/processor.h"
#include "base/threads.h"

#include <stdio.h>
#include <stdlib.h>

#define REPORT_SECONDS 0.02

static void begin(lw_job *job, lw_job *parent, lw_job_options options, double began) {
    *job = (lw_job){.options = options,
                    .parent = parent,
                    .began = began,
                    .reporting = ATOMIC_FLAG_INIT,
                    .fraction = -1};
}

lw_job *lw_job_create(const lw_job_options *options) {
    lw_job *job = malloc(sizeof *job);
    if (!job) {
        return NULL;
    }
    lw_job_options chosen = options ? *options : (lw_job_options){0};
    chosen.threads = lw_usable_threads(&chosen);
    if (!chosen.memory_bytes) {
        chosen.memory_bytes = LW_DEFAULT_MEMORY;
    }
    if (chosen.vector == LW_VECTOR_BEST || chosen.vector > lw_widest_vector()) {
        chosen.vector = lw_widest_vector();
    }
    begin(job, NULL, chosen, lw_now());
    return job;
}

void lw_job_destroy(lw_job *job) {
    free(job);
}

void lw_job_begin_part(lw_job *part, lw_job *parent, int threads, size_t memory_bytes) {
    lw_job_options options = parent->options;
    if (threads > 0 && threads < options.threads) {
        options.threads = threads;
    }
    if (memory_bytes) {
        options.memory_bytes = memory_bytes;
    }
    options.peers = NULL;
    begin(part, parent, options, parent->began);
}

bool lw_job_was_outgrown(const lw_job *part) {
    return lw_job_stop_code(part) == LW_E_MEMORY && !lw_job_should_stop(part->parent) &&
           !atomic_load(&part->was_denied_memory) &&
           atomic_load(&part->peak_memory) > part->options.memory_bytes / 4;
}

lw_job *lw_job_create_part(lw_job *parent, int threads, size_t memory_bytes) {
    lw_job *part = malloc(sizeof *part);
    if (part) {
        lw_job_begin_part(part, parent, threads, memory_bytes);
    }
    return part;
}

int lw_job_threads(const lw_job *job) {
    return job->options.threads;
}

void lw_job_stop(lw_job *job, lw_code code) {
    int none = LW_E_NONE;
    if (lw_job_stop_code(job) == LW_E_NONE) {
        atomic_compare_exchange_strong(&job->stop_code, &none, (int)code);
    }
}

void lw_job_cancel(lw_job *job) {
    lw_job_stop(job, LW_E_CANCELLED);
}

lw_code lw_job_stop_code(const lw_job *job) {
    int code = LW_E_NONE;
    for (; job && code == LW_E_NONE; job = job->parent) {
        code = atomic_load_explicit(&job->stop_code, memory_order_relaxed);
    }
    return (lw_code)code;
}

static void feed_progress(lw_job *job, double seconds) {
    if (atomic_flag_test_and_set(&job->reporting)) {
        return;
    }
    if (seconds - job->last_report >= REPORT_SECONDS) {
        job->last_report = seconds;
        lw_progress progress = {job->stage, job->fraction, seconds, job->by_length, job->lengths};
        if (!job->options.on_progress(job->options.user, &progress)) {
            lw_job_cancel(job);
        }
    }
    atomic_flag_clear(&job->reporting);
}

bool lw_job_should_stop(lw_job *job) {
    lw_job *root = job;
    while (root->parent) {
        root = root->parent;
    }
    const lw_job_options *options = &root->options;
    if (options->timeout_seconds > 0 || options->on_progress) {
        double seconds = lw_now() - root->began;
        if (options->timeout_seconds > 0 && seconds >= options->timeout_seconds) {
            lw_job_stop(root, LW_E_TIMEOUT);
        }
        if (options->on_progress) {
            feed_progress(root, seconds);
        }
    }
    return lw_job_stop_code(job) != LW_E_NONE;
}

void lw_job_report(lw_job *job, const char *stage, double fraction) {
    if (job->parent || !job->options.on_progress || atomic_flag_test_and_set(&job->reporting)) {
        return;
    }
    if (stage) {
        snprintf(job->stage, sizeof job->stage, "%s", stage);
    }
    job->fraction = fraction;
    atomic_flag_clear(&job->reporting);
}

void lw_job_report_counts(lw_job *job, const uint64_t *by_length, int lengths) {
    if (!job->parent && (!by_length || lengths > job->lengths)) {
        job->by_length = by_length;
        job->lengths = lengths;
    }
}

lw_status lw_job_fail(const lw_job *job, lw_error *error) {
    lw_code code = lw_job_stop_code(job);
    switch (code) {
    case LW_E_NONE:
        return lw_fail_memory(error);
    case LW_E_MEMORY:
        if (atomic_load(&job->was_denied_memory)) {
            return lw_fail_memory(error);
        }
        return lw_fail(error, code, "ran out of memory (the limit is %g MiB)",
                       (double)job->options.memory_bytes / (1 << 20));
    case LW_E_TIMEOUT:
        return lw_fail(error, code, "ran out of time (the limit is %g s)",
                       job->options.timeout_seconds);
    case LW_E_CANCELLED:
        return lw_fail(error, code, "cancelled");
    case LW_E_GAVE_UP:
        return lw_fail(error, code, "the search used up its allowance");
    default:
        return lw_fail(error, code, "the rules failed");
    }
}

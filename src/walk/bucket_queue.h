/* A priority queue for whole-number ranks that never fall below the last one taken. Items are
 * numbered from 1 as they are added; among equal ranks the latest comes first. That makes it a
 * little quicker than a rank queue. Start from {0}. */
#ifndef LW_WALK_BUCKET_QUEUE_H
#define LW_WALK_BUCKET_QUEUE_H

#include "base/job.h"

#include <string.h>

typedef struct lw_buckets {
    uint32_t *heads; /* each rank's latest item, or 0 */
    uint32_t *below; /* the item under each item, or 0 */
    size_t rank_count, item_capacity;
    uint32_t count; /* of items ever added */
    uint32_t rank;  /* of the last item taken */
} lw_buckets;

/* Adds item number `count` + 1. */
static inline bool lw_buckets_add(lw_buckets *queue, lw_job *job, uint32_t rank) {
    size_t had = queue->rank_count;
    if (rank >= had) {
        if (!LW_JOB_RESERVE(job, queue->heads, queue->rank_count, (size_t)rank + 1)) {
            return false;
        }
        memset(queue->heads + had, 0, (queue->rank_count - had) * sizeof *queue->heads);
    }
    if (queue->count + 1 >= queue->item_capacity &&
        !LW_JOB_RESERVE(job, queue->below, queue->item_capacity, (size_t)queue->count + 2)) {
        return false;
    }
    queue->below[++queue->count] = queue->heads[rank];
    queue->heads[rank] = queue->count;
    return true;
}

/* 0 when it is empty. */
static inline uint32_t lw_buckets_take(lw_buckets *queue) {
    for (; queue->rank < queue->rank_count; queue->rank++) {
        uint32_t item = queue->heads[queue->rank];
        if (item) {
            queue->heads[queue->rank] = queue->below[item];
            return item;
        }
    }
    return 0;
}

static inline void lw_buckets_release(lw_buckets *queue, lw_job *job) {
    lw_job_free(job, queue->heads);
    lw_job_free(job, queue->below);
}

#endif

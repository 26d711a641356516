/* Dividing work among a job's peers. */
#ifndef LW_BASE_PEERS_H
#define LW_BASE_PEERS_H

#include "base/buffer.h"
#include "base/job.h"

typedef struct lw_share {
    int number, of; /* the number is from 0 */
} lw_share;

typedef struct lw_shared_work {
    uint64_t key; /* the same in every peer that has come to this work */
    /* Does one share, and appends its result. */
    lw_status (*run)(void *user, lw_share share, lw_job *job, lw_buffer *result, lw_error *error);
    /* Takes in each share's result, in order, wherever it was run. False if the job has stopped. */
    bool (*merge)(void *user, lw_share share, lw_bytes_view result);
    void *user;
} lw_shared_work;

static inline bool lw_has_peers(const lw_job *job) {
    return job->options.peers && job->options.peers->count > 1;
}

/* Runs this peer's share, and that of any peer that has ended, and merges them all. */
lw_status lw_divide_work(const lw_shared_work *work, lw_job *job, lw_error *error);

/* Moves the first bytes of a result to where they are aligned. False if it has too few. */
bool lw_take_bytes(lw_bytes_view *result, void *bytes, size_t size);

#endif

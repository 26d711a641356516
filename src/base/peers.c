#include "base/peers.h"

#include <string.h>

bool lw_take_bytes(lw_bytes_view *result, void *bytes, size_t size) {
    if (result->size < size) {
        return false;
    }
    memcpy(bytes, result->at, size);
    *result = (lw_bytes_view){result->at + size, result->size - size};
    return true;
}

/* A message is the work's key, and then a share's result. */
static lw_status run_share(const lw_shared_work *work, lw_share share, lw_job *job,
                           lw_buffer *message, lw_error *error) {
    message->size = 0;
    lw_buffer_add(message, &work->key, sizeof work->key);
    LW_TRY(work->run(work->user, share, job, message, error));
    return message->failed ? lw_fail_memory(error) : LW_OK;
}

static lw_status merge_share(const lw_shared_work *work, lw_share share, lw_bytes_view sent,
                             lw_job *job, lw_error *error) {
    lw_buffer message = {0};
    lw_status status = LW_OK;
    uint64_t key;
    if (!lw_take_bytes(&sent, &key, sizeof key) || key != work->key) {
        status = run_share(work, share, job, &message, error);
        sent = (lw_bytes_view){message.text, message.size};
        lw_take_bytes(&sent, &key, sizeof key);
    }
    if (status == LW_OK && !work->merge(work->user, share, sent)) {
        status = lw_job_fail(job, error);
    }
    lw_buffer_release(&message);
    return status;
}

lw_status lw_divide_work(const lw_shared_work *work, lw_job *job, lw_error *error) {
    const lw_peers *peers = job->options.peers;
    peers->wake(peers->user);
    lw_buffer mine = {0};
    lw_bytes_view all[LW_MAX_THREADS] = {0};
    lw_status status = run_share(work, (lw_share){peers->place, peers->count}, job, &mine, error);
    if (status == LW_OK) {
        peers->exchange(peers->user, (lw_bytes_view){mine.text, mine.size}, all);
        all[peers->place] = (lw_bytes_view){mine.text, mine.size};
    }
    for (int number = 0; status == LW_OK && number < peers->count; number++) {
        status = merge_share(work, (lw_share){number, peers->count}, all[number], job, error);
    }
    lw_buffer_release(&mine);
    return status;
}

#include "base/job.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void refund(lw_job *job, const lw_job *end, size_t size) {
    for (; job != end; job = job->parent) {
        atomic_fetch_sub(&job->memory, size);
    }
}

static bool charge(lw_job *job, size_t size) {
    for (lw_job *payer = job; payer; payer = payer->parent) {
        size_t held = atomic_fetch_add(&payer->memory, size) + size;
        if (held > payer->options.memory_bytes || held < size) {
            refund(job, payer->parent, size);
            return false;
        }
        size_t peak = atomic_load(&payer->peak_memory);
        while (held > peak && !atomic_compare_exchange_weak(&payer->peak_memory, &peak, held)) {
        }
    }
    return true;
}

static void *resize(lw_job *job, void *memory, size_t count, size_t item_size, bool zeroed) {
    header *old = memory ? (header *)memory - 1 : NULL;
    size_t had = old ? old->size : 0;
    size_t size = LW_MAX(count * item_size, had), added = size - had;
    if ((!item_size || count <= SIZE_MAX / 2 / item_size) && charge(job, added)) {
        header *block =
            zeroed ? calloc(1, sizeof *block + size) : realloc(old, sizeof *block + size);
        if (block) {
            block->size = size;
            return block + 1;
        }
        refund(job, NULL, added);
        for (lw_job *payer = job; payer; payer = payer->parent) {
            atomic_store(&payer->was_denied_memory, true);
        }
    }
    lw_job_stop(job, LW_E_MEMORY);
    return NULL;
}

void *lw_job_alloc(lw_job *job, size_t count, size_t item_size) {
    return resize(job, NULL, count, item_size, true);
}

bool lw_job_reserve(lw_job *job, void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) {
        return true;
    }
    /* Near the limit, doubling would refuse work that still fits. */
    size_t spare = lw_job_memory_left(job) / 4 / item_size;
    size_t grown = LW_MAX(needed, *capacity + LW_MIN(*capacity + 16, spare));
    void *array;
    memcpy(&array, items, sizeof array);
    array = resize(job, array, grown, item_size, false);
    if (!array) {
        return false;
    }
    memcpy(items, &array, sizeof array);
    *capacity = grown;
    return true;
}

void lw_job_free(lw_job *job, void *memory) {
    if (memory) {
        header *block = (header *)memory - 1;
        refund(job, NULL, block->size);
        free(block);
    }
}

size_t lw_job_memory_left(const lw_job *job) {
    size_t left = SIZE_MAX;
    for (; job; job = job->parent) {
        size_t held = atomic_load(&job->memory);
        size_t limit = job->options.memory_bytes;
        left = LW_MIN(left, limit - LW_MIN(held, limit));
    }
    return left;
}

size_t lw_job_peak_memory(const lw_job *job) {
    return atomic_load(&job->peak_memory);
}

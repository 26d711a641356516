/* A priority queue: the least rank first and, among equals, the greatest item. Searches number
 * their items as they make them, so ties go depth first. Start from {0}. */
#ifndef LW_WALK_HEAP_H
#define LW_WALK_HEAP_H

#include "base/job.h"

typedef struct lw_heap_entry {
    uint64_t rank;
    uint32_t item;
} lw_heap_entry;

typedef struct lw_heap {
    lw_heap_entry *entries; /* for lw_job_free */
    size_t count, capacity;
} lw_heap;

static inline bool lw_heap_precedes(lw_heap_entry a, lw_heap_entry b) {
    return (a.rank < b.rank) | ((a.rank == b.rank) & (a.item > b.item));
}

static inline void lw_heap_raise(lw_heap *heap, size_t hole, lw_heap_entry entry) {
    for (; hole && lw_heap_precedes(entry, heap->entries[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
    }
    heap->entries[hole] = entry;
}

static inline bool lw_heap_push(lw_heap *heap, lw_job *job, uint64_t rank, uint32_t item) {
    if (heap->count == heap->capacity &&
        !LW_JOB_RESERVE(job, heap->entries, heap->capacity, heap->count + 1)) {
        return false;
    }
    lw_heap_raise(heap, heap->count++, (lw_heap_entry){rank, item});
    return true;
}

static inline lw_heap_entry lw_heap_pop(lw_heap *heap) {
    lw_heap_entry *entries = heap->entries;
    lw_heap_entry first = entries[0];
    size_t last = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < last; child = 2 * hole + 1) {
        child += lw_heap_precedes(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    lw_heap_raise(heap, hole, entries[last]);
    return first;
}

#endif

/* A priority queue of nodes for small whole-number ranks: the least rank first and, among equals,
 * the latest. Each rank is a stack of small pages, which are used again. Start from {0}. */
#ifndef LW_WALK_RANK_QUEUE_H
#define LW_WALK_RANK_QUEUE_H

#include "base/job.h"

#include <string.h>

enum { LW_PAGE_ITEMS = 30 };

typedef struct lw_rank_page {
    uint32_t below, count;
    uint32_t items[LW_PAGE_ITEMS];
} lw_rank_page;

typedef struct lw_rank_queue {
    uint32_t *tops;      /* each rank's top page, or 0 */
    lw_rank_page *pages; /* from 1 */
    size_t rank_count, page_capacity, count;
    uint32_t page_count, free_page;
    uint32_t least; /* no item has a lower rank */
} lw_rank_queue;

static inline bool lw_rank_queue_add(lw_rank_queue *queue, lw_job *job, uint32_t rank,
                                     uint32_t item) {
    size_t had = queue->rank_count;
    if (rank >= had) {
        if (!LW_JOB_RESERVE(job, queue->tops, queue->rank_count, (size_t)rank + 1)) {
            return false;
        }
        memset(queue->tops + had, 0, (queue->rank_count - had) * sizeof *queue->tops);
    }
    uint32_t top = queue->tops[rank];
    if (!top || queue->pages[top].count == LW_PAGE_ITEMS) {
        uint32_t fresh = queue->free_page;
        if (fresh) {
            queue->free_page = queue->pages[fresh].below;
        } else if (LW_JOB_RESERVE(job, queue->pages, queue->page_capacity,
                                  (size_t)queue->page_count + 2)) {
            fresh = ++queue->page_count;
        } else {
            return false;
        }
        queue->pages[fresh].below = top;
        queue->pages[fresh].count = 0;
        top = queue->tops[rank] = fresh;
    }
    queue->pages[top].items[queue->pages[top].count++] = item;
    queue->least = queue->count++ && queue->least < rank ? queue->least : rank;
    return true;
}

/* The least rank, of a queue that is not empty. */
static inline uint32_t lw_rank_queue_least(lw_rank_queue *queue) {
    while (!queue->tops[queue->least]) {
        queue->least++;
    }
    return queue->least;
}

/* Takes an item of this rank; false if there is none. */
static inline bool lw_rank_queue_take(lw_rank_queue *queue, uint32_t rank, uint32_t *item) {
    uint32_t top = queue->tops[rank];
    if (!top) {
        return false;
    }
    lw_rank_page *page = &queue->pages[top];
    *item = page->items[--page->count];
    queue->count--;
    if (!page->count) {
        queue->tops[rank] = page->below;
        page->below = queue->free_page;
        queue->free_page = top;
    }
    return true;
}

/* Takes an item of the least rank, which `least` then is; false if there is none. */
static inline bool lw_rank_queue_pop(lw_rank_queue *queue, uint32_t *item) {
    return queue->count && lw_rank_queue_take(queue, lw_rank_queue_least(queue), item);
}

/* Empties the queue, and keeps its memory. */
static inline void lw_rank_queue_clear(lw_rank_queue *queue) {
    if (queue->count) {
        memset(queue->tops, 0, queue->rank_count * sizeof *queue->tops);
    }
    queue->count = queue->page_count = queue->free_page = 0;
}

static inline void lw_rank_queue_release(lw_rank_queue *queue, lw_job *job) {
    lw_job_free(job, queue->tops);
    lw_job_free(job, queue->pages);
    *queue = (lw_rank_queue){0};
}

#endif

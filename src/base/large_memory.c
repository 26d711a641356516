#define _DEFAULT_SOURCE /* NOLINT: for madvise */
#include "base/large_memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#ifdef MADV_HUGEPAGE
/* A virtual machine can take 3 ms to fetch a large page from its host, which a short search never
 * earns back. */
#define SECONDS_BEFORE_LARGE_PAGES 0.03

static uint8_t *first_large_page(uint8_t *memory) {
    return memory + -(uintptr_t)memory % LW_LARGE_PAGE;
}
#endif

void *lw_job_alloc_mostly_large(lw_job *job, size_t size) {
    uint8_t *memory = lw_job_alloc(job, size, 1);
#ifdef MADV_HUGEPAGE
    if (memory && size >= LW_LARGE_PAGE && lw_now() - job->began >= SECONDS_BEFORE_LARGE_PAGES) {
        uint8_t *first = first_large_page(memory);
        madvise(first, (size_t)(memory + size - first) / LW_LARGE_PAGE * LW_LARGE_PAGE,
                MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void *lw_job_alloc_large(lw_job *job, size_t size, void **handle) {
#ifdef MADV_HUGEPAGE
    size_t rounded = (size + LW_LARGE_PAGE - 1) / LW_LARGE_PAGE * LW_LARGE_PAGE;
    if (size >= LW_LARGE_PAGE / 8 && lw_job_memory_left(job) / 8 > rounded) {
        *handle = lw_job_alloc_mostly_large(job, rounded + LW_LARGE_PAGE);
        return *handle ? first_large_page(*handle) : NULL;
    }
#endif
    *handle = lw_job_alloc(job, size, 1);
    return *handle;
}

#define _DEFAULT_SOURCE /* NOLINT: for madvise */
#include "base/large_memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

void *lw_job_alloc_large(lw_job *job, size_t size, void **handle) {
#ifdef MADV_HUGEPAGE
    size_t rounded = (size + LW_LARGE_PAGE - 1) / LW_LARGE_PAGE * LW_LARGE_PAGE;
    if (size >= LW_LARGE_PAGE / 8 && lw_job_memory_left(job) / 8 > rounded) {
        uint8_t *memory = *handle = lw_job_alloc(job, rounded + LW_LARGE_PAGE, 1);
        if (memory) {
            memory += -(uintptr_t)memory % LW_LARGE_PAGE;
            madvise(memory, rounded, MADV_HUGEPAGE);
        }
        return memory;
    }
#endif
    *handle = lw_job_alloc(job, size, 1);
    return *handle;
}

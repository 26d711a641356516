/* The build sends the program's and the libraries' malloc, calloc and realloc through here. */
#include "process/memory_limit.h"

#include "base/error.h"
#include "base/memory.h"

#include <jansson.h>
#include <malloc.h>
#include <stdatomic.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

static size_t limit, allowed;
/* What can surely still be allocated. Frees are not followed; the heap is measured when this runs
 * out, which is seldom. */
static atomic_llong headroom;
static atomic_bool has_met_limit, was_denied;

/* So that a heap which stays near the limit is not measured at every allocation. */
enum { LEAST_HEADROOM = 64 << 10 };

static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void cli_limit_memory(size_t bytes) {
    limit = LW_MIN(bytes, SIZE_MAX / 4);
    /* With a margin, since a search that plans to fill the limit knows nothing of the rest. */
    allowed = limit + limit / 16 + (1 << 20);
    json_set_alloc_funcs(malloc, free);
}

static bool fits(size_t size) {
    long long wanted = (long long)LW_MIN(size, allowed + 1);
    if (!allowed || atomic_fetch_sub_explicit(&headroom, wanted, memory_order_relaxed) >= wanted) {
        return true;
    }
    long long left = (long long)allowed - (long long)heap_in_use() - wanted;
    atomic_store(&headroom, left < 0 ? 0 : LW_MAX(left, LEAST_HEADROOM));
    if (left < 0) {
        has_met_limit = true;
    }
    return left >= 0;
}

static void *granted(void *memory, size_t size) {
    if (!memory && size) {
        was_denied = true;
    }
    return memory;
}

void *__wrap_malloc(size_t size) {
    return fits(size) ? granted(__real_malloc(size), size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    size_t total = size && count > SIZE_MAX / size ? SIZE_MAX : count * size;
    return fits(total) ? granted(__real_calloc(count, size), total) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    size_t held = malloc_usable_size(memory);
    return size <= held || fits(size - held) ? granted(__real_realloc(memory, size), size) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

void cli_explain_memory(lw_error *error) {
    double mebibytes = (double)limit / (1 << 20);
    if (error->code == LW_E_MEMORY && was_denied) {
        lw_fail(error, LW_E_MEMORY,
                "the system has no more memory to give; close other programs, or raise ulimit");
    } else if (error->code == LW_E_MEMORY && has_met_limit) {
        lw_fail(error, LW_E_MEMORY, "ran out of memory (the limit is %g MiB)", mebibytes);
    }
}

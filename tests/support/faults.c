/* Failing allocations. The linker sends the library's calls here. */
#include "support/support.h"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

/* The allocation that brings this to 0 fails. */
static _Thread_local long countdown;

static bool fails(void) {
    return countdown > 0 && --countdown == 0;
}

void *__wrap_malloc(size_t size) {
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return fails() ? NULL : __real_realloc(memory, size);
}

void test_some_allocations_failing(lw_status (*attempt)(void *user), void *user, long stride) {
    lw_status undisturbed = attempt(user);
    assert_int_not_equal(undisturbed, LW_STOPPED);
    long stopped = 0;
    for (long nth = 1;; nth += stride) {
        countdown = nth;
        lw_status status = attempt(user);
        bool one_failed = countdown == 0;
        countdown = 0;
        if (status != undisturbed && !(one_failed && status == LW_STOPPED)) {
            fail_msg("allocation %ld failed, and the answer was %d", nth, status);
        }
        if (!one_failed) {
            break;
        }
        stopped += status == LW_STOPPED;
    }
    assert_true(stopped > 0);
}

void test_each_allocation_failing(lw_status (*attempt)(void *user), void *user) {
    test_some_allocations_failing(attempt, user, 1);
}

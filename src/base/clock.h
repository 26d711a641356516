#ifndef LW_BASE_CLOCK_H
#define LW_BASE_CLOCK_H

#include <time.h>

/* Seconds on a clock that only goes forward. */
static inline double lw_now(void) {
#ifdef _WIN32
    return (double)clock() / CLOCKS_PER_SEC; /* wall time there */
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
#endif
}

#endif

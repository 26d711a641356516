/* Seeded random numbers (SplitMix64), the same on every platform. */
#ifndef LW_BASE_RANDOM_H
#define LW_BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct lw_random {
    uint64_t state;
} lw_random;

static inline uint64_t lw_random_next(lw_random *random) {
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

/* One of many independent streams from a seed. */
static inline lw_random lw_random_stream(uint64_t seed, uint64_t stream) {
    lw_random random = {seed};
    random.state = lw_random_next(&random) + stream;
    random.state = lw_random_next(&random);
    return random;
}

/* From 0 to `count` - 1. */
static inline int lw_random_below(lw_random *random, int count) {
    return (int)((lw_random_next(random) >> 32) * (uint64_t)count >> 32);
}

static inline bool lw_random_chance(lw_random *random, int percent) {
    return lw_random_below(random, 100) < percent;
}

#endif

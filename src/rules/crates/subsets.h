#ifndef LW_RULES_CRATES_SUBSETS_H
#define LW_RULES_CRATES_SUBSETS_H

#include <stdbool.h>
#include <stdint.h>

/* How many ways there are to pick `size` of `count`; past 2^40, some number past that. */
static inline uint64_t lw_count_subsets(int count, int size) {
    uint64_t ways = size <= count;
    size = size < count - size ? size : count - size;
    for (int i = 0; i < size && ways < 1ULL << 40; i++) {
        ways = ways * (uint64_t)(count - i) / (uint64_t)(i + 1);
    }
    return ways;
}

static inline void lw_first_subset(uint16_t *picks, int size) {
    for (int i = 0; i < size; i++) {
        picks[i] = (uint16_t)i;
    }
}

/* Steps through rising picks from below `count`, the least changing fastest. False after the last.
 */
static inline bool lw_next_subset(uint16_t *picks, int size, int count) {
    for (int i = 0; i < size; i++) {
        if (++picks[i] < (i + 1 < size ? picks[i + 1] : count)) {
            return true;
        }
        picks[i] = (uint16_t)i;
    }
    return false;
}

#endif

#ifndef LW_WALK_SEARCH_STATE_HASH_H
#define LW_WALK_SEARCH_STATE_HASH_H

#define XXH_INLINE_ALL
#include <stdint.h>
#include <xxhash.h>

static inline uint32_t lw_hash_state(const void *state, size_t size) {
    return (uint32_t)XXH3_64bits(state, size);
}

#endif

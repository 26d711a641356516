#ifndef LW_BASE_HASH_H
#define LW_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* XXH3, the same on every platform. */
uint64_t lw_hash(const void *bytes, size_t size);

#endif

#include "loops/kernels/kernel.h"

#ifdef LW_X86_VECTORS
#include <immintrin.h>

#define KERNEL static inline __attribute__((target("avx512f,avx512bw,avx512dq,bmi,bmi2,popcnt")))
#define KERNEL_NAME lw_avx512_kernel
#define INSTRUCTIONS LW_VECTOR_AVX512
#define OP(name) _mm512_##name
#define BITS(name) _mm512_##name##_si512
enum { WIDTH = 16, MOST_GROUPED = 4096 };

typedef __m512i vector;

KERNEL vector load(const uint32_t *from) {
    return _mm512_loadu_si512(from);
}

KERNEL void store(uint32_t *to, vector value) {
    _mm512_storeu_si512(to, value);
}

KERNEL vector splat(uint32_t value) {
    return _mm512_set1_epi32((int)value);
}

KERNEL vector sixteen_bytes(const uint8_t *bytes) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)bytes));
}

KERNEL unsigned equal(vector a, vector b) {
    return _mm512_cmpeq_epi32_mask(a, b);
}

KERNEL unsigned below(vector a, vector b) {
    return _mm512_cmplt_epi32_mask(a, b);
}

KERNEL vector where_below(vector value, vector bound, vector instead) {
    return _mm512_mask_mov_epi32(value, _mm512_cmplt_epi32_mask(value, bound), instead);
}

/* Compressing straight to memory is very slow on some processors. */
KERNEL void pack(uint32_t *to, unsigned bits, vector value) {
    store(to, _mm512_mask_compress_epi32(value, (__mmask16)bits, value));
}

KERNEL vector gather(const void *base, vector offsets, unsigned bits) {
    return _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), (__mmask16)bits, offsets, base, 1);
}

#include "loops/kernels/x86.h"

/* A short row fits in four registers, which are much quicker to pick from than memory. */
KERNEL vector read_row(const reader *table, uint32_t state, vector code, unsigned bits) {
    if (!table->short_row) {
        return read_multi_step(table, splat(state), code, code, bits);
    }
    const uint32_t *row = (const void *)((const uint16_t *)table->table + state * table->short_row);
    vector place = place_in_row(table, code, code);
    vector low = _mm512_permutex2var_epi16(load(row), place, load(row + WIDTH));
    vector high = _mm512_permutex2var_epi16(load(row + 2 * WIDTH), place, load(row + 3 * WIDTH));
    vector entry = _mm512_mask_mov_epi32(low, _mm512_test_epi32_mask(place, splat(64)), high);
    return _mm512_and_si512(entry, table->entry_mask);
}

#include "loops/kernels/body.h"
#endif

#include "loops/kernels/kernel.h"

#ifdef LW_X86_VECTORS
#include <immintrin.h>

#define KERNEL static inline __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define KERNEL_NAME lw_avx2_kernel
#define INSTRUCTIONS LW_VECTOR_AVX2
#define OP(name) _mm256_##name
#define BITS(name) _mm256_##name##_si256
enum { WIDTH = 8, MOST_GROUPED = 256 };

typedef __m256i vector;

KERNEL vector load(const uint32_t *from) {
    return _mm256_loadu_si256((const void *)from);
}

KERNEL void store(uint32_t *to, vector value) {
    _mm256_storeu_si256((void *)to, value);
}

KERNEL vector splat(uint32_t value) {
    return _mm256_set1_epi32((int)value);
}

KERNEL vector sixteen_bytes(const uint8_t *bytes) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

KERNEL unsigned equal(vector a, vector b) {
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b)));
}

KERNEL unsigned below(vector a, vector b) {
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a)));
}

KERNEL vector where_below(vector value, vector bound, vector instead) {
    return _mm256_blendv_epi8(value, instead, _mm256_cmpgt_epi32(bound, value));
}

/* For each choice of four lanes, their numbers side by side, a hexadecimal digit each. */
static const uint16_t chosen_lanes[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                          0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};

KERNEL void pack(uint32_t *to, unsigned bits, vector value) {
    uint32_t upper = chosen_lanes[bits >> 4] + 0x4444U;
    uint32_t order = chosen_lanes[bits & 15] | upper << 4 * __builtin_popcount(bits & 15);
    vector lanes = _mm256_srlv_epi32(splat(order), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    store(to, _mm256_permutevar8x32_epi32(value, lanes));
}

KERNEL vector gather(const void *base, vector offsets, unsigned bits) {
    vector signs =
        _mm256_sllv_epi32(splat(bits), _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24));
    return _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), base, offsets, signs, 1);
}

#include "loops/kernels/x86.h"

KERNEL vector read_row(const reader *table, uint32_t state, vector code, unsigned bits) {
    return read_multi_step(table, splat(state), code, code, bits);
}

#include "loops/kernels/body.h"
#endif

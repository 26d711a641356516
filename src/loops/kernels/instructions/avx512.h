#include <immintrin.h>

#define VECTOR_BYTES 64
#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,bmi,bmi2,popcnt")))
#include "loops/kernels/instructions/types.h"

INLINE u8s sixteen_bytes(const void *from) {
    return (u8s)_mm512_broadcast_i32x4(_mm_loadu_si128(from));
}

INLINE u8s shuffle(u8s table, u8s at) {
    return (u8s)_mm512_shuffle_epi8((__m512i)table, (__m512i)at);
}

INLINE u32s join_pairs(u8s pairs, uint32_t scale) {
    return (u32s)_mm512_maddubs_epi16((__m512i)pairs, _mm512_set1_epi32((int)(scale << 8 | 1)));
}

INLINE unsigned equal(u32s a, u32s b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

INLINE unsigned below(u32s a, u32s b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

/* Compressing straight to memory is very slow on some processors. */
INLINE void pack(uint32_t *to, unsigned bits, u32s value) {
    __m512i lanes = (__m512i)value;
    store_bytes(to, (u8s)_mm512_mask_compress_epi32(lanes, (__mmask16)bits, lanes));
}

#include <immintrin.h>

#define VECTOR_BYTES 32
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#include "loops/kernels/instructions/types.h"

INLINE u8s sixteen_bytes(const void *from) {
    return (u8s)_mm256_broadcastsi128_si256(_mm_loadu_si128(from));
}

INLINE u8s shuffle(u8s table, u8s at) {
    return (u8s)_mm256_shuffle_epi8((__m256i)table, (__m256i)at);
}

INLINE u32s join_pairs(u8s pairs, uint32_t scale) {
    return (u32s)_mm256_maddubs_epi16((__m256i)pairs, _mm256_set1_epi32((int)(scale << 8 | 1)));
}

INLINE unsigned equal(u32s a, u32s b) {
    return (unsigned)_mm256_movemask_ps((__m256)(a == b));
}

INLINE unsigned below(u32s a, u32s b) {
    return (unsigned)_mm256_movemask_ps((__m256)((i32s)a < (i32s)b));
}

/* For each choice of lanes, their numbers side by side, a hexadecimal digit each. */
#define LANE(bits, n) (((bits) >> (n)&1U) * (n) << 4 * __builtin_popcount((bits) % (1 << (n))))
#define ORDER(b)                                                                                   \
    (LANE(b, 1) | LANE(b, 2) | LANE(b, 3) | LANE(b, 4) | LANE(b, 5) | LANE(b, 6) | LANE(b, 7))
#define ORDERS_4(b) ORDER(b), ORDER((b) + 1), ORDER((b) + 2), ORDER((b) + 3)
#define ORDERS_16(b) ORDERS_4(b), ORDERS_4((b) + 4), ORDERS_4((b) + 8), ORDERS_4((b) + 12)
#define ORDERS_64(b) ORDERS_16(b), ORDERS_16((b) + 16), ORDERS_16((b) + 32), ORDERS_16((b) + 48)

INLINE void pack(uint32_t *to, unsigned bits, u32s value) {
    static const uint32_t orders[] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128), ORDERS_64(192)};
    u32s lanes = orders[bits] >> (u32s){0, 4, 8, 12, 16, 20, 24, 28};
    store_bytes(to, (u8s)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)lanes));
}

INLINE u8s pick(u8s table, u8s at) {
    return shuffle(table, (u8s)_mm256_adds_epu8((__m256i)at, _mm256_set1_epi8(128 - 16)));
}

INLINE uint32_t byte_bits(u8s chosen) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)chosen);
}

INLINE u8s load_apart(const uint8_t *from, size_t apart) {
    return (u8s)_mm256_loadu2_m128i((const void *)(from + apart), (const void *)from);
}

INLINE u8s zip_low(u8s a, u8s b) {
    return (u8s)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}

INLINE u8s zip_high(u8s a, u8s b) {
    return (u8s)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

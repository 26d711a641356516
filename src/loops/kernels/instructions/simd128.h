/* NEON, WebAssembly's SIMD and SSE4.2, which differ only in how they shuffle and gather bits. */
#define VECTOR_BYTES 16
#ifdef __x86_64__
#define TARGET __attribute__((target("sse4.2,popcnt")))
#else
#define TARGET
#endif
#include "loops/kernels/instructions/types.h"

#if defined(__x86_64__)
#include <immintrin.h>

INLINE u8s shuffle(u8s table, u8s at) {
    return (u8s)_mm_shuffle_epi8((__m128i)table, (__m128i)at);
}

INLINE u8s pick(u8s table, u8s at) {
    return shuffle(table, (u8s)_mm_adds_epu8((__m128i)at, _mm_set1_epi8(128 - 16)));
}

INLINE uint32_t byte_bits(u8s chosen) {
    return (uint32_t)_mm_movemask_epi8((__m128i)chosen);
}

INLINE unsigned lane_bits(i32s chosen) {
    return (unsigned)_mm_movemask_ps((__m128)chosen);
}
#elif defined(__aarch64__)
#include <arm_neon.h>

INLINE u8s shuffle(u8s table, u8s at) {
    return (u8s)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)at);
}

INLINE uint32_t byte_bits(u8s chosen) {
    uint8x16_t bits =
        (uint8x16_t)(chosen & (u8s){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

INLINE unsigned lane_bits(i32s chosen) {
    return vaddvq_u32((uint32x4_t)(chosen & (i32s){1, 2, 4, 8}));
}
#else
#include <wasm_simd128.h>

INLINE u8s shuffle(u8s table, u8s at) {
    return (u8s)wasm_i8x16_swizzle((v128_t)table, (v128_t)at);
}

INLINE uint32_t byte_bits(u8s chosen) {
    return (uint32_t)wasm_i8x16_bitmask((v128_t)chosen);
}

INLINE unsigned lane_bits(i32s chosen) {
    return (unsigned)wasm_i32x4_bitmask((v128_t)chosen);
}
#endif

#ifndef __x86_64__
INLINE u8s pick(u8s table, u8s at) {
    return shuffle(table, at);
}
#endif

INLINE u8s sixteen_bytes(const void *from) {
    return load_bytes(from);
}

INLINE u32s join_pairs(u8s pairs, uint32_t scale) {
    return (u32s)(((u16s)pairs & UINT8_MAX) + ((u16s)pairs >> 8) * (uint16_t)scale);
}

INLINE unsigned equal(u32s a, u32s b) {
    return lane_bits((i32s)(a == b));
}

INLINE unsigned below(u32s a, u32s b) {
    return lane_bits((i32s)((i32s)a < (i32s)b));
}

INLINE void pack(uint32_t *to, unsigned bits, u32s value) {
    enum { A = 0x03020100, B = 0x07060504, C = 0x0b0a0908, D = 0x0f0e0d0c }; /* each lane's bytes */
    static const u32s orders[16] = {{0},    {A},       {B},       {A, B},      {C},    {A, C},
                                    {B, C}, {A, B, C}, {D},       {A, D},      {B, D}, {A, B, D},
                                    {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
    store_bytes(to, shuffle((u8s)value, (u8s)orders[bits]));
}

INLINE u8s load_apart(const uint8_t *from, size_t apart) {
    return load_bytes(from);
}

#ifdef __clang__
#define REORDER(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define REORDER(a, b, ...) __builtin_shuffle(a, b, (u8s){__VA_ARGS__})
#endif

INLINE u8s zip_low(u8s a, u8s b) {
    return REORDER(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

INLINE u8s zip_high(u8s a, u8s b) {
    return REORDER(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/* Which vector instructions this build has code for, and which of them the processor runs. */
#ifndef LW_BASE_PROCESSOR_H
#define LW_BASE_PROCESSOR_H

#include "loopwright/base.h"

/* MinGW's gcc does not align the stack for vectors, so it needs an assembler that forgives that. */
#if defined(__x86_64__) && defined(__GNUC__) &&                                                    \
    (defined(__clang__) || !defined(_WIN32) || defined(LW_UNALIGNED_VECTOR_MOVES))
#define LW_X86_VECTORS
#endif

#if defined(__GNUC__) &&                                                                           \
    (defined(__x86_64__) || defined(__AARCH64EL__) || defined(__wasm_simd128__))
#define LW_SIMD128
#endif

static inline lw_vector lw_widest_vector(void) {
#ifdef LW_X86_VECTORS
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2")) {
        return LW_VECTOR_AVX512;
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return LW_VECTOR_AVX2;
    }
#endif
#if defined(LW_SIMD128) && defined(__x86_64__)
    return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")
               ? LW_VECTOR_SIMD128
               : LW_VECTOR_PORTABLE;
#elif defined(LW_SIMD128)
    return LW_VECTOR_SIMD128;
#else
    return LW_VECTOR_PORTABLE;
#endif
}

#endif

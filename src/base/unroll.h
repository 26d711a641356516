/* For code that is fast only once its sizes are constants and its loops are unrolled. */
#ifndef LW_BASE_UNROLL_H
#define LW_BASE_UNROLL_H

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define LW_SANITIZED
#endif
#endif

/* With a check at every access, the unrolled code takes minutes to compile. */
#ifdef LW_SANITIZED
#define LW_UNROLLED static inline
#define LW_UNROLL
#else
#define LW_UNROLLED static inline __attribute__((always_inline))
#define LW_UNROLL _Pragma("GCC unroll 16")
#endif

#endif

/* A sweep plays every word of a byte automaton, a tile at a time. A tile is a byte for each pair of
 * 64 first and 64 second halves. All of a row plays the same half, in one look-up. Then the tile is
 * flipped about its diagonal, so that all of a row plays the same half of the other side. With
 * wide enough look-ups, that beats any search for words that act alike. */
#ifndef LW_LOOPS_SWEEP_SWEEP_H
#define LW_LOOPS_SWEEP_SWEEP_H

#include "loops/sweep/byte_automaton.h"

/* A sweep takes at most this many first halves at a time. */
enum { LW_SWEPT_HALVES = 8 * LW_PAGE };

typedef struct lw_sweep {
    const lw_byte_automaton *automaton;
    const lw_word_search *search;
    const lw_batches *seconds; /* each of one spelling class */
    lw_job *job;
} lw_sweep;

/* Counts the words that begin with these halves, all of one spelling class. False if it was
 * stopped. It is written once, in body.h. */
typedef bool lw_sweep_kernel(const lw_sweep *sweep, const lw_batch *first, int thread);

lw_sweep_kernel lw_simd128_sweep, lw_avx2_sweep, lw_avx512_sweep;

/* NULL without vectors, since splitting is then quicker. */
static inline lw_sweep_kernel *lw_sweep_kernel_for(lw_vector vector) {
    switch (vector) {
#ifdef LW_X86_VECTORS
    case LW_VECTOR_AVX512:
        return lw_avx512_sweep;
    case LW_VECTOR_AVX2:
        return lw_avx2_sweep;
#endif
#ifdef LW_SIMD128
    case LW_VECTOR_SIMD128:
        return lw_simd128_sweep;
#endif
    default:
        return NULL;
    }
}

#endif

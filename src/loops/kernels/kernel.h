/* The inner loops. They are written once, in body.h, and compiled for each vector width. */
#ifndef LW_LOOPS_KERNELS_KERNEL_H
#define LW_LOOPS_KERNELS_KERNEL_H

#include "base/processor.h"
#include "loops/words/word_search.h"

/* Memory that starts on a cache line, or NULL. Free `*memory`. */
static inline void *lw_alloc_lines(lw_job *job, size_t bytes, void **memory) {
    enum { LINE = 64 };
    char *start = *memory = lw_job_alloc(job, 1, bytes + LINE);
    return start ? start + -(uintptr_t)start % LINE : NULL;
}

/* Words that are played one by one, a word to a lane, all in the same lap. Playing few words
 * that way costs less than splitting their bundle further. */
enum { LW_LANES = 1024, LW_FEW_WORDS = 16, LW_LANE_ROOM = LW_LANES + LW_FEW_WORDS + LW_SLACK };

typedef struct lw_lanes {
    _Alignas(64) uint32_t states[LW_LANE_ROOM];
    uint32_t columns[LW_MAX_COLUMNS][LW_LANE_ROOM]; /* as the word search lays them out */
    uint32_t memories[LW_MEMORIES][LW_LANE_ROOM];
    uint32_t count;
} lw_lanes;

/* The lanes that won in a lap. */
typedef struct lw_winners {
    uint32_t count;
    uint32_t states[LW_LANE_ROOM];
    uint32_t halves[2][LW_LANE_ROOM];
} lw_winners;

/* Words that have all acted alike so far: every pair of a first and a second half. */
typedef struct lw_bundle {
    uint32_t state;
    uint32_t counts[2];
    uint32_t memories[LW_MEMORIES];
    size_t at[2];  /* where its halves are listed */
    size_t top;    /* where the lists that it needs end */
    int64_t depth; /* halves played */
} lw_bundle;

/* The halves of a bundle that lead to one state. */
typedef struct lw_bundle_part {
    uint32_t bundle, state, count;
    uint32_t at; /* where they are listed; if they are all its halves, they are not listed again */
} lw_bundle_part;

/* Which states are worth keeping after some number of steps. */
typedef struct lw_cutoffs {
    uint32_t least,
        bound;       /* those below `least` lost or won too late, and from `bound` are too far */
    uint32_t merged; /* LW_ID_FIRST if it does not matter when a word won, or else 0 */
} lw_cutoffs;

/* Bundles are split many at a time, since most are too small to keep a processor busy. */
enum { LW_HALVES_AT_ONCE = 1024 };

/* Half a lap of one bundle, or of several that are at one depth and have at most LW_HALVES_AT_ONCE
 * halves to play between them. */
typedef struct lw_half_lap {
    const lw_bundle *bundles;
    uint32_t bundle_count, half_count;
    int side, frame;
    lw_cutoffs cutoffs;
    const uint32_t *lists;

    uint32_t *halves, *states;   /* those of all the bundles, end to end */
    uint32_t *blocks, *spare[2]; /* as long again each, for `group` to work in */
    uint32_t *tally;             /* [state]: all zero between calls */

    lw_bundle_part *parts;
    uint32_t *sorted; /* the parts' halves */
    uint32_t part_count, sorted_count;
} lw_half_lap;

typedef struct lw_kernel {
    lw_vector instructions;

    /* Fills in `halves` and `states` from the bundles. */
    void (*line_up)(lw_half_lap *lap);

    /* Plays some of them through the multi-step table. Those not worth keeping have lost. */
    void (*advance)(const lw_word_search *search, lw_half_lap *lap, uint32_t from, uint32_t count);

    /* Makes the parts of those that have not lost, in an order that is the same for every kernel.
     * Spoils `halves` and `states`. */
    void (*group)(lw_half_lap *lap);

    /* Adds a lane for each word of these bundles, of at most LW_FEW_WORDS each, until there are
     * LW_LANES. Returns how many bundles that took. */
    uint32_t (*add)(const lw_word_search *search, lw_lanes *lanes, const lw_bundle *bundles,
                    uint32_t count, const uint32_t *lists);

    /* Fills in the pieces of the words that were added. */
    void (*encode)(const lw_word_search *search, lw_lanes *lanes);

    void (*play)(const lw_multi_step_table *multi_step, lw_lanes *lanes, const lw_program *program,
                 int frame);

    /* Keeps the lanes that are going on, can still win and are not repeating. */
    void (*sift)(const lw_word_search *search, lw_lanes *lanes, const lw_cutoffs *cutoffs,
                 lw_checkpoint checkpoint, lw_winners *winners);

    /* How many rows of commands spell the winners, pauses aside. */
    uint64_t (*weigh)(const lw_word_search *search, const lw_winners *winners);

    /* The same for the words of a bundle. */
    uint64_t (*spellings_of)(const lw_wins *wins);
} lw_kernel;

extern const lw_kernel lw_portable_kernel, lw_simd128_kernel, lw_avx2_kernel, lw_avx512_kernel;

static inline const lw_kernel *lw_kernel_for(lw_vector vector) {
    switch (vector) {
#ifdef LW_X86_VECTORS
    case LW_VECTOR_AVX512:
        return &lw_avx512_kernel;
    case LW_VECTOR_AVX2:
        return &lw_avx2_kernel;
#endif
#ifdef LW_SIMD128
    case LW_VECTOR_SIMD128:
        return &lw_simd128_kernel;
#endif
    default:
        return &lw_portable_kernel;
    }
}

#endif

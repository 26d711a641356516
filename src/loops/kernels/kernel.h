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
enum { LW_LANES = 1024, LW_FEW_WORDS = 64, LW_LANE_ROOM = LW_LANES + LW_FEW_WORDS + LW_SLACK };

typedef struct lw_lanes {
    _Alignas(64) uint32_t states[LW_LANE_ROOM];
    uint32_t columns[LW_MAX_COLUMNS][LW_LANE_ROOM]; /* as the word search lays them out */
    uint32_t memories[LW_MEMORIES][LW_LANE_ROOM];
    uint32_t classes[LW_LANE_ROOM]; /* of the states, while looking for repeats */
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

typedef struct lw_group {
    uint32_t state, count;
} lw_group;

/* Which states are worth keeping after some number of steps. */
typedef struct lw_cutoffs {
    uint32_t least,
        bound;       /* those below `least` lost or won too late, and from `bound` are too far */
    uint32_t merged; /* LW_ID_FIRST if it does not matter when a word won, or else 0 */
} lw_cutoffs;

/* Half a lap from one state. */
typedef struct lw_half_lap {
    uint32_t state;
    int side, frame;
    lw_cutoffs cutoffs;
} lw_half_lap;

typedef struct lw_kernel {
    lw_vector instructions;

    /* Plays each half through the multi-step table. Lists those that are worth keeping, with their
     * states, and returns how many they are. */
    uint32_t (*advance)(const lw_word_search *search, const lw_half_lap *move,
                        const uint32_t *halves, uint32_t count, uint32_t *kept, uint32_t *states);

    /* Adds a lane for each word of a bundle of at most LW_FEW_WORDS. */
    void (*add)(const lw_word_search *search, lw_lanes *lanes, const lw_bundle *bundle,
                const uint32_t *lists);

    /* Fills in the pieces of the words that were added. */
    void (*encode)(const lw_word_search *search, lw_lanes *lanes);

    void (*play)(const lw_multi_step_table *multi_step, lw_lanes *lanes, const lw_program *program,
                 int frame);

    /* Keeps the lanes that are going on, can still win and are not repeating. */
    void (*sift)(const lw_word_search *search, lw_lanes *lanes, const lw_cutoffs *cutoffs,
                 lw_checkpoint checkpoint, lw_winners *winners);

    /* How many rows of commands spell the winners, pauses aside. Spoils their halves. */
    uint64_t (*weigh)(const lw_word_search *search, lw_winners *winners);

    /* Sorts at most `most_grouped` halves by their states, in the order that these first come, and
     * returns how many groups that makes. Spoils both lists. */
    uint32_t (*group)(uint32_t *halves, uint32_t *states, uint32_t count, uint32_t *sorted,
                      lw_group *groups);
    uint32_t most_grouped;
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

#include "loops/kernels/kernel.h"

#define KERNEL static inline
#define KERNEL_NAME lw_portable_kernel
#define INSTRUCTIONS LW_VECTOR_PORTABLE
enum { WIDTH = 1 };

typedef uint32_t vector;

KERNEL vector load(const uint32_t *from) {
    return *from;
}

KERNEL void store(uint32_t *to, vector value) {
    *to = value;
}

KERNEL vector splat(uint32_t value) {
    return value;
}

KERNEL unsigned equal(vector a, vector b) {
    return a == b;
}

KERNEL unsigned below(vector a, vector b) {
    return a < b;
}

KERNEL vector if_below(vector value, vector bound, vector then, vector otherwise) {
    return value < bound ? then : otherwise;
}

KERNEL void pack(uint32_t *to, unsigned bits, vector value) {
    (void)bits;
    *to = value;
}

typedef struct reader {
    lw_lookup lookup;
    const uint16_t *places;
} reader;

KERNEL reader reader_for(const lw_multi_step_table *multi_step, const lw_lookup *lookup,
                         int frame) {
    return (reader){*lookup, multi_step->places[frame]};
}

KERNEL vector entry_of(const reader *table, vector state, vector high, vector low) {
    return lw_entry_of(&table->lookup, table->places, state, high, low);
}

#include "loops/kernels/body.h"

#include "loops/kernels/kernel.h"

#define KERNEL static inline
#define KERNEL_NAME lw_portable_kernel
#define INSTRUCTIONS LW_VECTOR_PORTABLE
enum { WIDTH = 1, MOST_GROUPED = 4 };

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

KERNEL vector where_below(vector value, vector bound, vector instead) {
    return value < bound ? instead : value;
}

KERNEL void pack(uint32_t *to, unsigned bits, vector value) {
    (void)bits;
    *to = value;
}

KERNEL vector fetch(const uint32_t *array, vector at, unsigned bits) {
    (void)bits;
    return array[at];
}

typedef struct reader {
    lw_lookup lookup;
    const uint16_t *places;
    bool wide;
} reader;

KERNEL reader reader_for(const lw_multi_step_table *multi_step, const lw_lookup *lookup,
                         int frame) {
    return (reader){*lookup, multi_step->places[frame], multi_step->wide};
}

KERNEL vector entry_of(const reader *table, vector state, vector high, vector low) {
    return lw_entry_of(&table->lookup, table->places, state, high, low);
}

KERNEL vector read_multi_step(const reader *table, vector state, vector high, vector low,
                              unsigned bits) {
    (void)bits;
    return lw_look_up(&table->lookup, table->wide, table->places, state, high, low);
}

KERNEL vector read_row(const reader *table, uint32_t state, vector code, unsigned bits) {
    return read_multi_step(table, state, 0, code, bits);
}

#include "loops/kernels/body.h"

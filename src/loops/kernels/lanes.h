/* What body.h needs, for any of the vectors in instructions/. */
#define KERNEL static inline TARGET
enum { WIDTH = VECTOR_BYTES / sizeof(uint32_t) };

typedef u32s vector;

KERNEL vector load(const uint32_t *from) {
    return (vector)load_bytes(from);
}

KERNEL void store(uint32_t *to, vector value) {
    store_bytes(to, (u8s)value);
}

KERNEL vector splat(uint32_t value) {
    return (vector){0} + value;
}

KERNEL vector if_below(vector value, vector bound, vector then, vector otherwise) {
    vector is_below = (vector)((i32s)value < (i32s)bound);
    return (then & is_below) | (otherwise & ~is_below);
}

typedef struct reader {
    u8s digits, scaled_digits;
    lw_lookup lookup;
    uint32_t pair_scale;
} reader;

KERNEL reader reader_for(const lw_multi_step_table *multi_step, const lw_lookup *lookup,
                         int frame) {
    u8s digits = sixteen_bytes(multi_step->turned[frame]);
    uint16_t base = (uint16_t)multi_step->digits;
    /* No product passes 255, so the bytes can be multiplied two at a time. */
    return (reader){.digits = digits,
                    .scaled_digits = (u8s)((u16s)digits * base),
                    .lookup = *lookup,
                    .pair_scale = (uint32_t)base * base};
}

/* Once clang has lifted a shift's count out of the loop, it shifts wasm's lanes one by one. */
KERNEL uint32_t kept_in_loop(uint32_t count) {
#ifdef __wasm__
    __asm__ volatile("" : "+r"(count));
#endif
    return count;
}

/* Turns the letters and finds their place in a row with byte shuffles, which saves a gather. */
KERNEL vector place_in_row(const reader *table, vector high, vector low) {
    const lw_lookup *lookup = &table->lookup;
    vector code =
        (high << kept_in_loop(lookup->rise) | low >> kept_in_loop(lookup->shift)) & lookup->mask;
    return join_pairs(shuffle(table->digits, (u8s)(code & 0x0f0f)) +
                          shuffle(table->scaled_digits, (u8s)(code >> 4 & 0x0f0f)),
                      table->pair_scale);
}

KERNEL vector entry_of(const reader *table, vector state, vector high, vector low) {
    return state * table->lookup.row_size + place_in_row(table, high, low);
}

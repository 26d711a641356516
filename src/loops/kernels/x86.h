/* The look-up that AVX2 and AVX-512 share. The file that includes this defines KERNEL, `vector`,
 * `splat`, `gather`, `sixteen_bytes`, and OP and BITS, which name an instruction at its width. */

KERNEL vector fetch(const uint32_t *array, vector at, unsigned bits) {
    return gather(array, OP(slli_epi32)(at, 2), bits);
}

typedef struct reader {
    vector rise, shift, mask, digits, scaled_digits, pair_scale, row_size, entry_shift, entry_mask;
    const void *table;
    size_t short_row; /* its size if it is narrow and at most LW_SHORT_ROW, or else 0 */
} reader;

KERNEL reader reader_for(const lw_multi_step_table *multi_step, const lw_lookup *lookup,
                         int frame) {
    vector digits = sixteen_bytes(multi_step->turned[frame]);
    uint32_t base = (uint32_t)multi_step->digits;
    return (reader){
        .rise = splat(lookup->rise),
        .shift = splat(lookup->shift),
        .mask = splat(lookup->mask),
        .digits = digits,
        /* No product passes 255, so the bytes can be multiplied two at a time. */
        .scaled_digits = OP(mullo_epi16)(digits, OP(set1_epi16)((short)base)),
        .pair_scale = splat(base * base << 8 | 1),
        .row_size = splat(lookup->row_size),
        .entry_shift = splat(multi_step->wide ? 2 : 1),
        .entry_mask = splat(multi_step->wide ? UINT32_MAX : UINT16_MAX),
        .table = lookup->table,
        .short_row = !multi_step->wide && lookup->row_size <= LW_SHORT_ROW ? lookup->row_size : 0};
}

/* Turns the letters and finds their place in a row with byte shuffles, which saves a gather. */
KERNEL vector place_in_row(const reader *table, vector high, vector low) {
    vector code = BITS(or)(OP(sllv_epi32)(high, table->rise), OP(srlv_epi32)(low, table->shift));
    code = BITS(and)(code, table->mask);
    vector nibbles = splat(0x0f0f);
    vector pairs = OP(add_epi8)(
        OP(shuffle_epi8)(table->digits, BITS(and)(code, nibbles)),
        OP(shuffle_epi8)(table->scaled_digits, BITS(and)(OP(srli_epi32)(code, 4), nibbles)));
    return OP(maddubs_epi16)(pairs, table->pair_scale);
}

KERNEL vector entry_of(const reader *table, vector state, vector high, vector low) {
    return OP(add_epi32)(OP(mullo_epi32)(state, table->row_size), place_in_row(table, high, low));
}

KERNEL vector read_multi_step(const reader *table, vector state, vector high, vector low,
                              unsigned bits) {
    vector at = entry_of(table, state, high, low);
    return BITS(and)(gather(table->table, OP(sllv_epi32)(at, table->entry_shift), bits),
                     table->entry_mask);
}

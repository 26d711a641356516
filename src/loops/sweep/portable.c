/* The sweep's primitives in plain C. Splitting is quicker than this, so lw_solve never chooses it:
 * it lets the sweep be tested on any processor, and shows what a new set of primitives must do. */
#include "loops/sweep/sweep.h"

#include <string.h>

#define SWEEP_NAME lw_portable_sweep
#define TARGET
#define INLINE static inline
#define UNROLL

enum { ROWS = LW_PAGE };

typedef struct vector {
    uint8_t bytes[LW_PAGE];
} vector;

typedef union tile {
    vector rows[ROWS];
    uint8_t bytes[ROWS * ROWS];
} tile;

INLINE vector load(const uint8_t *from) {
    vector row;
    memcpy(row.bytes, from, LW_PAGE);
    return row;
}

INLINE vector splat(uint8_t byte) {
    vector row;
    memset(row.bytes, byte, LW_PAGE);
    return row;
}

INLINE vector either(vector a, vector b) {
    for (int i = 0; i < LW_PAGE; i++) {
        a.bytes[i] |= b.bytes[i];
    }
    return a;
}

INLINE vector look(const vector *table, vector at, int pages) {
    for (int i = 0; i < LW_PAGE; i++) {
        at.bytes[i] = ((const uint8_t *)table)[at.bytes[i] & (pages * LW_PAGE - 1)];
    }
    return at;
}

INLINE vector identity(int page) {
    vector row;
    for (int i = 0; i < LW_PAGE; i++) {
        row.bytes[i] = (uint8_t)(page * LW_PAGE + i);
    }
    return row;
}

INLINE unsigned count_equal(vector row, uint8_t byte) {
    unsigned count = 0;
    for (int i = 0; i < LW_PAGE; i++) {
        count += row.bytes[i] == byte;
    }
    return count;
}

INLINE unsigned drop_repeats(vector *row, vector past, vector older) {
    for (int i = 0; i < LW_PAGE; i++) {
        uint8_t state = row->bytes[i];
        row->bytes[i] = state == past.bytes[i] || state == older.bytes[i] ? 0 : state;
    }
    return LW_PAGE - count_equal(*row, 0);
}

INLINE size_t slot_of(size_t row) {
    return row;
}

INLINE void advance_and_flip(tile *states, tile *progress, const vector *maps, int pages) {
    for (int row = 0; pages && row < ROWS; row++) {
        const vector *map = maps + (ptrdiff_t)row * 2 * pages;
        progress->rows[row] =
            either(progress->rows[row], look(map + pages, states->rows[row], pages));
        states->rows[row] = look(map, states->rows[row], pages);
    }
    tile before = *states;
    for (int at = 0; at < ROWS * ROWS; at++) {
        states->bytes[at] = before.bytes[at % ROWS * ROWS + at / ROWS];
    }
}

INLINE size_t list_bytes(const tile *square, uint16_t *list) {
    size_t count = 0;
    for (int at = 0; at < ROWS * ROWS; at++) {
        list[count] = (uint16_t)at;
        count += square->bytes[at] != 0;
    }
    return count;
}

#include "loops/sweep/body.h"

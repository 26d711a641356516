/* A tile is a byte for each pair of 64 first and 64 second halves, and a vector is a row of it. All
 * of a row plays the same half, in one look-up. Then the tile is flipped about its diagonal, so
 * that all of a row plays the same half of the other side. For tour_sweep.c alone. */
#ifndef LW_LOOPS_SWEEP_TILE_H
#define LW_LOOPS_SWEEP_TILE_H

#include "loops/sweep/byte_automaton.h"

#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512vbmi,avx512vbmi2,popcnt")))
/* `pages`, the vectors in each part of a map, must be a constant wherever it is used. */
#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLL _Pragma("GCC unroll 16")

enum { ROWS = LW_PAGE, BAND = 16, BANDS = ROWS / BAND };

typedef union tile {
    __m512i rows[ROWS];
    uint8_t bytes[ROWS * ROWS];
} tile;

INLINE __m512i look(const __m512i *table, __m512i at, int pages) {
    if (pages == 1) {
        return _mm512_permutexvar_epi8(at, table[0]);
    }
    __m512i low = _mm512_permutex2var_epi8(table[0], at, table[1]);
    return pages == 2 ? low
                      : _mm512_mask_blend_epi8(_mm512_movepi8_mask(at), low,
                                               _mm512_permutex2var_epi8(table[2], at, table[3]));
}

/* Returns the places that a map leads to, and adds to the marks. */
INLINE __m512i travel(const __m512i *map, __m512i places, __m512i *marks, int pages) {
    *marks = _mm512_or_si512(*marks, look(map + pages, places, pages));
    return look(map, places, pages);
}

/* Each byte is its own number. */
INLINE __m512i counting(void) {
    const int64_t first = 0x0706050403020100, eight = 0x0808080808080808;
    return _mm512_setr_epi64(first, first + eight, first + 2 * eight, first + 3 * eight,
                             first + 4 * eight, first + 5 * eight, first + 6 * eight,
                             first + 7 * eight);
}

INLINE unsigned count_bits(__mmask64 bits) {
    return (unsigned)__builtin_popcountll(bits);
}

/* The first part of a flip: squares of 16 by 16 change places. Takes one row of each band. */
INLINE void swap_squares(const __m512i *rows, __m512i *to) {
    __m512i even_low = _mm512_shuffle_i64x2(rows[0], rows[1], 0x88);
    __m512i odd_low = _mm512_shuffle_i64x2(rows[0], rows[1], 0xdd);
    __m512i even_high = _mm512_shuffle_i64x2(rows[2], rows[3], 0x88);
    __m512i odd_high = _mm512_shuffle_i64x2(rows[2], rows[3], 0xdd);
    to[0] = _mm512_shuffle_i64x2(even_low, even_high, 0x88);
    to[BAND] = _mm512_shuffle_i64x2(odd_low, odd_high, 0x88);
    to[(size_t)2 * BAND] = _mm512_shuffle_i64x2(even_low, even_high, 0xdd);
    to[(size_t)3 * BAND] = _mm512_shuffle_i64x2(odd_low, odd_high, 0xdd);
}

/* The second part: each square is flipped, by four rounds of interleaving. */
static TARGET void flip_squares(tile *square) {
    for (__m512i *band = square->rows; band < square->rows + ROWS; band += BAND) {
        __m512i rows[BAND];
        UNROLL for (int row = 0; row < BAND; row++) {
            rows[row] = band[row];
        }
        UNROLL for (int apart = BAND / 2; apart > 0; apart /= 2) {
            UNROLL for (int row = 0; row < BAND; row++) {
                if (!(row & apart)) {
                    __m512i low = _mm512_unpacklo_epi8(rows[row], rows[row + apart]);
                    rows[row + apart] = _mm512_unpackhi_epi8(rows[row], rows[row + apart]);
                    rows[row] = low;
                }
            }
        }
        UNROLL for (int row = 0; row < BAND; row++) {
            band[row] = rows[row];
        }
    }
}

/* Where a row's map is, among 64: they lie in the order that they are read. */
static inline size_t slot_of(size_t row) {
    return row % BAND * BANDS + row / BAND;
}

/* Takes each row through its own map, unless `pages` is 0, and flips the places. */
INLINE void travel_and_flip(tile *places, tile *marks, const __m512i *maps, int pages) {
    UNROLL for (int first = 0; first < BAND; first++) {
        __m512i rows[BANDS];
        UNROLL for (int band = 0; band < BANDS; band++) {
            int row = first + band * BAND;
            rows[band] = pages ? travel(maps + (ptrdiff_t)(first * BANDS + band) * 2 * pages,
                                        places->rows[row], &marks->rows[row], pages)
                               : places->rows[row];
        }
        swap_squares(rows, places->rows + first);
    }
    flip_squares(places);
}

/* Lists the bytes that are not 0, and may write a row more than that. */
static TARGET size_t list_bytes(const tile *square, uint16_t *list) {
    __m512i at = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(counting()));
    size_t count = 0;
    for (int row = 0; row < ROWS; row++) {
        uint64_t chosen = _mm512_test_epi8_mask(square->rows[row], square->rows[row]);
        UNROLL for (int half = 0; half < 2; half++, chosen >>= ROWS / 2) {
            _mm512_storeu_si512(list + count,
                                _mm512_mask_compress_epi16(at, (__mmask32)chosen, at));
            count += count_bits((uint32_t)chosen);
            at = _mm512_add_epi16(at, _mm512_set1_epi16(ROWS / 2));
        }
    }
    return count;
}

static TARGET void flip(tile *square) {
    travel_and_flip(square, NULL, NULL, 0);
}

#endif

/* The sweep's primitives in AVX-512, where one instruction looks up a whole row. */
#include "base/unroll.h"
#include "loops/sweep/sweep.h"

#ifdef LW_X86_VECTORS
#include <immintrin.h>

#define SWEEP_NAME lw_avx512_sweep
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vbmi,avx512vbmi2,popcnt")))
/* `pages`, the vectors in each part of a map, must be a constant wherever it is used. */
#define INLINE LW_UNROLLED TARGET
#define UNROLL LW_UNROLL

enum { ROWS = LW_PAGE, BAND = 16, BANDS = ROWS / BAND, FEW_RUNS = 128 };

typedef __m512i vector;

typedef union tile {
    vector rows[ROWS];
    uint8_t bytes[ROWS * ROWS];
} tile;

INLINE vector load(const uint8_t *from) {
    return _mm512_loadu_si512(from);
}

INLINE void store(vector *to, vector row) {
    *to = row;
}

INLINE vector splat(uint8_t byte) {
    return _mm512_set1_epi8((char)byte);
}

INLINE vector either(vector a, vector b) {
    return _mm512_or_si512(a, b);
}

INLINE vector look(const vector *table, vector at, int pages) {
    if (pages == 1) {
        return _mm512_permutexvar_epi8(at, table[0]);
    }
    vector low = _mm512_permutex2var_epi8(table[0], at, table[1]);
    return pages == 2 ? low
                      : _mm512_mask_blend_epi8(_mm512_movepi8_mask(at), low,
                                               _mm512_permutex2var_epi8(table[2], at, table[3]));
}

INLINE vector advance(const vector *map, vector states, vector *progress, int pages, int blocks) {
    *progress = either(*progress, look(map + pages, states, pages));
    return look(map, states, pages);
}

INLINE vector identity(int page) {
    const int64_t first = 0x0706050403020100, eight = 0x0808080808080808;
    vector counting = _mm512_setr_epi64(first, first + eight, first + 2 * eight, first + 3 * eight,
                                        first + 4 * eight, first + 5 * eight, first + 6 * eight,
                                        first + 7 * eight);
    return _mm512_add_epi8(counting, splat((uint8_t)(page * LW_PAGE)));
}

INLINE unsigned count_bits(__mmask64 bits) {
    return (unsigned)__builtin_popcountll(bits);
}

INLINE uint64_t equal_bits(vector row, uint8_t byte) {
    return _mm512_cmpeq_epi8_mask(row, splat(byte));
}

INLINE unsigned drop_repeats(vector *row, vector past, vector older) {
    __mmask64 goes = _mm512_test_epi8_mask(*row, *row);
    goes = _mm512_mask_cmpneq_epi8_mask(goes, *row, past);
    goes = _mm512_mask_cmpneq_epi8_mask(goes, *row, older);
    *row = _mm512_maskz_mov_epi8(goes, *row);
    return count_bits(goes);
}

/* The first part of a flip: squares of 16 by 16 change places. Takes one row of each band. */
INLINE void swap_squares(const vector *rows, vector *to) {
    vector even_low = _mm512_shuffle_i64x2(rows[0], rows[1], 0x88);
    vector odd_low = _mm512_shuffle_i64x2(rows[0], rows[1], 0xdd);
    vector even_high = _mm512_shuffle_i64x2(rows[2], rows[3], 0x88);
    vector odd_high = _mm512_shuffle_i64x2(rows[2], rows[3], 0xdd);
    to[0] = _mm512_shuffle_i64x2(even_low, even_high, 0x88);
    to[BAND] = _mm512_shuffle_i64x2(odd_low, odd_high, 0x88);
    to[(size_t)2 * BAND] = _mm512_shuffle_i64x2(even_low, even_high, 0xdd);
    to[(size_t)3 * BAND] = _mm512_shuffle_i64x2(odd_low, odd_high, 0xdd);
}

/* The second part: each square is flipped, by four rounds of interleaving. */
static TARGET void flip_squares(tile *square) {
    for (vector *band = square->rows; band < square->rows + ROWS; band += BAND) {
        vector rows[BAND];
        UNROLL for (int row = 0; row < BAND; row++) {
            rows[row] = band[row];
        }
        UNROLL for (int apart = BAND / 2; apart > 0; apart /= 2) {
            UNROLL for (int row = 0; row < BAND; row++) {
                if (!(row & apart)) {
                    vector low = _mm512_unpacklo_epi8(rows[row], rows[row + apart]);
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

/* A tile's maps lie in the order that they are read. */
static inline size_t slot_of(size_t row) {
    return row % BAND * BANDS + row / BAND;
}

INLINE void advance_and_flip(tile *states, tile *progress, const vector *maps, int pages,
                             int blocks) {
    UNROLL for (int first = 0; first < BAND; first++) {
        vector rows[BANDS];
        UNROLL for (int band = 0; band < BANDS; band++) {
            int row = first + band * BAND;
            rows[band] = states->rows[row];
            if (pages) {
                const vector *map = maps + (ptrdiff_t)(first * BANDS + band) * 2 * pages;
                rows[band] = advance(map, rows[band], &progress->rows[row], pages, blocks);
            }
        }
        swap_squares(rows, states->rows + first);
    }
    flip_squares(states);
}

static TARGET size_t list_bytes(const tile *square, uint16_t *list) {
    vector at = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(identity(0)));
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

#include "loops/sweep/body.h"
#endif

/* What body.h needs, where a shuffle picks from only one block of 16 bytes. A look-up then takes a
 * shuffle for each block of states. */
enum { ROWS = LW_PAGE, PARTS = LW_PAGE / VECTOR_BYTES, FEW_RUNS = 11000 / VECTOR_BYTES };

typedef struct vector {
    u8s parts[PARTS];
} vector;

typedef union tile {
    vector rows[ROWS];
    uint8_t bytes[ROWS * ROWS];
} tile;

#define EACH_PART UNROLL for (int part = 0; part < PARTS; part++)

INLINE vector load(const uint8_t *from) {
    vector row;
    EACH_PART {
        row.parts[part] = load_bytes(from + (ptrdiff_t)part * VECTOR_BYTES);
    }
    return row;
}

/* Part by part, since compilers copy a whole struct in smaller pieces, which loads must wait for.
 */
INLINE void store(vector *to, vector row) {
    EACH_PART {
        to->parts[part] = row.parts[part];
    }
}

INLINE vector splat(uint8_t byte) {
    vector row;
    EACH_PART {
        row.parts[part] = (u8s){0} + byte;
    }
    return row;
}

INLINE vector either(vector a, vector b) {
    EACH_PART {
        a.parts[part] |= b.parts[part];
    }
    return a;
}

INLINE vector identity(int page) {
    uint8_t states[LW_PAGE];
    for (int at = 0; at < LW_PAGE; at++) {
        states[at] = (uint8_t)(page * LW_PAGE + at);
    }
    return load(states);
}

INLINE uint64_t equal_bits(vector row, uint8_t byte) {
    uint64_t bits = 0;
    EACH_PART {
        bits |= (uint64_t)byte_bits((u8s)(row.parts[part] == byte)) << part * VECTOR_BYTES;
    }
    return bits;
}

INLINE unsigned drop_repeats(vector *row, vector past, vector older) {
    EACH_PART {
        u8s states = row->parts[part];
        row->parts[part] =
            states & ~(u8s)((states == past.parts[part]) | (states == older.parts[part]));
    }
    return (unsigned)__builtin_popcountll(~equal_bits(*row, 0));
}

INLINE vector advance(const vector *map, vector states, vector *progress, int pages, int blocks) {
    const uint8_t *leads = (const void *)map, *gains = (const void *)(map + pages);
    vector next = splat(0), gained = *progress;
#pragma GCC unroll 4
    for (int block = 1; block < blocks; block++, leads += LW_BLOCK, gains += LW_BLOCK) {
        EACH_PART {
            next.parts[part] |= pick(sixteen_bytes(leads), states.parts[part]);
            gained.parts[part] |= pick(sixteen_bytes(gains), states.parts[part]);
            states.parts[part] -= LW_BLOCK;
        }
    }
    /* No state is past the last block, and those before it have wrapped round to 128 or more. */
    bool have_wrapped = blocks <= 128 / LW_BLOCK;
    EACH_PART {
        u8s at = states.parts[part];
        next.parts[part] |=
            have_wrapped ? shuffle(sixteen_bytes(leads), at) : pick(sixteen_bytes(leads), at);
        gained.parts[part] |=
            have_wrapped ? shuffle(sixteen_bytes(gains), at) : pick(sixteen_bytes(gains), at);
    }
    store(progress, gained);
    return next;
}

static inline size_t slot_of(size_t row) {
    return row;
}

/* Each square of 16 by 16 is flipped by four rounds of interleaving, and changes places. */
static TARGET void flip_into(const tile *from, tile *to) {
    for (size_t left = 0; left < ROWS; left += LW_BLOCK) {
        for (size_t part = 0; part < PARTS; part++) {
            const uint8_t *corner = from->bytes + part * VECTOR_BYTES * ROWS + left;
            u8s rows[LW_BLOCK];
            UNROLL for (size_t row = 0; row < LW_BLOCK; row++) {
                rows[row] = load_apart(corner + row * ROWS, (size_t)LW_BLOCK * ROWS);
            }
            UNROLL for (int round = 1; round <= 4; round++) {
                UNROLL for (int row = 0; row < LW_BLOCK; row++) {
                    int apart = LW_BLOCK >> round;
                    if (!(row & apart)) {
                        u8s low = zip_low(rows[row], rows[row + apart]);
                        rows[row + apart] = zip_high(rows[row], rows[row + apart]);
                        rows[row] = low;
                    }
                }
            }
            UNROLL for (size_t row = 0; row < LW_BLOCK; row++) {
                to->rows[left + row].parts[part] = rows[row];
            }
        }
    }
}

INLINE void advance_rows(const tile *states, tile *progress, const vector *maps, int pages,
                         int blocks, tile *next) {
    for (int row = 0; row < ROWS; row++, maps += (ptrdiff_t)2 * pages) {
        store(&next->rows[row],
              advance(maps, states->rows[row], &progress->rows[row], pages, blocks));
    }
}

static TARGET void advance_and_flip(tile *states, tile *progress, const vector *maps, int pages,
                                    int blocks) {
    tile next;
    if (!pages) {
        next = *states;
    } else if (blocks <= 2) { /* the commonest sizes get loops of their own */
        advance_rows(states, progress, maps, 1, 2, &next);
    } else if (blocks == 3) {
        advance_rows(states, progress, maps, 1, 3, &next);
    } else if (blocks == 4) {
        advance_rows(states, progress, maps, 1, 4, &next);
    } else {
        advance_rows(states, progress, maps, pages, blocks, &next);
    }
    flip_into(&next, states);
}

static TARGET size_t list_bytes(const tile *square, uint16_t *list) {
    size_t count = 0;
    for (int row = 0; row < ROWS; row++) {
        uint16_t *to = list + count;
        uint64_t left = ~equal_bits(square->rows[row], 0);
        count += (size_t)__builtin_popcountll(left);
        do { /* several at a time, so that the branch is seldom taken */
            UNROLL for (int i = 0; i < 8; i++, left &= left - 1) {
                *to++ = (uint16_t)(row * ROWS + __builtin_ctzll(left | 1ULL << 63));
            }
        } while (left);
    }
    return count;
}
